"""90-ball, patterns and themes: their spoken claims, and a full hall."""

import tempfile
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from bench.cast import Synthetic
from bench.report import Row, share_of
from bench.stage import Setting, Stage
from bench.table import Acoustics, Table, callers_voice, from_a_seat
from voicecaller.cli.choosing import choose
from voicecaller.dialogue import events
from voicecaller.dialogue.effects import Say
from voicecaller.dialogue.state import Options, State
from voicecaller.hearing.ears import Ears
from voicecaller.rules.players import numbered
from voicecaller.rules.settings import Settings
from voicecaller.rules.variant import Grid
from voicecaller.runtime import rehearsal
from voicecaller.runtime.caller import Caller
from voicecaller.runtime.event_log import EventLog
from voicecaller.runtime.keeper import Keeper
from voicecaller.simulation.players import Players
from voicecaller.simulation.room import Room

_NAMES = ("Alice", "George", "Molly", "Sam")
_MOST_TURNS = 25


class _Kind(NamedTuple):
    game: str
    deck: str | None = None
    grid: int | None = None
    pattern: str | None = None
    stage: int = 0
    """The prize that is claimed aloud. Those before it are typed."""


_KINDS = (
    *(_Kind("ninety", stage=stage) for stage in range(3)),
    *(_Kind("numbers", pattern=pattern) for pattern in ("corners", "x", "two-lines")),
    _Kind("theme", "animals"),
    _Kind("theme", "Christmas", 4, "stamp"),
    _Kind("theme", "first words", 3),
    _Kind("theme", "times tables", 4),
)


def claims(ears: Ears, stage: Stage, count: int, setting: Setting) -> Iterator[Row]:
    """Every claim is honest, and comes from a real board."""
    results = []
    with callers_voice() as voice, tempfile.TemporaryDirectory() as home:
        for key in range(count):
            if key % len(_KINDS) == 0:
                room = Room(Acoustics(stage, setting, ("games", key)))
                table = Table(room, ears, voice, Keeper(Path(home)))
                table.set(Options(), key)
                table.play.start()
                table.await_a_turn()
            results.append(_claim(table, stage, setting, key))
            table.inbox.offer("pause")  # Cuts the verdict short.
            table.await_a_turn()
    refused = share_of(result in ("false", "late") for result, _ in results)
    yield Row(f"Honest claims refused in the other games, {setting}", refused, "none")
    yield Row("... paid to the claimant", share_of(result == "paid" for result, _ in results))
    yield Row("... a player's turns for each", f"{sum(turns for _, turns in results) / count:.1f}")


def _claim(table: Table, stage: Stage, setting: Setting, key: int) -> tuple[str | None, int]:
    players = _played_until_a_win(table, _KINDS[key % len(_KINDS)], key)
    win, earlier = players.wins[0], len(table.all("verdict"))
    players.wins = [win]
    players({"event": "waiting", "for": "play"})
    table.play.listener.expect(table.caller.phrasebook)

    def verdicts() -> list[dict]:
        return [v for v in table.all("verdict")[earlier:] if v["result"] != "withdrawn"]

    for turn in range(_MOST_TURNS):
        if [event["for"] for event in table.all("waiting")[-1:]] != ["others"]:
            players.wins = [win]
        speech = Synthetic(stage).say(players.reply() or "Bingo!", players.deck.tokens, key, turn)
        table.room.speak(from_a_seat(speech, stage, setting, key))
        table.await_a_turn(stop=lambda: bool(verdicts()))
        for verdict in verdicts():
            is_paid = (verdict["player"], verdict["result"]) == (win.player, "valid")
            return "paid" if is_paid else verdict["result"], turn + 1
    return None, _MOST_TURNS


def _played_until_a_win(table: Table, kind: _Kind, seed: int) -> Players:
    variant, deck, programme = choose(kind.game, kind.deck, kind.grid, pattern=kind.pattern)
    variant = variant.tailored(Grid(), programme.patterns)
    players = table.follower = Players(variant, deck, _NAMES, seed)
    options = Options(kind.game, _NAMES, deck, 1, grid=Grid(kind.grid), programme=programme)
    table.set(options, seed)
    table.caller.take(events.Launched())
    table.skip("ready")
    for stage in range(kind.stage + 1):
        while not players.wins:
            table.skip("next")
        if stage < kind.stage:
            win = players.wins[0]
            table.skip(", ".join(("bingo", win.player, *win.squares)), "no")
    return players


def hall() -> Iterator[Row]:
    """The step, its save, its wording and the rehearsal of the next call, with nudges on."""
    crowd = tuple(numbered(seat + 1) for seat in range(100))
    for (game, pattern), each in product((("ninety", None), ("numbers", "two-lines")), (1, 6)):
        with tempfile.TemporaryDirectory() as home:
            keeper, programme = Keeper(Path(home)), choose(game, pattern=pattern).programme
            options = Options(game, crowd, programme=programme, typed=True)
            caller = Caller(
                State(keeper.shelf(), 1, options, Settings(nudge=True)), keeper, EventLog()
            )
            caller.take(events.Launched())
            for line in (*(f"deal {player} {each} cards" for player in crowd), "ready"):
                caller.take(caller.typed(line, 0))
            assert sum(map(len, caller.state.game.boards.values())) == each * len(crowd)
            slowest = max(_call_seconds(caller) for _ in range(70))
        measure = f"Slowest call's CPU time, 100 players with {each} held each, {pattern or game}"
        yield Row(measure, f"{1000 * slowest:.0f} ms", "50 ms" if each == 1 else "")


def _call_seconds(caller: Caller) -> float:
    began = time.process_time()
    for effect in caller.take(caller.typed("next", 0)):
        if isinstance(effect, Say):
            rehearsal.spoken(effect, caller.state)
    rehearsal.next_call(caller.state)
    return time.process_time() - began
