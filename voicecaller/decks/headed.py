"""A table whose header says what its columns hold."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from voicecaller.decks.entries import Entry, numbering_in, rejoined, typed_on
from voicecaller.decks.headings import Column, headings
from voicecaller.decks.limits import DeckError
from voicecaller.decks.markers import is_marker
from voicecaller.decks.names import quoted
from voicecaller.decks.rows import Row
from voicecaller.decks.separated import SPACES


def entries(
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
            is_literal = bool(name and name.is_quoted)
            found.append(Entry(row.line, cells, is_headed=True, is_literal=is_literal))
    return found


def _named_columns(header: Row, rows: list[Row]) -> dict[int, Column]:
    columns = headings(header.cells)
    numbering = numbering_in(rows)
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
    if is_open_ended and min(strays) > last and typed_on(row, last):
        return rejoined(row, last, separator)
    raise DeckError(
        f"line {row.line}: {stray} is under no heading; remove it, or put double quotes round "
        f"text that contains {separator!r}."
    )
