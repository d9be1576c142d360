"""The cells that make one token, and what tables with and without a header both need."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from voicecaller.decks.headings import Column
from voicecaller.decks.markers import is_marker
from voicecaller.decks.rows import Cell, Row

FIELDS = 4
LONGEST_NAME = 5  # Words. The catalogue's longest has three.


@dataclass(frozen=True)
class Entry:
    line: int
    cells: Mapping[Column, Cell]
    is_headed: bool = False
    is_literal: bool = False
    """Its name is quoted under a header, so nothing in it is a bullet or a number."""


def numbering_in(rows: list[Row]) -> set[int]:
    """Columns of numbers or bullets, unless there is nothing else."""
    columns = {at for row in rows for at in row.cells}
    worded = {at for row in rows for at, cell in row.cells.items() if not is_marker(cell.text)}
    return columns - worded if worded else set()


def typed_on(row: Row, column: int) -> bool:
    """Whether the cells after a column are the rest of its sentence: "Round, red and ready"."""
    rest = [cell for at, cell in row.cells.items() if at > column]
    unbroken = all(column + n in row.cells for n in range(len(rest) + 1))
    return bool(rest) and unbroken and all(c.raw[0] == " " and not c.is_quoted for c in rest)


def rejoined(row: Row, column: int, separator: str) -> Row:
    whole = Cell(separator.join(cell.raw for at, cell in row.cells.items() if at >= column))
    before = {at: cell for at, cell in row.cells.items() if at < column}
    return replace(row, cells={**before, column: whole})
