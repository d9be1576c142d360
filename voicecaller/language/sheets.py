"""The record as CSV, for a spreadsheet."""

import csv
import functools
import io
import re
from collections.abc import Iterable

from voicecaller.rules.record import MONTHS, Entry, Standing, places
from voicecaller.spreadsheets import guarded

_A_MONTH = "|".join(f"{month}|{month[:3]}" for month in MONTHS)
# A spreadsheet would turn these into numbers, dates or truth values.
_NOT_LEFT_AS_TEXT = re.compile(
    rf"(?=.*\d)(?:[\d\W]|{_A_MONTH}|e|[ap]m)+|true|false", re.IGNORECASE | re.DOTALL
)


def league_sheet(league: Iterable[Standing]) -> str:
    rows = (
        (at, each.player, each.played, each.games_won, each.prizes, each.points)
        for at, each in places(league)
    )
    return _sheet(("place", "player", "played", "games_won", "prizes", "points"), rows)


def winners_sheet(entries: Iterable[Entry]) -> str:
    rows = (
        (day, game.group, game.title, win.round, win.title, win.player, win.points, key)
        for key, day, game in entries
        for win in game.wins
    )
    headings = ("date", "group", "game", "round", "prize", "player", "points", "id")
    return _sheet(headings, rows)


def _sheet(headings: tuple[str, ...], rows: Iterable[tuple[object, ...]]) -> str:
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerow(headings)
    writer.writerows(
        [_as_text(each) if isinstance(each, str) else each for each in row] for row in rows
    )
    return out.getvalue()


@functools.lru_cache(maxsize=1024)
def _as_text(text: str) -> str:
    return f"'{text}" if _NOT_LEFT_AS_TEXT.fullmatch(text) else guarded(text)
