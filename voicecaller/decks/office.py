"""Workbooks and Word files.

They are read in a child process with little memory, because a tiny file can make its library ask
for gigabytes, and calamine aborts the process when it cannot have them.
"""

import datetime
import io
import json
import os
import re
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from voicecaller.decks.limits import MAX_BYTES, MAX_MEGABYTES, DeckError, check_size

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_MEMORY = 350 * 1024 * 1024
_SECONDS = 20
_MOST_SQUARES = 1_200_000  # Filled or not. This allows a stray cell in Excel's last row.
_FILLED_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,12})"[^<>]*(?<!/)><(?!/c)')
_WITHOUT_VALUE = re.compile(
    rb'<c r="(\w+)"(?:[^<>]* t="e"|(?![^<>]*t="str")[^<>]*><f[^<]*</f>(?:<v ?/>|<v></v>)?</c>)'
)
_WORD_PIECE = re.compile(rb"<w:(?:p|r|tc|tab|br)[ />]")
_SPREAD = "its cells are spread too widely, or are too large"
_DAMAGED = "it is damaged, locked, or is not xlsx, xls, ods or docx"
_REMEDY = "copy the list to a new file."


def read_safely(data: bytes) -> dict[str, Any]:
    """A document's "text" or a workbook's "sheets", and "warnings"."""
    try:
        child = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            input=data,
            capture_output=True,
            timeout=_SECONDS,
            check=True,
        )
    except (subprocess.CalledProcessError, subprocess.TimeoutExpired) as error:
        is_too_big = re.search(b"memory allocation|MemoryError", error.stderr or b"")
        raise DeckError(f"{_SPREAD if is_too_big else _DAMAGED}; {_REMEDY}") from error
    found: dict[str, Any] = json.loads(child.stdout)
    if "refusal" in found:
        raise DeckError(found["refusal"])
    return found


def _read(data: bytes) -> dict[str, Any]:
    parts = _unpacked(data) if data.startswith(b"PK") else {}
    if "word/document.xml" in parts:
        # Each piece takes python-docx as long as two cells.
        check_size(cells=2 * sum(len(_WORD_PIECE.findall(xml)) for xml in parts.values()))
        from voicecaller.decks import word

        text, unread = word.read(data)
        check_size(characters=len(text))
        return {"text": text, "warnings": unread}
    for xml in parts.values():
        _check_extent(xml)
    warnings = [
        f"Cell {place.decode()} is an error or a formula with no value, and was read as empty."
        for xml in parts.values()
        for place in _WITHOUT_VALUE.findall(xml)
    ]
    return {"sheets": dict(_sheets(data)), "warnings": warnings}


def _unpacked(data: bytes) -> dict[str, bytes]:
    """The archive's parts, measured as they come: the sizes that it declares may be untrue."""
    parts, room = {}, MAX_BYTES
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for name in archive.namelist():
            with archive.open(name) as stream:
                parts[name] = stream.read(room + 1)
            if (room := room - len(parts[name])) < 0:
                raise DeckError(f"it unpacks to over {MAX_MEGABYTES} MB; keep only the list.")
    return parts


def _check_extent(xml: bytes) -> None:
    """calamine allocates every square up to an xlsx sheet's farthest filled cell."""
    if places := _FILLED_CELL.findall(xml):
        letters = max((column for column, _ in places), key=lambda column: (len(column), column))
        width = sum((letter - 64) * 26**n for n, letter in enumerate(reversed(letters)))
        height = max(int(row) for _, row in places)
        if width * height > _MOST_SQUARES:
            raise DeckError(f"{_SPREAD}, as far as {letters.decode()}{height}; {_REMEDY}")


def _sheets(data: bytes) -> Iterator[tuple[str, list[tuple[int, list[str]]]]]:
    """Each visible sheet's filled rows, with their numbers."""
    import python_calamine as calamine

    book = calamine.load_workbook(io.BytesIO(data))
    squares = cells = characters = 0
    for page in book.sheets_metadata:
        if page.visible != calamine.SheetVisibleEnum.Visible:
            continue
        sheet, rows = book.get_sheet_by_name(page.name), []
        squares += (sheet.total_height + 1) * (sheet.total_width + 1)
        if squares > _MOST_SQUARES:
            raise DeckError(f"{_SPREAD}; {_REMEDY}")
        for line, values in enumerate(sheet.to_python(skip_empty_area=False), 1):
            if count := len(values) - values.count(""):
                texts = list(map(_shown, values))
                cells, characters = cells + count, characters + sum(map(len, texts))
                check_size(cells=cells, characters=characters)
                rows.append((line, texts))
        yield page.name, rows


def _shown(value: object) -> str:
    if isinstance(value, datetime.date):
        return f"{value:%Y-%m-%d %H:%M:%S}"
    return f"{value:.15g}" if isinstance(value, float) else str(value)


if __name__ == "__main__":
    if sys.platform != "win32":  # Which has no such limits.
        import resource

        with suppress(ValueError):  # macOS does not allow it.
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY, _MEMORY))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    try:
        print(json.dumps(_read(sys.stdin.buffer.read())))
    except DeckError as error:
        print(json.dumps({"refusal": str(error)}))
