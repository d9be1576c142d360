"""The spare copy of a save, from which a damaged one is rescued.

It is a second file in the same format, with the same rows of `settings`, `games` and `facts`, and
is written after each save. A row is copied only if it matches its checksum, and the spare is
replaced only from a save that has been checked from end to end. Damage cannot displace a good copy.

A game that changes becomes the save's last row. Keeping up therefore means copying from the spare's
last game onwards, which costs the same however many games there are.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from voicecaller.storage.database import FORMAT, BadRowError, Database, afresh
from voicecaller.storage.errors import NewerReleaseError
from voicecaller.storage.header import spare_of


def keep_up(save: Database, erased: Iterable[str] = ()) -> None:
    """Bring the spare up to date. Any damage that this raises is the save's own."""
    with save.writing():  # The save's lock is the spare's too.
        save.execute("DELETE FROM settings WHERE FALSE")  # Fails now if a real write would.
        try:
            with closing(Database(spare_of(save.file))) as spare:
                _follow(save, spare, erased)
            return
        except (sqlite3.DatabaseError, BadRowError, UnicodeDecodeError, NewerReleaseError):
            pass  # It is missing or out of step, or one of the two is damaged.
        _copy_whole(save)


def renew(file: Path) -> None:
    """For a save that has been rebuilt, and so has numbered its games anew."""
    with closing(Database(file)) as save, save.writing():
        _copy_whole(save)


def _follow(save: Database, spare: Database, erased: Iterable[str]) -> None:
    if spare.version() != FORMAT:
        raise BadRowError
    with spare.writing():
        for key in erased:
            _drop(spare, key)
        _copy(save, spare)
        if _size(spare) != _size(save):
            raise BadRowError


def _copy_whole(save: Database) -> None:
    if save.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
        raise BadRowError
    with afresh(spare_of(save.file)) as spare:
        _copy(save, spare)


def _copy(save: Database, spare: Database) -> None:
    """It writes only what differs, so a start with nothing new only checks the two."""
    settings = dict(save.settings())
    if settings != dict(spare.settings()):
        spare.put_settings(settings)
    (last,) = spare.execute("SELECT max(id) FROM games").fetchone()
    newer = save.execute("SELECT id, key FROM games WHERE id >= ? ORDER BY id", (last or 0,))
    for row, key in newer.fetchall():
        rows, entry = save.rows_of(row), spare.entry(key)
        if entry and entry.row == row:
            copied = spare.rows_of(row)
            if rows.facts[: len(copied.facts)] != copied.facts:
                raise BadRowError
            if rows != copied:
                spare.put_rows(rows._replace(facts=rows.facts[len(copied.facts) :]))
        elif row == last:  # The two have different games there.
            raise BadRowError
        else:
            _drop(spare, key)  # A game that is taken up moves.
            spare.put_rows(rows)


def _drop(spare: Database, key: str) -> None:
    if entry := spare.entry(key):
        spare.drop_game(entry.row)


def _size(database: Database) -> object:
    query = "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM settings)"
    return database.execute(query).fetchone()
