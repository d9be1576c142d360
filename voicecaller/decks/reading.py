"""Read a deck from a file, as people type or save one."""

from dataclasses import dataclass
from pathlib import Path

from voicecaller.decks import layout, separated
from voicecaller.decks.decoding import decode
from voicecaller.decks.limits import MAX_BYTES, TOO_BIG, DeckError
from voicecaller.decks.names import loosely, printable, quoted
from voicecaller.decks.rows import Sheet, tidy
from voicecaller.decks.tokens import tokens
from voicecaller.errors import UserError
from voicecaller.rules.deck import MAX_FIELD, MIN_TOKENS, Deck, Token

_ZIP = b"PK\x03\x04"


@dataclass(frozen=True)
class Reading:
    deck: Deck
    warnings: tuple[str, ...]
    """Every judgement that might have been wrong."""


def read_file(file: Path) -> Reading:
    """The deck takes the file's name. Its content, not its extension, decides how it is read."""
    shown = printable(str(file))
    try:
        with file.open("rb") as stream:
            data = stream.read(MAX_BYTES + 1)
    except OSError as error:
        raise UserError(f"Cannot read {shown}: {error.strerror}. Check the path.") from error
    name = tidy(printable(file.stem).replace("_", " "))[:MAX_FIELD]
    try:
        return read_bytes(data, name if loosely(name) else "my deck")
    except DeckError as error:
        raise UserError(f"{shown}: {error}") from error


def read_bytes(data: bytes, name: str) -> Reading:
    if len(data) > MAX_BYTES:
        raise DeckError(TOO_BIG)
    warnings: list[str] = []
    if data.startswith(_ZIP):
        found = _from_workbook(data, warnings)
    else:
        found = _from_sheet(separated.split(decode(data, warnings)), warnings)
    return Reading(Deck(name, found), tuple(warnings))


def _from_sheet(sheet: Sheet, warnings: list[str]) -> tuple[Token, ...]:
    return tokens(layout.entries(sheet, warnings), warnings)


def _from_workbook(data: bytes, warnings: list[str]) -> tuple[Token, ...]:
    from voicecaller.decks import workbook  # openpyxl is slow to load.

    sheets = workbook.sheets(data)
    sizes = {title: sum(len(row.cells) for row in sheet.rows) for title, sheet in sheets.items()}
    big_enough = [title for title, cells in sizes.items() if cells >= MIN_TOKENS]
    if len(big_enough) > 1:
        both = " and ".join(map(quoted, big_enough[:2]))
        raise DeckError(f"the sheets {both} could each be the deck; hide all but one.")
    if not sheets:
        return _from_sheet(Sheet([]), warnings)
    title = max(sizes, key=sizes.__getitem__)
    if len(sheets) > 1:
        warnings.append(f"Only the sheet {quoted(title)} was read.")
    return _from_sheet(sheets[title], warnings)
