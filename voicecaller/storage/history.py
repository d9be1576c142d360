"""Reading every saved game, even while one is being played."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from voicecaller.rules.game import Game
from voicecaller.storage.database import UNPLAYED, BadRowError, Database
from voicecaller.storage.store import peeking


class Record(NamedTuple):
    key: str
    date: str | None
    """The day on which it was last played. Games from before format 4 have none."""
    game: Game | None
    """None if it is damaged."""


def history(home: Path) -> Iterator[Record]:
    """Latest first, without the set-ups that were replaced before their first call."""
    with peeking(home) as database:
        if database is None:
            return
        for age, key in enumerate(database.keys()):
            # A transaction for each, as one for them all would keep a running game from saving.
            database.execute("BEGIN")
            record = _record(database, key, is_replaced=age > 0)
            database.execute("COMMIT")
            if record:
                yield record


def _record(database: Database, key: str, is_replaced: bool) -> Record | None:
    entry = database.entry(key)
    if entry is None or (is_replaced and entry.state == UNPLAYED):
        return None
    try:
        game = database.game(entry.row)
    except BadRowError:
        return Record(key, None, None)
    if is_replaced and not game.has_begun:
        return None  # An older format does not mark these.
    return Record(key, database.date(entry.row), game)
