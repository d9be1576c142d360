"""The SQLite file: its tables, its format version, and how its rows are read and written.

A row of `games` is a set-up, with its whole deck; one of `facts` is a thing that happened; one of
`settings` is a setting. Each holds JSON and its CRC-32. A game is rebuilt by replaying its facts,
and a verdict's fact holds its points, so no change to the scoring can alter an old result.
Games are numbered in the order in which they were last played, so one that is taken up moves.

`results` has each game's summary, and `standings` what it adds to each player's place in a league.
Both are written with the game, so that the record can be read without replaying anything.

To change the format:

1. Spell out any new stored name in codec.py. A new field needs a default, for older saves to take.
2. For anything more than a new setting, add an entry to MIGRATIONS, even an empty one, so that
   older releases refuse the file.
3. Add a folder to tests/storage/fixtures, and a test that opens it. Leave the old ones as they are.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple, Self

from voicecaller.rules.facts import Fact
from voicecaller.rules.game import Game
from voicecaller.rules.groups import group_key
from voicecaller.rules.record import Summary, standings_in
from voicecaller.storage import codec, header
from voicecaller.storage.errors import NewerReleaseError, sqlite_code
from voicecaller.storage.files import replacing
from voicecaller.words import name_key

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
    (
        "ALTER TABLE games ADD COLUMN date TEXT",
        "UPDATE games SET state = 'unplayed' WHERE NOT EXISTS (SELECT 1 FROM facts"
        """ WHERE game = games.id AND facts.json = '{"fact":"round_began"}')""",
        # A game that stopped in the middle of a round was ended early.
        "UPDATE games SET state = 'ended' WHERE state = 'finished' AND NOT EXISTS (SELECT 1 FROM"
        """ facts WHERE game = games.id AND n = games.facts - 2 AND json LIKE '%"round_ended"%')""",
    ),
    (
        "CREATE TABLE results (game INTEGER PRIMARY KEY, key TEXT NOT NULL, date TEXT,"
        " group_key TEXT, is_begun INTEGER NOT NULL, json TEXT NOT NULL, crc INTEGER NOT NULL)",
        "CREATE TABLE standings (player_key TEXT NOT NULL, game INTEGER NOT NULL, date TEXT,"
        " group_key TEXT, player TEXT NOT NULL, won INTEGER NOT NULL, prizes INTEGER NOT NULL,"
        " points INTEGER NOT NULL, PRIMARY KEY (player_key, game)) WITHOUT ROWID",
        "CREATE INDEX standings_by_game ON standings (game)",
    ),
)
FORMAT = len(MIGRATIONS)
_COLUMNS = "facts, id, key, state, date, json, crc"

UNPLAYED = "unplayed"
"""It is only a set-up."""
PLAYING = "playing"
FINISHED = "finished"
ENDED = "ended"
"""It was stopped early, with a winner."""
ABANDONED = "abandoned"
"""It was stopped early, with none. Before format 4, so was any that was left for another."""
STATES = (UNPLAYED, PLAYING, FINISHED, ENDED, ABANDONED)

# Our own writers lock the file for milliseconds, and a longer wait would hold up the players.
_LOCK_WAIT_SECONDS = 2
_DAMAGE_CODES = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,  # A table or column is missing.
    sqlite3.SQLITE_CONSTRAINT,  # An index disagrees with its table.
)


class Entry(NamedTuple):
    row: int
    key: str
    state: str
    facts: int


class Rows(NamedTuple):
    """One game as it is stored."""

    game: tuple[Any, ...]
    facts: list[tuple[Any, ...]]


class BadRowError(Exception):
    """Damage that SQLite itself does not notice."""


def is_damage(error: Exception) -> bool:
    # SQLite quotes a mangled schema in its message, which Python may then fail to decode.
    mangled = isinstance(error, BadRowError | UnicodeDecodeError)
    return mangled or sqlite_code(error) in _DAMAGE_CODES


class Database:
    def __init__(self, file: Path, *, create: bool = False) -> None:
        self.file = file
        self._connect(f"{file.absolute().as_uri()}?mode={'rwc' if create else 'rw'}")

    @classmethod
    def empty(cls, file: Path) -> Self:
        """What a new file would hold, without making one."""
        database = cls.__new__(cls)
        database.file = file
        database._connect(":memory:")
        database.migrate()
        return database

    def _connect(self, address: str) -> None:
        self._connection = sqlite3.connect(
            address,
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
            is_mangled = header.is_a_mangled_format(version, self.file)
            raise BadRowError if is_mangled else NewerReleaseError(self.file)
        return version

    def migrate(self) -> None:
        with self.writing():
            for migration in MIGRATIONS[self.version() :]:
                for statement in migration:
                    self.execute(statement)
            self._add_missing_results()
            self.execute(f"PRAGMA user_version = {FORMAT}")

    def migrate_a_copy(self) -> None:
        """Go on with one in memory, and leave the file as it is."""
        with closing(self._connection) as original:
            self._connect(":memory:")
            original.backup(self._connection)
        self.migrate()

    def _add_missing_results(self) -> None:
        query = "SELECT id, key, date, state FROM games WHERE id NOT IN (SELECT game FROM results)"
        for row, key, date, state in self.execute(query).fetchall():
            try:
                self._put_result(row, key, self.game(row), date)
            except BadRowError:  # Whoever reads the record is told of it.
                values = (row, key, date, state != UNPLAYED)
                self.execute("INSERT INTO results VALUES (?, ?, ?, NULL, ?, '', -1)", values)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """One transaction, which is on the disk by the time it ends."""
        self.execute("PRAGMA synchronous = EXTRA")  # FULL leaves the journal's removal unsynced.
        self.execute("PRAGMA fullfsync = ON")  # macOS otherwise stops at the drive's cache.
        self.execute("PRAGMA secure_delete = ON")  # Or deleted names stay in the file's free space.
        try:
            self.execute("BEGIN IMMEDIATE")
            yield
            self.execute("COMMIT")
        except sqlite3.OperationalError as error:
            if sqlite_code(error) == sqlite3.SQLITE_READONLY and header.forbids_writing(self.file):
                raise BadRowError from error
            raise
        finally:
            self._connection.rollback()

    def settings(self, *, skip_bad: bool = False) -> Iterator[tuple[str, Any]]:
        for name, text, crc in self.execute("SELECT name, json, crc FROM settings"):
            try:
                value = unsealed(text, crc)
                self._decoded(codec.SETTINGS, {name: value})
            except BadRowError:
                if not skip_bad:
                    raise
            else:
                yield str(name), value

    def put_settings(self, settings: Mapping[str, Any]) -> None:
        for name, value in settings.items():
            self.execute("REPLACE INTO settings VALUES (?, ?, ?)", (name, *_sealed(value)))

    def latest(self, states: Iterable[str], most: int = 1) -> list[Entry]:
        """The last games to have been played of those in some states, latest first."""
        query = "SELECT id, key, state, facts FROM games WHERE state = ? ORDER BY id DESC LIMIT ?"
        newest = "SELECT id, state FROM games NOT INDEXED ORDER BY id DESC LIMIT 1"
        found = []
        for state in states:
            entries = list(map(Entry._make, self.execute(query, (state, most))))
            # A damaged index would hide the newest game without any error.
            for row, its_state in self.execute(newest).fetchall():
                is_found = bool(entries) and entries[0].row == row
                if its_state not in STATES or is_found != (its_state == state):
                    raise BadRowError
            found += entries
        if not all(isinstance(entry.row, int) for entry in found):
            raise BadRowError
        return sorted(found, key=lambda entry: entry.row, reverse=True)[:most]

    def entry(self, key: str) -> Entry | None:
        query = "SELECT id, key, state, facts FROM games WHERE key = ?"
        found = self.execute(query, (key,)).fetchone()
        return Entry._make(found) if found else None

    def date(self, row: int) -> str | None:
        """The day on which a game was last played, if that was recorded."""
        found = self.execute("SELECT date FROM games WHERE id = ?", (row,)).fetchone()
        return found[0] if found and isinstance(found[0], str) else None

    def game(self, row: int) -> Game:
        facts = tuple(self.facts(row))
        if self.execute("SELECT facts FROM games WHERE id = ?", (row,)).fetchone() != (len(facts),):
            raise BadRowError
        return self.game_at_start(row).after(*facts)

    def game_at_start(self, row: int) -> Game:
        found = self.execute("SELECT json, crc FROM games WHERE id = ?", (row,)).fetchone()
        if found is None:
            raise BadRowError
        return Game.begin(self._decoded(codec.SETUP, unsealed(*found)))

    def facts(self, row: int, first: int = 0) -> Iterator[Fact]:
        query = "SELECT n, json, crc FROM facts WHERE game = ? AND n >= ? ORDER BY n"
        for expected, (n, text, crc) in enumerate(self.execute(query, (row, first)), first):
            if n != expected:
                raise BadRowError
            yield self._decoded(codec.FACT, unsealed(text, crc))

    def rows_of(self, row: int) -> Rows:
        """Checked, but not replayed."""
        query = f"SELECT {_COLUMNS} FROM games WHERE id = ?"
        game = self.execute(query, (row,)).fetchone()
        facts = self.execute("SELECT * FROM facts WHERE game = ? ORDER BY n", (row,)).fetchall()
        numbers = [n for _, n, _, _ in facts]
        if game is None or game[0] != len(facts) or numbers != list(range(len(facts))):
            raise BadRowError
        for *_, text, crc in (game, *facts):
            _checked(text, crc)
        return Rows(game, facts)

    def put_rows(self, rows: Rows) -> None:
        """The facts are added to any that the game has."""
        self.execute(f"REPLACE INTO games ({_COLUMNS}) VALUES (?, ?, ?, ?, ?, ?, ?)", rows.game)
        self._connection.executemany("INSERT INTO facts VALUES (?, ?, ?, ?)", rows.facts)

    def put_game(self, key: str, game: Game, date: str | None = None, kept: int = 0) -> None:
        """Store a game as the latest. Its first `kept` facts were stored before."""
        found = self.entry(key)
        row = self._made_latest(found.row) if found else self._add_game(key, game)
        stored = found.facts if found else 0
        # A repair may have left fewer, and a save that reported failure may have left more.
        kept = min(kept, stored) if isinstance(stored, int) else 0
        self.execute("DELETE FROM facts WHERE game = ? AND n >= ?", (row, kept))
        for n, fact in enumerate(game.facts[kept:], kept):
            values = (row, n, *_sealed(codec.FACT.write(fact)))
            self.execute("INSERT INTO facts VALUES (?, ?, ?, ?)", values)
        update = "UPDATE games SET state = ?, facts = ?, date = ? WHERE id = ?"
        self.execute(update, (state_of(game), len(game.facts), date, row))
        self._put_result(row, key, game, date)

    def drop_game(self, row: int) -> None:
        self.execute("DELETE FROM games WHERE id = ?", (row,))
        self.execute("DELETE FROM facts WHERE game = ?", (row,))
        self._drop_result(row)

    def _put_result(self, row: int | None, key: str, game: Game, date: str | None) -> None:
        group = game.group and group_key(game.group)
        sealed = _sealed(codec.write_summary(Summary.of(game)))
        result = (row, key, date, group, game.has_begun, *sealed)
        if self.execute("SELECT * FROM results WHERE game = ?", (row,)).fetchone() == result:
            return  # Most saves are only of a call.
        self._drop_result(row)
        self.execute("INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", result)
        for each in standings_in(game):
            values = (name_key(each.player), row, date, group, each.player, *each.merit)
            self.execute("REPLACE INTO standings VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)

    def _drop_result(self, row: int | None) -> None:
        self.execute("DELETE FROM results WHERE game = ?", (row,))
        self.execute("DELETE FROM standings WHERE game = ?", (row,))

    def _add_game(self, key: str, game: Game) -> int | None:
        values = (key, UNPLAYED, *_sealed(codec.SETUP.write(game.setup)))
        insert = "INSERT INTO games (key, state, facts, json, crc) VALUES (?, ?, 0, ?, ?)"
        return self.execute(insert, values).lastrowid

    def _made_latest(self, row: int) -> int:
        last: int = self.execute("SELECT max(id) FROM games").fetchone()[0]
        if row == last:
            return row
        self.execute("UPDATE games SET id = ? WHERE id = ?", (last + 1, row))
        self.execute("UPDATE facts SET game = ? WHERE game = ?", (last + 1, row))
        self._drop_result(row)
        return last + 1

    def _decoded(self, kind: codec.Codec, data: object) -> Any:
        try:
            return kind.read(data)
        except codec.UnknownFactError:
            raise NewerReleaseError(self.file) from None
        except codec.MALFORMED as error:
            raise BadRowError from error


@contextmanager
def afresh(file: Path) -> Iterator[Database]:
    """An empty save to fill, which then takes the file's place whole or not at all."""
    with replacing(file) as draft, closing(Database(draft, create=True)) as fresh:
        fresh.migrate()
        with fresh.writing():
            yield fresh
        # Left in place, the old file's journal would be applied to the new file by SQLite.
        file.with_name(f"{file.name}-journal").unlink(missing_ok=True)


def state_of(game: Game) -> str:
    if not game.has_begun:
        return UNPLAYED
    if game.winners is not None:
        return ENDED if game.ended_early else FINISHED
    return ABANDONED if game.abandoned else PLAYING


def _sealed(data: object) -> tuple[str, int]:
    """JSON and its CRC-32. SQLite would not notice a worn SD card turning 110 points into 510."""
    text = json.dumps(data, separators=(",", ":"))
    return text, zlib.crc32(text.encode())


def unsealed(text: object, crc: object) -> Any:
    return json.loads(_checked(text, crc))


def _checked(text: object, crc: object) -> str:
    if not isinstance(text, str) or zlib.crc32(text.encode()) != crc:
        raise BadRowError
    return text
