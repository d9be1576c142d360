"""Players with real boards, who know only what the caller announces."""

import random
import re
from collections.abc import Sequence
from dataclasses import dataclass

from voicecaller.dialogue.naming import way_name
from voicecaller.rules.board import Board, Shape, Way
from voicecaller.rules.deck import Deck
from voicecaller.rules.layout import Layout
from voicecaller.rules.variant import Variant
from voicecaller.runtime.event_log import Event


@dataclass(frozen=True)
class Win:
    """What a player believes that they have."""

    player: str
    way: Way
    squares: tuple[str | None, ...]


class Players:
    """Follows the event stream (call it with each event) and says what a table would."""

    def __init__(
        self, variant: Variant, deck: Deck, names: Sequence[str], seed: int, slips: float = 0
    ) -> None:
        """`slips` is each player's chance, on each call, of marking a token that was not called."""
        self.deck = deck
        self.boards: dict[str, Board] = {}
        self.wins: list[Win] = []
        """The wins that are being claimed, with the current claimant's first."""
        self.is_finished = False
        self._variant = variant
        self._names = tuple(names)
        self._chance = random.Random(seed)
        self._slips = slips
        self._waiting: Event = {"for": None}
        self._words: list[str] = []
        self._question = ""
        self._deal()

    def __call__(self, event: Event) -> None:
        match event["event"]:
            case "call":
                self._mark(event["token"])
                self._waiting = {"for": None}
            case "said":
                self._words.append(event["text"])
                self._waiting = {"for": None}
            case "waiting":
                self._waiting, self._question = event, self._words[-1] if self._words else ""
                if event["for"] == "others" and self.wins and self._was_named(self.wins[0].player):
                    del self.wins[0]
                self._words = []
            case "verdict":
                self._accept(event)
            case "prize":
                self._play_for(event["name"])
            case "round_over":
                self._deal()
            case "game_over":
                self.is_finished = True

    def reply(self) -> str | None:
        """What somebody says to the caller's last words, if anything."""
        wanted = self._waiting["for"]
        if wanted in (None, "idle", "next_round", "paused"):
            return {"next_round": "Ready.", "paused": "Carry on."}.get(wanted)
        if not self.wins:
            return {"play": None, "others": "No."}.get(wanted, "Cancel.")
        win = self.wins[0]
        if wanted == "play":
            return "Full house!" if win.way.shape is Shape.WHOLE else "Bingo!"
        if wanted in ("player", "first", "others"):
            return f"{win.player.capitalize()}."
        if any(self._names_in(self._question, [n for n in self._names if n != win.player])):
            return f"Sorry, {win.player}."
        return self._about(win, wanted)

    def _about(self, win: Win, wanted: str) -> str:
        if wanted == "claim_type":
            return _declaration(win.way, self._variant.layout)
        if wanted == "readback":
            return self._read_back(win)
        if "tokens" in self._waiting:
            return "Yes." if set(self._waiting["tokens"]) & set(win.squares) else "No."
        if "win?" in self._question:
            return "Yes." if self._called.issuperset(filter(None, win.squares)) else "No."
        return "No." if "free space?" in self._question and None not in win.squares else "Yes."

    def _read_back(self, win: Win) -> str:
        """The tokens that the caller still lacks or, if it has any wrong, the whole line again."""
        squares = win.squares
        if "new row" in self._question:
            squares = tuple(token for token in squares if token not in self._paid_for[win.player])
        mine = [self._variant.short_name(token) if token else "free" for token in squares]
        known = self._names_in(self._question, [*map(self._variant.short_name, self.deck.names)])
        rest = [name for name in mine if name not in known]
        return ", ".join(rest if rest and set(known) <= set(mine) else mine) + "."

    def _deal(self) -> None:
        self.boards = {
            name: self._variant.deal(self.deck.names, self._chance.random()) for name in self._names
        }
        self.wins = []
        self._marked: dict[str, set[str]] = {name: set() for name in self._names}
        self._called: set[str] = set()
        self._latest = ""
        self._paid_for: dict[str, Sequence[str]] = {}
        self._stage = self._variant.stages[0]

    def _mark(self, token: str) -> None:
        self._called.add(token)
        self._latest = token
        for player, marked in self._marked.items():
            marked.add(token)
            if self._chance.random() < self._slips:
                marked.add(self._chance.choice(self.boards[player].tokens()))
        self._look()

    def _play_for(self, prize: str) -> None:
        self._stage = next(stage for stage in self._variant.stages if stage.named(prize))
        self._look()

    def _look(self) -> None:
        later = self._variant.stages[-1].ways if self._stage.is_race else ()
        ways = (*later, *self._stage.ways)
        self.wins = [win for player in self._marked if (win := self._win(player, ways))]

    def _win(self, player: str, ways: Sequence[Way]) -> Win | None:
        board = self.boards[player]
        for way in ways:
            expires = self._stage.is_race and way.shape is not Shape.WHOLE
            is_in_time = not expires or self._latest in board.tokens(way)
            if is_in_time and not board.needs(way, self._marked[player]):
                has_blanks = self._variant.layout.has_blanks
                return Win(player, way, board.tokens(way) if has_blanks else board.squares(way))
        return None

    def _accept(self, verdict: Event) -> None:
        player = verdict["player"]
        if verdict["result"] == "withdrawn":
            return
        self.wins = [win for win in self.wins if win.player != player]
        if verdict["result"] == "valid":
            self._paid_for[player] = verdict["tokens"]
        elif verdict["result"] == "false" and self._variant.has_race:
            self._marked.pop(player, None)
        elif verdict["result"] == "false":
            self._marked[player] &= self._called

    def _was_named(self, player: str) -> bool:
        return bool(self._names_in(" ".join(self._words), [player]))

    @staticmethod
    def _names_in(text: str, names: Sequence[str]) -> list[str]:
        # Only a name with punctuation after it counts, so that "Red Bull" is not taken for "red".
        return [n for n in names if re.search(rf"(?<!\w){re.escape(n)}[,.?!]", text, re.IGNORECASE)]


def _declaration(way: Way, layout: Layout) -> str:
    name = "diagonal" if way.shape is Shape.DIAGONAL else way_name(way, layout) or "line"
    return f"{name.capitalize()}."
