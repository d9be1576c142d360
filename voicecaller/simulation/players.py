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
        """Those being claimed, the current claimant's first."""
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
        return "Yes." if None in win.squares else "No."

    def _read_back(self, win: Win) -> str:
        """Just the rest, if what the caller has so far is right; otherwise all of it."""
        mine = [self._variant.short_name(token) if token else "free" for token in win.squares]
        known = self._names_in(self._question, [*map(self._variant.short_name, self.deck.names)])
        rest = [name for name in mine if name not in known]
        return ", ".join(rest if rest and set(known) <= set(mine) else mine) + "."

    def _deal(self) -> None:
        self.boards = {
            name: self._variant.deal(self.deck.names, self._chance.random()) for name in self._names
        }
        self.wins = []
        self._marked: dict[str, set[str]] = {name: set() for name in self._names}
        self._bingo_is_open = True

    def _mark(self, token: str) -> None:
        for player, marked in self._marked.items():
            marked.add(token)
            if self._chance.random() < self._slips:
                marked.add(self._chance.choice(self.boards[player].tokens()))
        stages = self._variant.stages if self._bingo_is_open else self._variant.stages[-1:]
        ways = [way for stage in reversed(stages) for way in stage.ways]
        self.wins = [win for player in self._marked if (win := self._win(player, ways, token))]

    def _win(self, player: str, ways: Sequence[Way], latest: str) -> Win | None:
        board = self.boards[player]
        for way in ways:
            is_fresh = latest in board.tokens(way) or not self._variant.has_race
            if (is_fresh or way.shape is Shape.WHOLE) and not board.needs(
                way, self._marked[player]
            ):
                return Win(player, way, board.squares(way))
        return None

    def _accept(self, verdict: Event) -> None:
        player = verdict["player"]
        if verdict["result"] == "withdrawn":
            return
        self.wins = [win for win in self.wins if win.player != player]
        if verdict["result"] == "valid" and self._variant.has_race:
            self._bingo_is_open = False
            self.wins = [win for win in self.wins if win.way.shape is Shape.WHOLE]
        elif verdict["result"] == "false" and self._variant.has_race:
            self._marked.pop(player, None)
        elif verdict["result"] == "false":
            self._marked[player] &= set.intersection(*self._marked.values())

    def _was_named(self, player: str) -> bool:
        return bool(self._names_in(" ".join(self._words), [player]))

    @staticmethod
    def _names_in(text: str, names: Sequence[str]) -> list[str]:
        # A name ends its phrase, which tells "red" from "Red Bull".
        return [n for n in names if re.search(rf"(?<!\w){re.escape(n)}[,.?!]", text, re.IGNORECASE)]


def _declaration(way: Way, layout: Layout) -> str:
    name = "diagonal" if way.shape is Shape.DIAGONAL else way_name(way, layout) or "line"
    return f"{name.capitalize()}."
