"""Replace a damaged save with what can still be read of it, and keep the original."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from voicecaller.storage.database import PLAYING, STATES, UNPLAYED, BadRowError, Database, is_damage
from voicecaller.storage.files import replacing, set_aside

_T = TypeVar("_T")

_SET_ASIDE = "My saved games were damaged, so I've set them aside"


def create(file: Path, settings: Mapping[str, Any]) -> None:
    """Make a new save in one step, so that a file with no tables can only be a damaged one."""
    with _afresh(file, settings):
        pass


def salvage(file: Path, settings: Mapping[str, Any]) -> str:
    """Returns a notice for the players. The settings given stand in for any that are lost."""
    with _afresh(file, settings) as fresh:
        with closing(Database(file)) as damaged:
            notice = _copy(damaged, fresh)
        set_aside(file)
    return notice


@contextmanager
def _afresh(file: Path, settings: Mapping[str, Any]) -> Iterator[Database]:
    with replacing(file) as draft, closing(Database(draft, create=True)) as fresh:
        fresh.migrate()
        with fresh.writing():
            fresh.put_settings(settings)
            yield fresh
        # Left in place, the old file's journal would be applied to the new file by SQLite.
        file.with_name(f"{file.name}-journal").unlink(missing_ok=True)


def _copy(damaged: Database, fresh: Database) -> str:
    damaged.execute("PRAGMA writable_schema = ON")  # Lets SQLite read a file that was cut short.
    settings = dict(_readable(lambda: damaged.settings(skip_bad=True)))
    fresh.put_settings(settings)
    rows: dict[int, tuple[str, str]] = {}
    for order in ("ASC", "DESC"):  # From both ends, to reach past a bad page.
        query = f"SELECT id, key, state FROM games NOT INDEXED ORDER BY id {order}"
        for row, key, state in _readable(partial(damaged.execute, query)):
            rows[row] = (str(key), str(state))
    whole = [_copy_game(damaged, fresh, row, *rows[row]) for row in sorted(rows)]
    if any(not fresh.game(newest.row).is_over for newest in fresh.latest(STATES)):
        lost = "" if whole[-1] else " The last few calls and points may be missing."
        return f"{_SET_ASIDE} and rescued the game in play.{lost}"
    if any(whole) or settings:
        return f"{_SET_ASIDE} and kept what I could."
    return f"{_SET_ASIDE} and started afresh."


def _copy_game(damaged: Database, fresh: Database, row: int, key: str, state: str) -> bool:
    """Whether it came over whole. Part of a game is worth keeping only if it is still in play."""
    for start, count in _readable(lambda: [damaged.game_at_start(row)]):
        facts = tuple(_readable(partial(damaged.facts, row, count)))
        if len(facts) == count or state in (PLAYING, UNPLAYED):
            date = next(_readable(lambda: [damaged.date(row)]), None)
            with suppress(sqlite3.IntegrityError):
                fresh.put_game(key, start.after(*facts), date)
                return len(facts) == count
    return False


def _readable(read: Callable[[], Iterable[_T]]) -> Iterator[_T]:
    """Whatever comes before the first damage."""
    try:
        yield from read()
    except (sqlite3.Error, BadRowError, UnicodeDecodeError) as error:
        if not is_damage(error):
            raise
