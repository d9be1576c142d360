"""A whole game by people who have read no manual, and whose names are on no list."""

import itertools
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bench import trials
from bench.stage import Setting, Stage
from bench.table import Acoustics, Table, callers_voice, from_a_seat
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.state import Options
from voicecaller.hearing.ears import Ears
from voicecaller.rules.variant import Variant
from voicecaller.runtime.keeper import Keeper
from voicecaller.simulation.players import Players
from voicecaller.simulation.room import Room

_NAMES = ("Oyelaran", "Marisette")
_PACE = 2
_MOST_TURNS = 60
_PLAIN = {
    "Ready.": "ready",
    "Carry on.": "carry_on",
    "Bingo!": "bingo",
    "Full house!": "full_house",
    "Top row.": "top_row",
    "Yes.": "yes",
    "No.": "no",
}


@dataclass(frozen=True)
class Evening:
    said: list[str]
    players: tuple[str, ...]
    """As the caller took them down."""
    verdicts: list[str]
    winners: Sequence[str]


def play(ears: Ears, stage: Stage, setting: Setting, variant: Variant) -> Evening:
    """Every turn is reported, so a repeat shows."""
    with callers_voice() as voice, tempfile.TemporaryDirectory() as home:
        room = Room(Acoustics(stage, setting, "newcomers"))
        table = Table(room, ears, voice, Keeper(Path(home)))
        table.set(Options(), seed=1, pace=_PACE, taglines=False)
        guests, said = _Guests(table, variant), []
        table.play.start()
        while not table.all("game_over") and len(said) < _MOST_TURNS:
            table.await_a_turn()
            if text := guests.reply():
                speaker = stage.speaker(stage.voices[len(said) % len(stage.voices)], len(said))
                room.speak(from_a_seat(speaker.say(text), stage, setting, len(said)))
                said.append(text)
        game, over = table.caller.state.game, table.all("game_over")
    verdicts = [verdict["result"] for verdict in table.all("verdict")]
    return Evening(said, game.players if game else (), verdicts, over[0]["winners"] if over else ())


class _Guests:
    """They want one round. Only the tokens of a read-back, and a line's place, are said plainly."""

    def __init__(self, table: Table, variant: Variant) -> None:
        self._table, self._variant = table, variant
        self._players: Players | None = None
        ways = defaultdict(list)
        for line in trials.lines("evening.tsv")[2:]:
            occasion, words = line.split("\t")
            ways[occasion].append(words)
        self._ways = {occasion: itertools.cycle(each) for occasion, each in ways.items()}
        self._most_ways = max(map(len, ways.values()))

    def reply(self) -> str | None:
        expectation, game = self._table.caller.phrasebook.expectation, self._table.caller.state.game
        topic = expectation.topic
        if topic in (Topic.IDLE, Topic.LOBBY):
            return "Shall we have a game of bingo?"
        if topic is Topic.GAME:
            return self._unlisted(self._variant.name)
        if topic is Topic.PLAYERS and len(expectation.players) >= len(_NAMES):
            return self._unlisted("nobody_else")
        if topic is Topic.PLAYERS:
            return self._unlisted("players", names=" and ".join(_NAMES))
        if game is None or (topic is Topic.NEXT_ROUND and game.rounds != 1):
            return self._unlisted("one_round")
        if self._players is None:
            self._players = self._table.follower = Players(
                self._variant, game.deck, game.players, 1
            )
            self._players(self._table.all("waiting")[-1])
        plain = self._players.reply()
        for name, known_as in zip(_NAMES, game.players, strict=False):
            if plain in (f"{known_as.capitalize()}.", f"Sorry, {known_as}."):
                return self._unlisted("its_me", name=name)
        if plain == "No." and topic is Topic.OTHERS:
            return self._unlisted("nobody_else")
        return self._unlisted(_PLAIN[plain]) if plain in _PLAIN else plain

    def _unlisted(self, occasion: str, **names: str) -> str:
        """The next way to say it that the grammar lacks, unless it has them all."""
        phrasebook = self._table.caller.phrasebook
        for way in itertools.islice(self._ways[occasion], self._most_ways):
            if names or phrasebook.parse(way) is None:
                break
        return way.format(**names)
