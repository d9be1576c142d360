"""How quickly a record of 10,000 games answers. It runs alone too: `python -m bench.record`."""

import random
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, redirect_stdout
from datetime import date, timedelta
from io import BytesIO, TextIOWrapper
from pathlib import Path
from unittest.mock import patch

from bench.report import Row
from voicecaller.cli import main
from voicecaller.display import record as shown
from voicecaller.rules import facts
from voicecaller.rules.game import Game
from voicecaller.rules.record import Scope, month_of
from voicecaller.rules.variants import NINETY
from voicecaller.storage.database import FILE_NAME, Database
from voicecaller.storage.store import Store, peek_record

_GAMES = 10_000
_GAMES_A_DAY = 4
_PLAYERS = 20
_GROUP = "Tuesday club"
_RUNS = 3
_TARGET = "200 ms"


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, patch.dict("os.environ", VOICECALLER_HOME=folder):
        home = Path(folder)
        store = Store(home)
        _fill(home)
        everything, a_month = Scope(_GROUP), Scope(_GROUP, month_of(date.today()))
        jobs: dict[str, Callable[[], object]] = {
            "the voice, all time": lambda: store.look_up(everything, 50),
            "the voice, a month": lambda: store.look_up(a_month, 50),
            "the page, all time": lambda: _page(home, everything),
            "`history --league --csv`, after launch": lambda: _history("--league", "--csv"),
            "`history --json`, after launch": lambda: _history("--json"),
            "`history --csv`, after launch": lambda: _history("--csv"),
        }
        for name, job in jobs.items():
            yield Row(f"Record of 10,000 games: {name}", f"{_milliseconds(job):.0f} ms", _TARGET)


def _fill(home: Path) -> None:
    """One group's, so that no scope is small. Each is three hands for a line and the house."""
    chance = random.Random(1)
    members = [f"Member {number}" for number in range(2 * _PLAYERS)]
    games = [_game(tuple(chance.sample(members, _PLAYERS)), chance) for _ in range(100)]
    with closing(Database(home / FILE_NAME)) as database, database.writing():
        for number in range(_GAMES):
            day = date.today() - timedelta(days=(_GAMES - 1 - number) // _GAMES_A_DAY)
            database.put_game(f"{number:032}", chance.choice(games), str(day))


def _game(players: tuple[str, ...], chance: random.Random) -> Game:
    assert NINETY.fixed_deck is not None
    setup = facts.Setup(NINETY.name, players, NINETY.fixed_deck, 1, 3, group=_GROUP)
    game = Game.begin(setup).after(*(fact for _ in range(3) for fact in _hand(players, chance)))
    return game.after(facts.GameEnded(game.leaders))


def _hand(players: tuple[str, ...], chance: random.Random) -> Iterator[facts.Fact]:
    """Without its calls, which the record never reads."""
    yield facts.RoundBegan()
    for prize, points in ("line", 1), ("full_house", 3):
        win = facts.Verdict(chance.choice(players), prize, facts.Result.VALID, points)
        yield facts.Settled((win,))
    yield facts.RoundEnded()


def _page(home: Path, scope: Scope) -> object:
    with peek_record(home) as record:
        found = record.find(scope, 20)
        return shown.page(found, record.groups(), record.months(scope.group), record.damaged)


def _history(*flags: str) -> None:
    with redirect_stdout(TextIOWrapper(BytesIO())):
        if main(["history", *flags]):
            raise RuntimeError(f"history {' '.join(flags)} failed")


def _milliseconds(job: Callable[[], object]) -> float:
    """The least CPU time of a few runs."""

    def once() -> float:
        began = time.process_time()
        job()
        return 1000 * (time.process_time() - began)

    return min(once() for _ in range(_RUNS))


if __name__ == "__main__":
    for row in rows():
        print(row, flush=True)
