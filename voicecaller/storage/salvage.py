"""Replace a damaged save with what can be read of it and of its spare, and keep the original.

A game's facts are only ever added to. So each game is taken from the spare copy, and the save is
asked only for any facts that came after.
"""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from shutil import copyfile
from typing import Any, NamedTuple, TypeVar

from voicecaller.rules.game import Game
from voicecaller.rules.settings import Settings
from voicecaller.storage import codec, header
from voicecaller.storage.database import (
    PLAYING,
    STATES,
    UNPLAYED,
    BadRowError,
    Database,
    afresh,
    is_damage,
)
from voicecaller.storage.files import draft_beside, set_aside

_T = TypeVar("_T")

_SET_ASIDE = "My saved games were damaged, so I've set them aside"
_MISSING = "My saved games were missing, so I've used my spare copy"
_MAY_BE_SHORT = " The last few calls and points may be missing."


class _Row(NamedTuple):
    """Of `games`. Any part of it may be damaged."""

    id: int
    key: str
    state: str
    facts: int
    crc: int


class _Rescued(NamedTuple):
    game: Game
    row: _Row
    date: str | None

    @property
    def is_whole(self) -> bool:
        return len(self.game.facts) == self.row.facts


def create(file: Path, settings: Mapping[str, Any]) -> None:
    """Make a new save in one step, so that a file with no tables can only be a damaged one."""
    with afresh(file) as fresh:
        fresh.put_settings(settings)


def salvage(file: Path, settings: Mapping[str, Any]) -> str:
    """Returns a notice for the players. The settings given stand in for any that are lost."""
    with afresh(file) as fresh:
        fresh.put_settings(settings)
        with _spare_and_save(file) as (spare, save):
            outcome = _copy(spare, save, fresh)
        if not file.exists():
            return f"{_MISSING} and {outcome}"
        set_aside(file)
    return f"{_SET_ASIDE} and {outcome}"


@contextmanager
def _spare_and_save(file: Path) -> Iterator[tuple[Database, Database]]:
    """One that is missing is empty. The save is read through a copy with a sound header."""
    with ExitStack() as stack:

        def opened(path: Path) -> Database:
            database = Database(path) if path.exists() else Database.empty(path)
            stack.callback(database.close)
            database.execute("PRAGMA writable_schema = ON")  # For a file that was cut short.
            return database

        mended = stack.enter_context(draft_beside(file))
        if file.exists():
            header.mend(copyfile(file, mended))
        spare = opened(header.spare_of(file))
        list(_readable(lambda: [spare.version()]))  # A newer release's is not ours to rescue.
        yield spare, opened(mended)


def _copy(spare: Database, save: Database, fresh: Database) -> str:
    """Says how much was rescued."""
    settings = _settings(spare, save)
    fresh.put_settings(settings)

    games: dict[str, _Rescued] = {}
    spare_rows, rows = _rows(spare), _rows(save)
    for row in spare_rows:
        _read_on(games, row.key, spare, row)
    keys = {(row.id, row.crc): row.key for row in spare_rows}  # For a row whose key is damaged.
    for row in rows:
        key = row.key if row.key in games else keys.get((row.id, row.crc), row.key)
        _read_on(games, key, save, row)
    for key, (game, _, date) in sorted(games.items(), key=lambda each: each[1].row.id):
        fresh.put_game(key, game, date)

    if any(not fresh.game(newest.row).is_over for newest in fresh.latest(STATES)):
        latest = max(games.values(), key=lambda each: each.row.id)
        ends = [(row.id, row.facts) for row in rows if row.id >= latest.row.id]
        had_more = ends not in ([], [(latest.row.id, latest.row.facts)])
        lost = "" if latest.is_whole and not had_more else _MAY_BE_SHORT
        return f"rescued the game in play.{lost}"
    return "kept what I could." if games or settings else "started afresh."


def _settings(spare: Database, save: Database) -> dict[str, Any]:
    """Names have no checksum, so one that is new to both this release and the spare is damaged."""
    kept, latest = (dict(_readable(partial(db.settings, skip_bad=True))) for db in (spare, save))
    names = {*kept, *codec.SETTINGS.write(Settings())}
    return kept | {name: value for name, value in latest.items() if name in names}


def _rows(source: Database) -> list[_Row]:
    rows: dict[int, _Row] = {}
    for order in ("ASC", "DESC"):  # From both ends, to reach past a bad page.
        query = f"SELECT id, key, state, facts, crc FROM games NOT INDEXED ORDER BY id {order}"
        for row, key, *rest in _readable(partial(source.execute, query)):
            rows[row] = _Row(row, str(key), *rest)
    return [rows[row] for row in sorted(rows)]


def _read_on(games: dict[str, _Rescued], key: str, source: Database, row: _Row) -> None:
    """Add what this file has of a game. Part of one is worth keeping only if it is in play."""
    known = games.get(key)
    start = known.game if known else next(_readable(lambda: [source.game_at_start(row.id)]), None)
    if start is None:
        return
    facts = tuple(_readable(partial(source.facts, row.id, len(start.facts))))
    if known and not facts:
        return
    date = next(_readable(lambda: [source.date(row.id)]), known.date if known else None)
    rescued = _Rescued(start.after(*facts), row, date)
    if known or rescued.is_whole or row.state in (PLAYING, UNPLAYED):
        games[key] = rescued


def _readable(read: Callable[[], Iterable[_T]]) -> Iterator[_T]:
    """Whatever comes before the first damage."""
    try:
        yield from read()
    except (sqlite3.Error, BadRowError, UnicodeDecodeError) as error:
        if not is_damage(error):
            raise
