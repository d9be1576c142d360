"""The SQLite file: its tables, its format version, and how its rows are read and written.

A row of `games` is a set-up, with its whole deck; one of `facts` is a thing that happened; one of
`settings` is a setting. Each holds JSON and its CRC-32. A game is rebuilt by replaying its facts,
and a verdict's fact holds its points, so no change to the scoring can alter an old result.

To change the format:

1. Spell out any new stored name in codec.py. A new field needs a default, for older saves to take.
2. For anything more than a new setting, add an entry to MIGRATIONS, even an empty one, so that
   older releases refuse the file.
3. Add a folder to tests/storage/fixtures, and a test that opens it. Leave the old ones as they are.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from voicecaller.rules.facts import Fact
from voicecaller.rules.game import Game
from voicecaller.storage import codec
from voicecaller.storage.errors import NewerReleaseError, sqlite_code

FILE_NAME = "saved-games.sqlite3"

# Entry n takes a file from format n to format n + 1. Add entries; never edit one.
MIGRATIONS: tuple[tuple[str, ...], ...] = (
    (
        "CREATE TABLE settings (name TEXT PRIMARY KEY, json TEXT NOT NULL, crc INTEGER NOT NULL)",
        "CREATE TABLE games (id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE,"
        " state TEXT NOT NULL, facts INTEGER NOT NULL, json TEXT NOT NULL, crc INTEGER NOT NULL)",
        "CREATE INDEX games_by_state ON games (state)",
        "CREATE TABLE facts (game INTEGER NOT NULL, n INTEGER NOT NULL, json TEXT NOT NULL,"
        " crc INTEGER NOT NULL, PRIMARY KEY (game, n)) WITHOUT ROWID",
    ),
    (),  # A set-up may hold chosen colours, which an older release would give to other players.
    (),  # It may be of 90-ball or a theme, and hold patterns and opponents.
)
FORMAT = len(MIGRATIONS)

STATES = PLAYING, FINISHED, ABANDONED = "playing", "finished", "abandoned"

# Our own writers lock the file for milliseconds, and a longer wait would hold up the players.
_LOCK_WAIT_SECONDS = 2
_DAMAGE_CODES = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # A table or column is missing.
    sqlite3.SQLITE_CONSTRAINT,  # An index disagrees with its table.
)


class BadRowError(Exception):
    """Damage that SQLite itself does not notice."""


def is_damage(error: Exception) -> bool:
    # SQLite quotes a mangled schema in its message, which Python may then fail to decode.
    mangled = isinstance(error, BadRowError | UnicodeDecodeError)
    return mangled or sqlite_code(error) in _DAMAGE_CODES


class Database:
    def __init__(self, file: Path, *, create: bool = False) -> None:
        self._file = file
        self._connection = sqlite3.connect(
            f"{file.absolute().as_uri()}?mode={'rwc' if create else 'rw'}",
            uri=True,
            timeout=_LOCK_WAIT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
        )
        self._connection.text_factory = lambda stored: stored.decode(errors="replace")
        self.execute = self._connection.execute

    def close(self) -> None:
        self._connection.close()

    def version(self) -> int:
        version: int = self.execute("PRAGMA user_version").fetchone()[0]
        if version > FORMAT:
            raise NewerReleaseError(self._file)
        return version

    def migrate(self) -> None:
        with self.writing():
            for migration in MIGRATIONS[self.version() :]:
                for statement in migration:
                    self.execute(statement)
            self.execute(f"PRAGMA user_version = {FORMAT}")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, which is on the disk by the time it ends."""
        self.execute("PRAGMA synchronous = EXTRA")  # FULL leaves the journal's removal unsynced.
        self.execute("PRAGMA fullfsync = ON")  # macOS otherwise stops at the drive's cache.
        self.execute("BEGIN IMMEDIATE")
        try:
            yield
            self.execute("COMMIT")
        finally:
            self._connection.rollback()

    def settings(self, *, skip_bad: bool = False) -> Iterator[tuple[str, Any]]:
        for name, text, crc in self.execute("SELECT name, json, crc FROM settings"):
            try:
                value = _unsealed(text, crc)
                self._decoded(codec.SETTINGS, {name: value})
            except BadRowError:
                if not skip_bad:
                    raise
            else:
                yield str(name), value

    def put_settings(self, settings: Mapping[str, Any]) -> None:
        for name, value in settings.items():
            self.execute("REPLACE INTO settings VALUES (?, ?, ?)", (name, *_sealed(value)))

    def latest(self, state: str) -> tuple[int, str, int] | None:
        """The row, key and number of facts of the last game in a state."""
        query = "SELECT id, key, facts FROM games WHERE state = ? ORDER BY id DESC LIMIT 1"
        found: tuple[int, str, int] | None = self.execute(query, (state,)).fetchone()
        # A damaged index would hide the newest game without any error.
        newest = "SELECT id, state FROM games NOT INDEXED ORDER BY id DESC LIMIT 1"
        for row, its_state in self.execute(newest).fetchall():
            is_found = found is not None and found[0] == row
            if its_state not in STATES or is_found != (its_state == state):
                raise BadRowError
        return found

    def game(self, row: int) -> Game:
        game, count = self.game_at_start(row)
        facts = tuple(self.facts(row, count))
        if len(facts) != count:
            raise BadRowError
        return game.after(*facts)

    def game_at_start(self, row: int) -> tuple[Game, int]:
        """A game before its first fact, and the number of facts that it should have."""
        found = self.execute("SELECT facts, json, crc FROM games WHERE id = ?", (row,)).fetchone()
        if found is None or not isinstance(found[0], int):
            raise BadRowError
        return Game.begin(self._decoded(codec.SETUP, _unsealed(*found[1:]))), found[0]

    def facts(self, row: int, count: int) -> Iterator[Fact]:
        query = "SELECT n, json, crc FROM facts WHERE game = ? ORDER BY n"
        for expected, (n, text, crc) in enumerate(self.execute(query, (row,))):
            if n != expected or n >= count:
                raise BadRowError
            yield self._decoded(codec.FACT, _unsealed(text, crc))

    def put_game(self, key: str, game: Game, state: str, kept: int = 0) -> None:
        """Store a game whose first `kept` facts were stored before."""
        found = self.execute("SELECT id, facts FROM games WHERE key = ?", (key,)).fetchone()
        row, stored = found or (self._add_game(key, game), 0)
        # A repair may have left fewer, and a save that reported failure may have left more.
        kept = min(kept, stored) if isinstance(stored, int) else 0
        self.execute("DELETE FROM facts WHERE game = ? AND n >= ?", (row, kept))
        for n, fact in enumerate(game.facts[kept:], kept):
            values = (row, n, *_sealed(codec.FACT.write(fact)))
            self.execute("INSERT INTO facts VALUES (?, ?, ?, ?)", values)
        update = "UPDATE games SET state = ?, facts = ? WHERE id = ?"
        self.execute(update, (state, len(game.facts), row))

    def _add_game(self, key: str, game: Game) -> int | None:
        self.execute("UPDATE games SET state = ? WHERE state = ?", (ABANDONED, PLAYING))
        values = (key, PLAYING, *_sealed(codec.SETUP.write(game.setup)))
        return self.execute("INSERT INTO games VALUES (NULL, ?, ?, 0, ?, ?)", values).lastrowid

    def _decoded(self, kind: codec.Codec, data: object) -> Any:
        try:
            return kind.read(data)
        except codec.UnknownFactError:
            raise NewerReleaseError(self._file) from None
        except codec.MALFORMED as error:
            raise BadRowError from error


def state_of(game: Game) -> str:
    if game.winners is not None:
        return FINISHED
    return ABANDONED if game.abandoned else PLAYING


def _sealed(data: object) -> tuple[str, int]:
    """JSON and its CRC-32. SQLite would not notice a worn SD card turning 110 points into 510."""
    text = json.dumps(data, separators=(",", ":"))
    return text, zlib.crc32(text.encode())


def _unsealed(text: object, crc: object) -> Any:
    if not isinstance(text, str) or zlib.crc32(text.encode()) != crc:
        raise BadRowError
    return json.loads(text)
