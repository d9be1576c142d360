"""Work out which rows of a sheet are tokens, and which columns hold what."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise
from statistics import fmean

from voicecaller.decks import asides
from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.headings import HEADER_DEPTH, Column, heading, headings
from voicecaller.decks.limits import DeckError
from voicecaller.decks.markers import is_marker, without_markers
from voicecaller.decks.names import quoted
from voicecaller.decks.rows import Cell, Row, Sheet
from voicecaller.decks.separated import COLON, DASH, SPACES
from voicecaller.rules.deck import MIN_TOKENS

_ADD_HEADER = "add a first row naming the columns (name, tagline, say, aliases)."
_FIELDS = 4
_LONGEST_NAME = 5  # Words. The catalogue's longest has three.
# How many times longer one column must be than another to be taken for its taglines.
_TAGLINE_RATIO = 1.5


@dataclass(frozen=True)
class Entry:
    line: int
    cells: Mapping[Column, Cell]
    is_literal: bool = False
    """Its name is quoted under a header, so nothing in it is a bullet or a number."""


def entries(sheet: Sheet, warnings: list[str]) -> list[Entry]:
    rows = _upright(sheet.rows)
    at = _header_index(rows)
    if at is None:
        return _without_header(rows, sheet.separator, warnings)
    body = asides.below_header(rows[at + 1 :], rows[at], warnings)
    return _with_header(rows[at], body, sheet.separator, warnings)


def _upright(rows: list[Row]) -> list[Row]:
    """A table whose headings run down its side, turned to have them along the top."""
    sideways = [row for row in rows if len(row.cells) > 1]
    sides = [heading(row.texts[0]) for row in sideways]
    if not (len(sides) > 1 and all(sides) and len(set(sides)) == len(sides)):
        return rows
    columns = sorted({at for row in sideways for at in row.cells})
    if len(columns) <= MIN_TOKENS:
        return rows
    return [
        Row(sideways[0].line, {n: r.cells[at] for n, r in enumerate(sideways) if at in r.cells})
        for at in columns
    ]


def _header_index(rows: list[Row]) -> int | None:
    """Two known headings make a header. One will do at the top of a table."""
    top = rows[:HEADER_DEPTH]
    for at, row in enumerate(top):
        known = len(set(headings(row.cells).values()))
        if known > 1 and (len(rows) > MIN_TOKENS or 2 * known >= len(row.cells)):
            return at
    for at, row in enumerate(top):
        if len(row.cells) > 1:
            is_top = all(map(asides.is_title, top[:at])) or row.after_gap
            is_table = len(rows) > MIN_TOKENS or len(row.cells) <= _FIELDS
            if is_top and is_table and headings(row.cells) and not any(map(is_brand, row.texts)):
                return at
            break
    return None


def _with_header(
    header: Row, rows: list[Row], separator: str | None, warnings: list[str]
) -> list[Entry]:
    columns = _named_columns(header, rows)
    for at, cell in header.cells.items():
        texts = [row.text(at) for row in rows if at in row.cells]
        if at not in columns and not all(map(is_marker, texts)):
            warnings.append(f"The column {quoted(cell.text)} is not one a deck has; it is ignored.")
    found = []
    for row in rows:
        row = _fitted(row, header, columns, separator, warnings)
        cells = {columns[at]: cell for at, cell in row.cells.items() if at in columns}
        cells.pop(Column.NUMBER, None)
        if cells or not all(map(is_marker, row.texts)):
            name = cells.get(Column.NAME)
            found.append(Entry(row.line, cells, is_literal=bool(name and name.is_quoted)))
    return found


def _named_columns(header: Row, rows: list[Row]) -> dict[int, Column]:
    columns = headings(header.cells)
    numbering = _numbering(rows)
    for kind, count in Counter(columns.values()).items():
        rivals = [at for at, column in columns.items() if column is kind]
        if count > 1 and kind is not Column.NUMBER:
            columns |= dict.fromkeys(numbering & {*rivals}, Column.NUMBER)  # "Token, Brand"
            if len(rivals := [at for at in rivals if at not in numbering]) > 1:
                both = " and ".join(quoted(header.text(at)) for at in rivals[:2])
                raise DeckError(
                    f"line {header.line}: {both} both head the {kind} column; keep one."
                )
    if Column.NAME not in columns.values():
        spare = {at for row in rows for at in row.cells} - columns.keys() - numbering
        spare = spare & header.cells.keys() or spare
        if len(spare) != 1:
            raise DeckError(f'line {header.line}: no column is headed "name"; head one so.')
        columns[spare.pop()] = Column.NAME
    return columns


def _fitted(
    row: Row, header: Row, columns: Mapping[int, Column], separator: str | None, warnings: list[str]
) -> Row:
    """The row without cells that have no heading."""
    known = header.cells.keys() | columns.keys()
    strays = [at for at in row.cells if at not in known]
    if len(row.cells) == 1 and strays and separator in ("\t", SPACES):  # Merely indented.
        name_at = next(at for at, column in columns.items() if column is Column.NAME)
        return replace(row, cells={name_at: row.cells[strays[0]]})
    strays = [at for at in strays if not is_marker(row.text(at)) or at > max(known)]
    if not strays:
        return row
    stray, last = quoted(row.text(strays[0])), max(known)
    if separator is None:
        warnings.append(f"Line {row.line}: {stray} is under no heading; it is ignored.")
        return row
    is_open_ended = columns.get(last) in (Column.TAGLINE, Column.ALIASES) and last in row.cells
    if is_open_ended and min(strays) > last and _typed_on(row, last):
        return _rejoined(row, last, separator)
    raise DeckError(
        f"line {row.line}: {stray} is under no heading; remove it, or put double quotes round "
        f"text that contains {separator!r}."
    )


def _without_header(rows: list[Row], separator: str | None, warnings: list[str]) -> list[Entry]:
    rows = asides.without_header(rows, warnings)
    numbering = _numbering(rows) if len(rows) >= MIN_TOKENS else set()
    rows = [_dropping(row, numbering) for row in rows]
    rows = [row for row in rows if row.cells]
    if all(len(row.cells) == 1 for row in rows):
        return _each_cell(rows)
    if _is_list(rows, separator, warnings):
        return _each_cell(_as_typed_list(rows, warnings) if separator else rows)
    first = min(at for row in rows for at in row.cells)
    if separator:
        rows = [_rejoined(r, first + 1, separator) if _typed_on(r, first + 1) else r for r in rows]
    name_at, tagline_at = _two_columns(rows)
    columns = {name_at: Column.NAME, tagline_at: Column.TAGLINE}
    split = [row for row in rows if len(row.cells) > 1]
    if separator in (",", ";", DASH, COLON) and len(split) < len(rows) / 2:
        for row in split:
            _check_odd_split(row, name_at, tagline_at, separator, warnings)
    return [Entry(row.line, {columns[at]: c for at, c in row.cells.items()}) for row in rows]


def _numbering(rows: list[Row]) -> set[int]:
    """Columns of numbers or bullets, unless there is nothing else."""
    columns = {at for row in rows for at in row.cells}
    worded = {at for row in rows for at, cell in row.cells.items() if not is_marker(cell.text)}
    return columns - worded if worded else set()


def _dropping(row: Row, columns: set[int]) -> Row:
    return replace(row, cells={at: cell for at, cell in row.cells.items() if at not in columns})


def _each_cell(rows: list[Row]) -> list[Entry]:
    return [Entry(row.line, {Column.NAME: cell}) for row in rows for cell in row.cells.values()]


def _is_list(rows: list[Row], separator: str | None, warnings: list[str]) -> bool:
    """Whether every cell is a token, as in "Oxo, Twix, Lego" or a grid."""
    if separator in (DASH, COLON):
        return False
    later = [text for row in rows for text in row.texts[1:]]
    is_short = len(rows) < MIN_TOKENS
    firsts = [row.texts[0] for row in rows if len(row.cells) > 1]
    all_brands = min(_brands(firsts), _brands(later)) > 0.5
    if len(rows) == 1 or (all_brands and (is_short or len(later) > 1)):
        return True
    if not is_short or len(rows) + len(later) < MIN_TOKENS:
        return False
    wordy = any(len(text.split()) > _LONGEST_NAME for text in later)
    if wordy or max(len(row.cells) for row in rows) <= _FIELDS:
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


def _typed_on(row: Row, column: int) -> bool:
    """Whether the cells after a column are the rest of its sentence: "Round, red and ready"."""
    rest = [cell for at, cell in row.cells.items() if at > column]
    unbroken = all(column + n in row.cells for n in range(len(rest) + 1))
    return bool(rest) and unbroken and all(c.raw[0] == " " and not c.is_quoted for c in rest)


def _rejoined(row: Row, column: int, separator: str) -> Row:
    whole = Cell(separator.join(cell.raw for at, cell in row.cells.items() if at >= column))
    before = {at: cell for at, cell in row.cells.items() if at < column}
    return replace(row, cells={**before, column: whole})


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
