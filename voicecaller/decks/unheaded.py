"""A list or table with no header, whose shape has to say what it holds."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from statistics import fmean

from voicecaller.decks import asides, outline
from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.entries import FIELDS, LONGEST_NAME, Entry, numbering_in, rejoined, typed_on
from voicecaller.decks.headings import Column
from voicecaller.decks.limits import DeckError
from voicecaller.decks.markers import is_marker, without_markers
from voicecaller.decks.names import quoted
from voicecaller.decks.rows import Cell, Row
from voicecaller.decks.separated import BRACKETS, COLON, DASH, JOINERS, QUOTES
from voicecaller.rules.deck import MIN_TOKENS

_ADD_HEADER = "add a first row naming the columns (name, tagline, say, aliases)."
# A tick, a price or a count: what a checklist has beside its names.
_CHECK = re.compile(r"true|false|yes|no|[xynv]|[\W\d]+p?|x ?\d+", re.IGNORECASE)
_COUNTER = re.compile(r"\w+ #?\d+")  # "Token 1"
_LABEL_REPEATS = 3  # A column whose values come this often on average holds categories.
# How many times longer one column must be than another to be taken for its taglines.
_TAGLINE_RATIO = 1.5


def entries(rows: list[Row], separator: str | None, warnings: list[str]) -> list[Entry]:
    rows = outline.without_headings(asides.without_header(rows, warnings), warnings)
    if paired := outline.paired(rows, separator, warnings):
        return paired
    if len(rows) >= MIN_TOKENS:
        rows = [_unbulleted(row) for row in _dropping(rows, numbering_in(rows))]
        rows = _ignoring(rows, _labels_in(rows), warnings)
    if all(len(row.cells) == 1 for row in rows):
        return _each_cell(rows)
    if _is_list(rows, separator, warnings):
        return _each_cell(_as_typed_list(rows, warnings) if separator else rows)
    first = min(at for row in rows for at in row.cells)
    if separator:
        rows = [rejoined(r, first + 1, separator) if typed_on(r, first + 1) else r for r in rows]
    name_at, tagline_at = (0, 1) if separator in (BRACKETS, QUOTES) else _two_columns(rows)
    if all(_COUNTER.fullmatch(row.text(tagline_at)) for row in rows):
        return _each_cell(_ignoring(rows, {tagline_at}, warnings))
    columns = {name_at: Column.NAME, tagline_at: Column.TAGLINE}
    split = [row for row in rows if len(row.cells) > 1]
    if separator in (",", ";", DASH, COLON) and len(split) < len(rows) / 2:
        for row in split:
            _check_odd_split(row, name_at, tagline_at, separator, warnings)
    return [Entry(row.line, {columns[at]: c for at, c in row.cells.items()}) for row in rows]


def _dropping(rows: list[Row], columns: set[int]) -> list[Row]:
    kept = ({at: cell for at, cell in row.cells.items() if at not in columns} for row in rows)
    return [replace(row, cells=cells) for row, cells in zip(rows, kept, strict=True) if cells]


def _ignoring(rows: list[Row], columns: set[int], warnings: list[str]) -> list[Row]:
    for at in sorted(columns):
        row = next(row for row in rows if at in row.cells)
        warnings.append(
            f"Line {row.line}: the column with {quoted(row.text(at))} is ignored. "
            f"If it is wanted, {_ADD_HEADER}"
        )
    return _dropping(rows, columns)


def _unbulleted(row: Row) -> Row:
    """Bullets at several indents do not make one column."""
    bullet, *rest = row.cells.values()
    is_bullet = rest and is_marker(bullet.text) and not bullet.text.isdigit()
    return replace(row, cells=dict(enumerate(rest))) if is_bullet else row


def _labels_in(rows: list[Row]) -> set[int]:
    """Columns of ticks or of a few repeated values, unless a row has nothing else."""
    columns = {at for row in rows for at in row.cells}
    labels = set()
    for at in columns:
        texts = [row.text(at) for row in rows if at in row.cells]
        if all(map(_CHECK.fullmatch, texts)) or len(set(texts)) * _LABEL_REPEATS <= len(texts):
            labels.add(at)
    return labels if all(row.cells.keys() - labels for row in rows) else set()


def _each_cell(rows: list[Row]) -> list[Entry]:
    return [Entry(row.line, {Column.NAME: cell}) for row in rows for cell in row.cells.values()]


def _is_list(rows: list[Row], separator: str | None, warnings: list[str]) -> bool:
    """Whether every cell is a token, as in "Oxo, Twix, Lego" or a grid."""
    if separator in JOINERS:
        return False
    later = [text for row in rows for text in row.texts[1:]]
    is_short = len(rows) < MIN_TOKENS
    firsts = [row.texts[0] for row in rows if len(row.cells) > 1]
    all_brands = min(_brands(firsts), _brands(later)) > 0.5
    if len(rows) == 1 or (all_brands and (is_short or len(later) > 1)):
        return True
    if not is_short or len(rows) + len(later) < MIN_TOKENS:
        return False
    wordy = any(len(text.split()) > LONGEST_NAME for text in later)
    if wordy or max(len(row.cells) for row in rows) <= FIELDS:
        row = next(row for row in rows if len(row.cells) > 1)
        raise DeckError(
            f"line {row.line}: {quoted(row.texts[1])} may be a token or a tagline, and "
            f"{len(rows)} rows are too few for a deck; put one token on each line."
        )
    warnings.append("The lines hold several entries each, and every one was read as a token.")
    return True


def _as_typed_list(rows: list[Row], warnings: list[str]) -> list[Row]:
    """Without the sentence round it: "We have: Oxo, Twix and Lego." """
    if any(row.ends_in_separator for row in rows[:-1]):
        for row, below in pairwise(rows):
            if not row.ends_in_separator:
                both = quoted(f"{row.texts[-1]} {below.texts[0]}")
                raise DeckError(
                    f"line {row.line}: {both} may be one token or two; put one token on each line."
                )
    rows = list(rows)
    start, end = dict(rows[0].cells), min(rows[0].cells)
    label, _, name = start[end].text.partition(": ")
    if name and not start[end].is_quoted and not is_marker(label):
        warnings.append(f"Line {rows[0].line}: {quoted(label)} was taken as a title.")
        rows[0] = replace(rows[0], cells={**start, end: Cell(name)})
    cells, at = dict(rows[-1].cells), max(rows[-1].cells)
    if not cells[at].is_quoted and not cells[at].fault:
        last = re.sub(r"^and |(?<=\w\w)\.$", "", cells[at].text)
        one, _, other = last.partition(" and ")
        if other and not is_brand(last):
            if not (is_brand(one) and is_brand(other)):
                raise DeckError(
                    f"line {rows[-1].line}: {quoted(last)} may be one token or two; put a comma "
                    "between two, or double quotes round one."
                )
            cells[at + 1], last = Cell(other), one
        rows[-1] = replace(rows[-1], cells={**cells, at: Cell(last)})
    return rows


def _two_columns(rows: list[Row]) -> tuple[int, int]:
    """Which column has the names, and which the taglines."""
    filled = Counter(at for row in rows for at in row.cells)
    if len(filled) > 2:
        row = next(row for row in rows if row.cells.keys() - dict(filled.most_common(2)).keys())
        raise DeckError(f"line {row.line}: it is not clear what a third column is; {_ADD_HEADER}")
    left, right = sorted(filled)
    texts = {at: [row.text(at) for row in rows if at in row.cells] for at in filled}
    length = {at: fmean(map(len, texts[at])) for at in filled}
    for name, tagline in ((left, right), (right, left)):
        if (
            filled[name] > filled[tagline] + 1
            or _brands(texts[name]) > _brands(texts[tagline]) + 0.5
        ):
            return name, tagline
    for name, tagline in ((left, right), (right, left)):
        if length[tagline] > length[name] * _TAGLINE_RATIO:
            return name, tagline
    row = next(row for row in rows if len(row.cells) > 1)
    both = " or ".join(map(quoted, row.texts))
    raise DeckError(f"line {row.line}: the name may be {both}, or both; {_ADD_HEADER}")


def _check_odd_split(
    row: Row, name_at: int, tagline_at: int, separator: str, warnings: list[str]
) -> None:
    """In a list that is mostly bare names, punctuation may belong to one or divide two."""
    name, tagline = row.text(name_at), row.text(tagline_at)
    if row.cells[tagline_at].is_quoted or (is_brand(name) and not is_brand(tagline)):
        return
    is_typed = row.cells[max(row.cells)].raw[0] == " "
    if is_brand(tagline) or (separator == "," and is_typed):
        whole = quoted(separator.join(cell.raw for cell in row.cells.values()).strip())
        raise DeckError(
            f"line {row.line}: {whole} may be one token, two, or one with a tagline; put double "
            "quotes round a whole name or a tagline, and each token on its own line."
        )
    warnings.append(
        f"Line {row.line}: {quoted(name)} was read as a name and {quoted(tagline)} as its "
        "tagline. If it is all one name, put double quotes round it."
    )


def _brands(texts: Iterable[str]) -> float:
    """The share that are in the catalogue."""
    return fmean(map(is_brand, without_markers(list(texts))))
