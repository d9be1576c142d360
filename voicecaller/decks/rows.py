"""What text files and workbooks are both read into."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from voicecaller.decks.limits import DeckError
from voicecaller.decks.names import quoted
from voicecaller.rules.deck import MAX_FIELD

# Soft hyphens, zero-width spaces, direction marks and the like, but not the two joiners, which
# some scripts need.
_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]")
_UNSPEAKABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# UTF-8 that a spreadsheet opened as Windows-1252 and saved again: "NescafÃ©".
_MISDECODED = re.compile("[ÃÂ][^\x00-\x7f]|â[€„][^\x00-\x7f]")


@dataclass(frozen=True)
class Cell:
    raw: str
    is_quoted: bool = False
    fault: str | None = None
    """Why it cannot be used. That matters only if its column is."""
    text: str = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", tidy(self.raw))


@dataclass(frozen=True)
class Row:
    line: int
    cells: Mapping[int, Cell]
    """By column, without the empty ones."""
    after_gap: bool = False
    ends_in_separator: bool = False

    @property
    def texts(self) -> list[str]:
        return [cell.text for cell in self.cells.values()]

    def text(self, column: int) -> str:
        return self.cells[column].text if column in self.cells else ""


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    """Without the blank ones."""
    separator: str | None = None
    """What divided the cells of a text file."""


def tidy(raw: str) -> str:
    """Text with single spaces and nothing invisible."""
    text = _INVISIBLE.sub("", raw)
    if len(text) > 100 * MAX_FIELD:  # Bound to be refused, and normalising it may take minutes.
        return " ".join(text.split())[: 2 * MAX_FIELD]
    text = _MISDECODED.sub(_redecoded, text)
    return unicodedata.normalize("NFC", " ".join(text.split()))


def check_field(text: str, where: str) -> None:
    if len(text) > MAX_FIELD:
        raise DeckError(f"{where}: {quoted(text)} is over {MAX_FIELD} characters; shorten it.")
    if found := _UNSPEAKABLE.search(text):
        code = f"U+{ord(found[0]):04X}"
        raise DeckError(f"{where}: {quoted(text)} has a control character ({code}); retype it.")
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise DeckError(f"{where}: {quoted(text)} has lost a letter in some save; retype it.")


def _redecoded(found: re.Match[str]) -> str:
    with suppress(ValueError):
        # Windows passes its five unassigned bytes through as control characters.
        codes = (ord(c) if ord(c) < 0x100 else c.encode("cp1252")[0] for c in found[0])
        return _INVISIBLE.sub("", bytes(codes).decode())
    return found[0]
