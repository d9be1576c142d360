"""Find a sheet's header, if it has one, and read the sheet accordingly."""

from voicecaller.decks import asides, headed, outline, unheaded
from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.entries import FIELDS, Entry
from voicecaller.decks.headings import HEADER_DEPTH, heading, headings
from voicecaller.decks.rows import Row, Sheet
from voicecaller.rules.deck import MIN_TOKENS


def entries(sheet: Sheet, warnings: list[str]) -> list[Entry]:
    rows = _upright(sheet.rows)
    at = _header_index(rows)
    if at is None:
        return unheaded.entries(rows, sheet.separator, warnings)
    body = asides.below_header(rows[at + 1 :], rows[at], warnings)
    body = outline.without_headings(body, warnings)
    return headed.entries(rows[at], body, sheet.separator, warnings)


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
            is_table = len(rows) > MIN_TOKENS or len(row.cells) <= FIELDS
            if is_top and is_table and headings(row.cells) and not any(map(is_brand, row.texts)):
                return at
            break
    return None
