"""A table's column of sound files, and the column that says where each starts."""

from collections.abc import Mapping
from dataclasses import replace

from voicecaller.decks.entry import Cue
from voicecaller.decks.headings import ColumnRole, heading
from voicecaller.decks.names import loosely
from voicecaller.decks.rows import Row, most
from voicecaller.decks.sounds.files import is_sound_file

_STARTS = ("start", "starts", "startat", "starttime", "startseconds", "from", "offset")


def taken_out(
    rows: list[Row], headings: Mapping[int, str]
) -> tuple[dict[int, Cue], list[Row], Mapping[int, str]]:
    """Each line's sound, and the rows and headings without those columns."""
    columns = sorted({at for row in rows for at in row.cells})
    files = next((at for at in columns if _holds_files(at, rows, headings)), None)
    if files is None:
        return {}, rows, headings
    starts = next((at for at, text in headings.items() if loosely(text) in _STARTS), -1)
    if _heads_sounds(rows[0].cells.get(files, "")):
        rows = rows[1:]  # Over a lone column, it was not seen to be a header.
    cues = {
        row.line: Cue(row.cells[files], row.cells.get(starts, ""))
        for row in rows
        if any(map(str.isalnum, row.cells.get(files, "")))
    }

    def others(cells: Mapping[int, str]) -> dict[int, str]:
        return {at: text for at, text in cells.items() if at not in (files, starts)}

    rest = [replace(row, cells=cells) for row in rows if (cells := others(row.cells))]
    return cues, rest, others(headings)


def _holds_files(at: int, rows: list[Row], headings: Mapping[int, str]) -> bool:
    """A heading is not enough: under "Sound" there may be "Moo"."""
    are_files = [is_sound_file(row.cells[at]) for row in rows if at in row.cells]
    return most(are_files, 0 if _heads_sounds(headings.get(at, "")) else 0.5)


def _heads_sounds(text: str) -> bool:
    found = heading(text)
    return found is not None and found[0] is ColumnRole.SOUND
