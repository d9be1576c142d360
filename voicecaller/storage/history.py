"""Reading the record, even while a game is being played, and deleting from it."""

from collections.abc import Iterator
from datetime import date
from typing import Any

from voicecaller.rules.groups import Group, group_key
from voicecaller.rules.record import Entry, Findings, Scope, Standing, Summary, ranked
from voicecaller.storage import codec
from voicecaller.storage.database import BadRowError, Database, unsealed

_PLAYED = "is_begun"
_LISTED = "(is_begun OR game = (SELECT max(id) FROM games))"
"""A set-up is listed only until it is replaced."""


class Record:
    """It reads the results that are stored beside each game, and replays only a damaged one."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self.damaged: list[str] = []
        """The keys of games that could not be read, and were left out."""

    def find(self, scope: Scope, most: int, skip: int = 0) -> Findings:
        """With some of the games: `most` of them, after the latest `skip`."""
        where, values = _condition(scope)
        count = f"SELECT count(*) FROM results WHERE {_PLAYED} AND {where}"
        (games,) = self._database.execute(count, values).fetchone()
        latest = self._entries(f"{_PLAYED} AND {where}", values, most, skip)
        return Findings(scope, games, () if scope.key else self.league(scope), tuple(latest))

    def entries(self, scope: Scope) -> list[Entry]:
        """All of them, latest first."""
        where, values = _condition(scope)
        return list(self._entries(f"{_LISTED} AND {where}", values, -1, 0))

    def league(self, scope: Scope) -> tuple[Standing, ...]:
        where, values = _condition(scope)
        # With max(), SQLite takes `player` from the latest game, and so as it is now written.
        query = (
            "SELECT max(game), player, sum(won), sum(prizes), sum(points), count(*)"
            f" FROM standings WHERE {where} GROUP BY player_key"
        )
        return ranked(Standing(*row[1:]) for row in self._database.execute(query, values))

    def months(self, group: str | None) -> list[str]:
        """Those that have games, as "2026-12", latest first."""
        where, values = _condition(Scope(group))
        query = (
            "SELECT DISTINCT substr(date, 1, 7) AS month FROM results"
            f" WHERE {_PLAYED} AND date IS NOT NULL AND {where} ORDER BY month DESC"
        )
        return [month for (month,) in self._database.execute(query, values)]

    def groups(self) -> tuple[Group, ...]:
        groups: tuple[Group, ...] = codec.SETTINGS.read(dict(self._database.settings())).groups
        return groups

    def keys(self, scope: Scope) -> list[str]:
        """Of set-ups too."""
        where, values = _condition(scope)
        query = f"SELECT key FROM results WHERE {where}"
        return [key for (key,) in self._database.execute(query, values)]

    def erase(self, scope: Scope) -> list[str]:
        """Returns the keys. Set-ups that were replaced go too, as they hold the same names."""
        where, values = _condition(scope)
        query = f"SELECT game, key FROM results WHERE {where} OR NOT {_LISTED}"
        with self._database.writing():
            keys = dict(self._database.execute(query, values).fetchall())
            for row in keys:
                self._database.drop_game(row)
        return list(keys.values())

    def _entries(self, where: str, values: list[str], most: int, skip: int) -> Iterator[Entry]:
        query = (
            f"SELECT game, key, date, json, crc FROM results WHERE {where}"
            " ORDER BY game DESC LIMIT ? OFFSET ?"
        )
        for row, key, day, *sealed in self._database.execute(query, (*values, most, skip)):
            try:
                yield Entry(key, _as_date(day), self._summary(row, *sealed))
            except BadRowError:
                self.damaged.append(key)

    def _summary(self, row: int, text: object, crc: object) -> Summary:
        try:
            return codec.read_summary(unsealed(text, crc))
        except BadRowError:
            return Summary.of(self._database.game(row))


def _condition(scope: Scope) -> tuple[str, list[str]]:
    tests, values = ["TRUE"], []
    if scope.group is not None:
        tests.append("group_key = ?")
        values.append(group_key(scope.group))
    if scope.period:
        tests.append("date BETWEEN ? AND ?")
        values += scope.period.first.isoformat(), scope.period.last.isoformat()
    if scope.key is not None:
        tests.append("key = ?")
        values.append(scope.key)
    return f"({' AND '.join(tests)})", values


def _as_date(stored: Any) -> date | None:
    try:
        return date.fromisoformat(stored)
    except (TypeError, ValueError):
        return None
