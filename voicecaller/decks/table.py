"""Rows seen as a table: its header if it has one, and what each column holds."""

import re
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from voicecaller.decks import asides
from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.choices import DeckReport
from voicecaller.decks.headings import (
    HEADER_DEPTH,
    ColumnRole,
    heading,
    hinted,
    is_header,
    is_plain_name,
)
from voicecaller.decks.markers import SUM, is_marker
from voicecaller.decks.names import loosely, quoted
from voicecaller.decks.rows import Row, most
from voicecaller.decks.sounds.files import is_sound_file
from voicecaller.rules.deck import MIN_TOKENS

# What a table has beside its names: a number, price, tick, date, time, link or address.
_DATUM = re.compile(
    r"true|false|yes|no|[xynv]|x ?\d+|[\W\d]+ ?(?:p|pts?|points?|[ap]m)?"
    r"|(?:\w{3,9}, )?(?:\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d? \w+ \d{4}|\w+ \d\d?, \d{4})(?:\b|T).*"
    r"|(?:https?|spotify):\S+|[\w.+-]++@\S+|\S+\.(?:png|jpe?g|svg)",
    re.IGNORECASE,
)
_FIRST_WORD = re.compile(r"^\w+ #?")
_SENDER = re.compile(r"^(?:full |first )?name$|^who\b|\byour (?:\w+ )?name", re.IGNORECASE)
_WIDEST_TABLE = 4  # Name, tagline, say and aliases. A few rows that are wider are a grid.
_TALLEST_GRID = 24
_NO_SIGN = (ColumnRole.OTHER, ColumnRole.SOUND)  # Of a header: these may as well be tokens.


@dataclass(frozen=True, eq=False)
class Column:
    at: int
    heading: str
    texts: list[str]
    has_words: bool
    """It is not numbering, data or categories."""
    role: ColumnRole | None
    rank: int
    """Of its heading, among those for that role."""

    @property
    def number(self) -> str:
        return str(self.at + 1)

    def __str__(self) -> str:
        return f"{self.number} ({quoted(self.heading or self.texts[0])})"


def columns_of(rows: list[Row], headings: Mapping[int, str]) -> list[Column]:
    texts = _by_column(rows)
    has_sums = any(len(set(filter(SUM.search, t))) > 0.8 * len(t) for t in texts.values())
    is_form = any(loosely(text) in ("timestamp", "completiontime") for text in headings.values())
    columns = []
    for at in sorted(texts):
        title, has_words = headings.get(at, ""), _are_words(texts[at], has_sums)
        role, rank = hinted(title) or (None, 0)
        is_over_data = role is ColumnRole.NAME and not has_words and not is_plain_name(title)
        if is_over_data or (is_form and _SENDER.search(title)):  # "Square" may head 1 to 25.
            role = ColumnRole.OTHER
        elif role is ColumnRole.SOUND:  # One that names files has been taken out by now.
            role, rank = None, 0
        columns.append(Column(at, title, texts[at], has_words, role, rank))
    return columns


def _by_column(rows: list[Row]) -> defaultdict[int, list[str]]:
    texts = defaultdict(list)
    for row in rows:
        for at, text in row.cells.items():
            texts[at].append(text)
    return texts


def _are_words(texts: list[str], beside_sums: bool) -> bool:
    if most(_FIRST_WORD.sub("", text) == str(n) for n, text in enumerate(texts, 1)):
        return len(texts) <= 2  # Or they are "1", "2", "3", or "Token 1" and so on.
    if beside_sums and most(text.isdigit() or SUM.search(text) for text in texts):
        return True
    return not most(map(_is_datum, texts), 0.85) and not _are_categories(texts)


def _is_datum(text: str) -> bool:
    return is_marker(text) or is_sound_file(text) or bool(_DATUM.fullmatch(text))


def _are_categories(texts: list[str]) -> bool:
    return 0 < len(set(texts)) * 3 <= len(texts)


def is_grid(rows: list[Row]) -> bool:
    """Whether every cell is a token, as on a card or in "Oxo, Twix, Lego"."""
    later = [text for row in rows for text in row.texts[1:]]
    firsts = [row.texts[0] for row in rows if len(row.cells) > 1]
    if len(later) > 1 and most(map(is_brand, firsts)) and most(map(is_brand, later)):
        return True
    if len(rows) < MIN_TOKENS:
        return len(_by_column(rows)) > 2
    return len(rows) <= _TALLEST_GRID and is_wider(_WIDEST_TABLE, rows, columns_of(rows, {}))


def is_wider(count: int, rows: list[Row], columns: list[Column]) -> bool:
    """Whether most rows have more cells of words than that."""
    worded = {column.at for column in columns if column.has_words}
    return most(len(row.cells.keys() & worded) > count for row in rows)


def headings_and_body(rows: list[Row], report: DeckReport) -> tuple[Mapping[int, str], list[Row]]:
    rows, choices = _upright(rows), report.choices
    flags = {loosely(flag or "") for flag in (choices.names, choices.taglines)} - {"all", "none"}
    told = {flag for flag in flags if len(flag) > 1 and not flag.isdigit()}
    for at, row in enumerate(rows[:-1][:HEADER_DEPTH]):
        is_known = row.line == 0 or is_header(row.texts) or told & set(map(loosely, row.texts))
        if is_known and row.line not in choices.keep:
            above, below = report.without(rows[:at], rows[:at], "a title"), rows[at + 1 :]
            repeats = [again for again in below if again.texts == row.texts]
            return row.cells, above + report.without(below, repeats, "the header again")
    if not choices.skip:
        rows = report.without(rows, asides.titles(rows), "a title")
    if len(rows) < 2 or len(rows[0].cells) < 2 or rows[0].line in choices.keep:
        return {}, rows
    first, below = rows[0], rows[1:]
    is_lettered = _are_letters(first) and not _are_letters(below[0])  # B, I, N, G, O.
    if is_lettered or first.is_underlined or (not is_grid(below) and _stands_out(first, below)):
        is_card = is_lettered or is_grid(below)
        return {} if is_card else first.cells, report.without(rows, [first], "a header")
    return {}, rows


def _are_letters(row: Row) -> bool:
    return len(row.cells) > 2 and most(len(text) == 1 and text.isalpha() for text in row.texts)


def _stands_out(row: Row, below: list[Row]) -> bool:
    """Whether a first row is a header, because one of its cells is unlike those under it."""
    if row.marker or any(is_brand(text) or text.isdigit() for text in row.texts):
        return False
    most_words, columns = max(len(text.split()) for text in row.texts), _by_column(below)
    for at, text in row.cells.items():
        under, known = columns[at], heading(text)
        if (
            (len(under) > 2 and most(map(_is_datum, under), 0.9) and not _is_datum(text))
            or (_are_categories(under) and text not in under and (known or most_words <= 2))
            or (known and known[0] not in _NO_SIGN and most_words <= 2)
            or (most_words == 1 and most((len(cell.split()) > 2 for cell in under), 0.9))
        ):
            return True
    return False


def _upright(rows: list[Row]) -> list[Row]:
    """A table whose headings run down its side, turned to have them along the top."""
    sideways = [row for row in rows if len(row.cells) > 1]
    columns = sorted({at for row in sideways for at in row.cells})
    sides = [row.texts[0] for row in sideways]
    if len(columns) <= MIN_TOKENS or not (all(map(heading, sides)) and is_header(sides)):
        return rows
    turned = [{n: r.cells[at] for n, r in enumerate(sideways) if at in r.cells} for at in columns]
    return [Row(n, cells, " ".join(cells.values())) for n, cells in enumerate(turned, 1)]
