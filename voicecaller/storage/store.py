"""Saved games and settings."""

import os
import sqlite3
import uuid
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from filelock import FileLock

from voicecaller.rules.game import Game
from voicecaller.rules.settings import Settings
from voicecaller.storage import codec, salvage
from voicecaller.storage.database import (
    FILE_NAME,
    FINISHED,
    FORMAT,
    PLAYING,
    BadRowError,
    Database,
    is_damage,
    state_of,
)
from voicecaller.storage.errors import DamagedError, ReadOnlyError, explained
from voicecaller.storage.files import make_folder

_T = TypeVar("_T")
_FAILURES = (OSError, sqlite3.Error, BadRowError, UnicodeDecodeError)


class _Keyed(NamedTuple):
    key: str
    game: Game


class Store:
    """Any method may raise StorageError, and may be tried again afterwards."""

    def __init__(self, home: Path) -> None:
        self.notices: tuple[str, ...] = ()
        """Repairs to tell the players of. It grows if damage comes to light later."""
        self._home = home
        self._file = home / FILE_NAME
        self._current: _Keyed | None = None
        self._settings = Settings()
        self.settings()
        if not (os.access(home, os.W_OK) and os.access(self._file, os.W_OK)):
            raise ReadOnlyError(home)
        # Damage to what play will need should be announced now, and not in mid-game.
        self.last_finished_game()
        self.unfinished_game()

    def close(self) -> None:
        """Forget the current game. Every save is already on the disk, and no file is open."""
        self._current = None

    def save_game(self, game: Game) -> None:
        """Add to the last game stored if this one extends it, and otherwise store a new one.

        A save that fails counts for nothing: the next may repeat its facts or bring others.
        """
        last = self._current
        if last and _extends(game, last.game):
            key, kept = last.key, len(last.game.facts)
        else:
            key, kept = uuid.uuid4().hex, 0

        def write(database: Database) -> None:
            with database.writing():
                database.put_game(key, game, state_of(game), kept)

        self._run(write)
        self._current = _Keyed(key, game)

    def unfinished_game(self) -> Game | None:
        """The latest game, unless it is over. Saving what follows from it extends it."""
        found = self._run(lambda database: self._latest(database, PLAYING))
        self._current = found or self._current
        return found.game if found else None

    def last_finished_game(self) -> Game | None:
        found = self._run(lambda database: self._latest(database, FINISHED))
        self._current = self._current or found  # An undo may yet reopen it.
        return found.game if found else None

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
        self._settings = settings

    def _latest(self, database: Database, state: str) -> _Keyed | None:
        database.execute("BEGIN")  # One view of the file, whoever else is writing.
        if (found := database.latest(state)) is None:
            return None
        row, key, count = found
        known = self._current
        if known and known.key == key and len(known.game.facts) == count:
            return known
        return _Keyed(key, database.game(row))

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
            if not self._file.exists():
                salvage.create(self._file, remembered)
            try:
                return self._attempt(job)  # Another process may just have repaired it.
            except _FAILURES as error:
                if not is_damage(error):
                    raise
            self.notices += (salvage.salvage(self._file, remembered),)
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
    """The settings, for commands that should create and repair nothing."""
    file = home / FILE_NAME
    try:
        if not file.exists():
            return Settings()
        with closing(Database(file)) as database:
            database.version()
            return _settings_in(database)
    except (OSError, sqlite3.Error) as error:
        if not is_damage(error):
            raise explained(error, home) from error
    except (BadRowError, UnicodeDecodeError):
        pass
    raise DamagedError(file, "'voicecaller play' will repair it.")


def _settings_in(database: Database) -> Settings:
    settings: Settings = codec.SETTINGS.read(dict(database.settings()))
    return settings


def _changes(before: Settings, after: Settings) -> dict[str, Any]:
    old, new = codec.SETTINGS.write(before), codec.SETTINGS.write(after)
    return {name: value for name, value in new.items() if value != old[name]}


def _extends(game: Game, earlier: Game) -> bool:
    return game.setup is earlier.setup and game.facts[: len(earlier.facts)] == earlier.facts
