"""Rows seen as a table: its header if it has one, and which columns have words in them."""

import re

from voicecaller.decks import asides
from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.choices import Report
from voicecaller.decks.headings import HEADER_DEPTH, Column, heading, is_header
from voicecaller.decks.markers import SUM, is_marker, most
from voicecaller.decks.names import loosely
from voicecaller.decks.rows import Row
from voicecaller.rules.deck import MIN_TOKENS

# What a table has beside its names: a number, price, tick, date, time, link or address.
_DATUM = re.compile(
    r"true|false|yes|no|[xynv]|[\W\d]+p?|x ?\d+|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}(?:\b|T).*"
    r"|(?:https?|spotify):\S+|[\w.+-]++@\S+|\S+\.(?:png|jpe?g|svg|mp3)",
    re.IGNORECASE,
)
_LABEL = re.compile(r"^\w+ #?")  # As in "Token 1".
_WIDEST_TABLE = 4  # Name, tagline, say and aliases. A few rows that are wider are a grid.
_TALLEST_GRID = 24


class Table:
    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.texts: dict[int, list[str]] = {}
        for row in rows:
            for at, text in row.cells.items():
                self.texts.setdefault(at, []).append(text)
        self.columns = sorted(self.texts)
        self._has_sums = any(
            len(set(filter(SUM.search, texts))) > 0.8 * len(texts) for texts in self.texts.values()
        )
        worded = [at for at in self.columns if not self._is_bookkeeping(at)]
        self.worded = worded or [max(self.columns, key=self._variety)]
        """The columns that may be names or taglines."""

    def could_name(self, at: int) -> bool:
        return at in self.worded and self._variety(at) >= 0.8 * len(self.rows)

    def has_labels(self, at: int) -> bool:
        """A few values, each repeated."""
        return 0 < self._variety(at) * 3 <= len(self.texts.get(at, ()))

    def is_grid(self) -> bool:
        """Whether every cell is a token, as on a card or in "Oxo, Twix, Lego"."""
        later = [text for row in self.rows for text in row.texts[1:]]
        firsts = [row.texts[0] for row in self.rows if len(row.cells) > 1]
        if len(later) > 1 and most(map(is_brand, later)) and most(map(is_brand, firsts)):
            return True
        if len(self.rows) < MIN_TOKENS:
            return len(self.columns) > 2
        is_wide = most(len(row.cells.keys() & self.worded) > _WIDEST_TABLE for row in self.rows)
        return is_wide and len(self.rows) <= _TALLEST_GRID

    def _variety(self, at: int) -> int:
        return len(set(self.texts.get(at, ())))

    def _is_bookkeeping(self, at: int) -> bool:
        """Numbering, data or labels. Beside sums, numbers are their answers."""
        texts = self.texts[at]
        if most(_LABEL.sub("", text) == str(n) for n, text in enumerate(texts, 1)):
            return len(texts) > 2
        if self._has_sums and most(text.isdigit() or SUM.search(text) for text in texts):
            return False
        return most(map(_is_datum, texts), 0.85) or self.has_labels(at)


def header_and_body(rows: list[Row], report: Report) -> tuple[Row | None, list[Row]]:
    rows, choices = _upright(rows), report.choices
    told = {loosely(flag) for flag in (choices.names, choices.taglines) if flag and flag[1:]}
    told = {text for text in told - {"all", "none"} if not text.isdigit()}
    for at, row in enumerate(rows[:-1][:HEADER_DEPTH]):
        is_known = not row.line or is_header(row.texts) or told & set(map(loosely, row.texts))
        if is_known and row.line not in choices.keep:
            above, below = rows[:at], rows[at + 1 :]
            kept = report.without(above, above, "a title")
            repeats = [again for again in below if again.texts == row.texts]
            return row, kept + report.without(below, repeats, "the header again")
    rows = asides.without_titles(rows, report)
    if len(rows) < 2 or len(rows[0].cells) < 2 or rows[0].line in choices.keep:
        return None, rows
    first, below_first = rows[0], Table(rows[1:])
    if below_first.is_grid():
        are_letters = [most(len(text) == 1 for text in row.texts) for row in rows[:2]]
        is_top = first.is_header or are_letters == [True, False]  # B, I, N, G, O.
        return None, report.without(rows, [first] * is_top, "a header")
    if first.is_header or _stands_out(first, below_first):
        return first, report.without(rows, [first], "a header")
    return None, rows


def _stands_out(row: Row, below: Table) -> bool:
    """Whether a first row is a header, though it has at most one known heading."""
    if row.marker or any(is_brand(text) or text.isdigit() for text in row.texts):
        return False
    longest = max(len(text.split()) for text in row.texts)
    for at, text in row.cells.items():
        under, known = below.texts.get(at, []), heading(text)
        if under[2:] and most(map(_is_datum, under), 0.9) and not _is_datum(text):
            return True
        if longest <= 2 and known and known[0] is not Column.OTHER:
            return True
        if longest <= 2 and below.has_labels(at) and text not in under:
            return True
        if longest == 1 and most((len(cell.split()) > 2 for cell in under), 0.9):
            return True
    return False


def _is_datum(text: str) -> bool:
    return is_marker(text) or bool(_DATUM.fullmatch(text))


def _upright(rows: list[Row]) -> list[Row]:
    """A table whose headings run down its side, turned to have them along the top."""
    sideways = [row for row in rows if len(row.cells) > 1]
    columns = sorted({at for row in sideways for at in row.cells})
    sides = [row.texts[0] for row in sideways]
    if len(columns) <= MIN_TOKENS or not (all(map(heading, sides)) and is_header(sides)):
        return rows
    turned = [{n: r.cells[at] for n, r in enumerate(sideways) if at in r.cells} for at in columns]
    return [Row(n, cells, " ".join(cells.values())) for n, cells in enumerate(turned, 1)]
