"""Saved games and settings."""

import os
import sqlite3
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock

from voicecaller.rules.game import Game
from voicecaller.rules.record import Findings, Scope
from voicecaller.rules.settings import Settings
from voicecaller.storage import codec, salvage, spare
from voicecaller.storage.database import (
    ABANDONED,
    ENDED,
    FILE_NAME,
    FINISHED,
    FORMAT,
    PLAYING,
    STATES,
    BadRowError,
    Database,
    Entry,
    is_damage,
    state_of,
)
from voicecaller.storage.errors import DamagedError, ReadOnlyError, StorageError, explained
from voicecaller.storage.files import make_folder
from voicecaller.storage.header import spare_of
from voicecaller.storage.history import Record

_T = TypeVar("_T")
_FAILURES = (OSError, sqlite3.Error, BadRowError, UnicodeDecodeError)
_CUT_SHORT = (PLAYING, ENDED, ABANDONED)

MOST_PUT_ASIDE = 10
"""How many games the table can go back through after a launch. Each is read then."""


class Store:
    """Any method may raise StorageError, and may be tried again afterwards."""

    def __init__(self, home: Path) -> None:
        self.notices: tuple[str, ...] = ()
        """Repairs to tell the players of. It grows if damage comes to light later."""
        self._home = home
        self._file = home / FILE_NAME
        self._known: dict[str, Game] = {}
        """By key, the games that a save may extend, as they are on the disk."""
        self._settings = Settings()
        self.settings()
        if not (os.access(home, os.W_OK) and os.access(self._file, os.W_OK)):
            raise ReadOnlyError(home)
        # Damage to what play will need should be announced now, and not in mid-game.
        self.last_finished_game()
        self.games_cut_short()
        self.unfinished_game()
        self._keep_spare()
        self.settings()  # Copying may have found damage, and so brought one back.

    def close(self) -> None:
        """Forget the games read. Every save is already on the disk, and no file is open."""
        self._known = {}

    def save_game(self, game: Game) -> None:
        """Add to the game that this one extends, or else store a new one. It becomes the latest.

        A save that fails counts for nothing: the next may repeat its facts or bring others.
        """
        extended = ((key, len(g.facts)) for key, g in self._known.items() if _extends(game, g))
        key, kept = next(extended, (uuid.uuid4().hex, 0))

        def write(database: Database) -> None:
            with database.writing():
                database.put_game(key, game, date.today().isoformat(), kept)

        self._run(write)
        if self._known.pop(key, None) is None:
            self._forget_what_is_done_with()
        self._known[key] = game
        self._keep_spare()

    def unfinished_game(self) -> Game | None:
        """The one to offer: the last that had a call or, if that is over, a set-up made since."""
        for states in ((*_CUT_SHORT, FINISHED), STATES):
            for game in self._latest(states):
                if not game.is_over:
                    return game
        return None

    def games_cut_short(self) -> tuple[Game, ...]:
        """The latest of those that had a call and have not run their length, latest first."""
        return self._latest(_CUT_SHORT, MOST_PUT_ASIDE)

    def last_finished_game(self) -> Game | None:
        return next(iter(self._latest((FINISHED, ENDED))), None)

    def look_up(self, scope: Scope, most: int) -> Findings:
        def read(database: Database) -> Findings:
            database.execute("BEGIN")
            record = Record(database)
            held = (self._known[key].setup for key in record.keys(scope) if key in self._known)
            return record.find(scope, most)._replace(open_games=tuple(held))

        return self._run(read)

    def erase(self, scope: Scope) -> None:
        def write(database: Database) -> set[str]:
            record = Record(database)
            keys = set(record.keys(scope))
            spare.keep_up(database, erased=record.erase(scope))
            return keys

        gone = self._run(write)
        self._known = {key: game for key, game in self._known.items() if key not in gone}

    def settings(self) -> Settings:
        self._settings = self._run(_settings_in)
        return self._settings

    def save_settings(self, settings: Settings) -> None:
        """Store what differs from the settings last read or saved through this object.

        The rest is left alone, as another process or a newer release may have written it.
        """
        changes = _changes(self._settings, settings)

        def write(database: Database) -> None:
            with database.writing():
                database.put_settings(changes)

        if changes:
            self._run(write)
            self._keep_spare()
        self._settings = settings

    def _keep_spare(self) -> None:
        with suppress(StorageError):  # The save itself is made, and the next catches the spare up.
            self._run(spare.keep_up)

    def _forget_what_is_done_with(self) -> None:
        """Nothing goes back to a replaced set-up, or to any finished game but the last."""
        finished = [key for key, game in self._known.items() if state_of(game) == FINISHED]
        self._known = {
            key: game
            for key, game in self._known.items()
            if state_of(game) in _CUT_SHORT or key in finished[-1:]
        }

    def _latest(self, states: Iterable[str], most: int = 1) -> tuple[Game, ...]:
        def read(database: Database) -> tuple[Game, ...]:
            database.execute("BEGIN")  # One view of the file, whoever else is writing.
            return tuple(self._game(database, entry) for entry in database.latest(states, most))

        return self._run(read)

    def _game(self, database: Database, entry: Entry) -> Game:
        known = self._known.get(entry.key)
        if known is None or len(known.facts) != entry.facts:
            self._known[entry.key] = database.game(entry.row)
        return self._known[entry.key]

    def _run(self, job: Callable[[Database], _T]) -> _T:
        try:
            if self._file.exists():
                try:
                    return self._attempt(job)
                except _FAILURES as error:
                    if not is_damage(error):
                        raise
            return self._repair_and_run(job)
        except (OSError, sqlite3.Error) as error:
            raise explained(error, self._home) from error
        except (BadRowError, UnicodeDecodeError) as error:
            raise DamagedError(self._file, "Repairing it failed, so check the disk.") from error

    def _repair_and_run(self, job: Callable[[Database], _T]) -> _T:
        make_folder(self._home)
        remembered = _changes(Settings(), self._settings)
        with FileLock(self._home / "repairing.lock"):
            if not (self._file.exists() or spare_of(self._file).exists()):
                salvage.create(self._file, remembered)
            try:
                if self._file.exists():
                    return self._attempt(job)  # Another process may just have repaired it.
            except _FAILURES as error:
                if not is_damage(error):
                    raise
            self.notices += (salvage.salvage(self._file, remembered),)
            with suppress(OSError, sqlite3.Error):  # The old spare will do until there is room.
                spare.renew(self._file)
            return self._attempt(job)

    def _attempt(self, job: Callable[[Database], _T]) -> _T:
        # Opened afresh each time, so that a file replaced or remounted meanwhile is followed.
        with closing(Database(self._file)) as database:
            version = database.version()
            if version < 1:
                raise BadRowError
            if version < FORMAT:
                database.migrate()
            return job(database)


def peek_settings(home: Path) -> Settings:
    with peeking(home) as database:
        return _settings_in(database) if database else Settings()


@contextmanager
def peek_record(home: Path) -> Iterator[Record]:
    """One view of it, which holds up a running game's saves, so be brief."""
    with peeking(home) as database, closing(database or Database.empty(home / FILE_NAME)) as source:
        if source.version() < 1:
            raise BadRowError
        if source.version() < FORMAT:
            source.migrate_a_copy()
        source.execute("BEGIN")
        yield Record(source)


@contextmanager
def peeking(home: Path) -> Iterator[Database | None]:
    """The save, if there is one, for commands that should create, migrate and repair nothing."""
    file = home / FILE_NAME
    try:
        if file.exists():
            with closing(Database(file)) as database:
                database.version()
                yield database
        else:
            yield None
    except _FAILURES as error:
        if isinstance(error, OSError | sqlite3.Error) and not is_damage(error):
            raise explained(error, home) from error
        raise DamagedError(file, "'voicecaller play' will repair it.") from error


def _settings_in(database: Database) -> Settings:
    settings: Settings = codec.SETTINGS.read(dict(database.settings()))
    return settings


def _changes(before: Settings, after: Settings) -> dict[str, Any]:
    old, new = codec.SETTINGS.write(before), codec.SETTINGS.write(after)
    return {name: value for name, value in new.items() if value != old[name]}


def _extends(game: Game, earlier: Game) -> bool:
    return game.setup is earlier.setup and game.facts[: len(earlier.facts)] == earlier.facts
