"""An xlsx workbook to rows."""

import datetime
import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from voicecaller.decks.decoding import SAVE_AS
from voicecaller.decks.limits import MAX_BYTES, MAX_CELLS, MAX_MEGABYTES, TOO_MANY, DeckError
from voicecaller.decks.rows import Cell, Row, Sheet

# A few bytes can place a cell far away, and openpyxl then walks over every square on the way.
# This many take it about a second, and allow a stray format in Excel's last row.
_MOST_SQUARES = 1_200_000
_MOST_PARTS = 1000
_AS_TEXT = "format the cell as text and retype it."


def sheets(data: bytes) -> dict[str, Sheet]:
    """Each visible sheet that has anything on it, by title."""
    try:
        package = _unpacked(data)
        with warnings.catch_warnings(action="ignore"):  # Of styles and such, which we do not read.
            # Only with the formulas can one that was never calculated be told from a blank.
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(package), read_only=True, data_only=data_only)
                for data_only in (True, False)
            )
            budget = _Budget()
            found = {
                page.title: Sheet(list(_rows(page, twin, budget)))
                for page, twin in zip(values.worksheets, formulas.worksheets, strict=True)
                if page.sheet_state == "visible"
            }
    except DeckError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise DeckError(f"it is damaged, or is not an Excel workbook; {SAVE_AS}") from error
    return {title: sheet for title, sheet in found.items() if sheet.rows}


class _Budget:
    """Shared by all of a workbook's sheets."""

    def __init__(self) -> None:
        self._squares = self._cells = 0

    def spend(self, squares: int, cells: int) -> None:
        self._squares += squares
        self._cells += cells
        if self._cells > MAX_CELLS:
            raise DeckError(TOO_MANY)
        if self._squares > _MOST_SQUARES:
            raise DeckError("its cells are spread too widely; copy the list to a new workbook.")


def _unpacked(data: bytes) -> bytes:
    """The same archive uncompressed, measured as it comes: its own sizes may be untrue."""
    plain, room = io.BytesIO(), MAX_BYTES
    with zipfile.ZipFile(io.BytesIO(data)) as packed, zipfile.ZipFile(plain, "w") as copy:
        parts = {part.filename: part for part in packed.infolist()}
        if len(parts) > _MOST_PARTS:
            raise ValueError("too many parts")
        for name, part in parts.items():
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("a compression that xlsx does not allow")
            with packed.open(part) as stream:
                content = stream.read(room + 1)
            room -= len(content)
            if room < 0:
                raise DeckError(f"it unpacks to over {MAX_MEGABYTES} MB; keep only the list.")
            if b"<!ENTITY" in content.replace(b"\0", b""):
                raise ValueError("XML entities, which can multiply the size")
            copy.writestr(name, content)
    return plain.getvalue()


def _rows(values: Any, formulas: Any, budget: _Budget) -> Iterator[Row]:
    for page in (values, formulas):
        page.reset_dimensions()  # Some programs record them wrongly.
    last = 0
    both = zip(values.values, formulas.values, strict=True)
    for line, (row, written) in enumerate(both, 1):
        found = {at: _cell(row[at]) for at, source in enumerate(written) if source is not None}
        budget.spend(max(1, len(row)), len(found))
        if cells := {at: cell for at, cell in found.items() if cell.text}:
            yield Row(line, cells, after_gap=line > last + 1)
            last = line


def _cell(value: object) -> Cell:
    if value is None:
        return Cell("=", fault="is a formula with no value; open and save the workbook.")
    if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
        return Cell(str(value), fault=f"has been turned into a date or time; {_AS_TEXT}")
    if isinstance(value, float):
        return Cell(f"{value:.15g}")
    return Cell(unescape(str(value)))
