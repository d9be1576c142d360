"""What people call a deck's columns."""

import re
from collections.abc import Mapping
from enum import StrEnum, auto

from voicecaller.decks.names import loosely
from voicecaller.decks.rows import Cell
from voicecaller.rules.deck import MAX_FIELD

# Rows. A header may follow a title, a date and a few notes.
HEADER_DEPTH = 12


class Column(StrEnum):
    NAME = auto()
    TAGLINE = auto()
    SAY = auto()
    ALIASES = auto()
    NUMBER = auto()


_WORDINGS = {
    Column.NAME: "name, brand, token, logo, word, item, product, company, brand name, token name, "
    "logo name, product name, name of brand",
    Column.TAGLINE: "tagline, slogan, strapline, catchphrase, jingle, motto, clue, call, phrase, "
    "description, sentence, definition",
    Column.SAY: "say, say as, say it, say it as, say it like, said, how to say, how to say it, "
    "pronunciation, pronounciation, pronounce, pronounced, pronounce as, sounds like, spoken, "
    "spoken as, phonetic, respelling",
    Column.ALIASES: "alias, aliases, other name, other names for it, aka, also known as, "
    "also called, alternative, alternative name, alternate name, nickname, synonym",
    Column.NUMBER: "no, nr, num, number, id, index, row, token number, token no",
}
_COLUMNS = {
    loosely(wording) + plural: column
    for column, wordings in _WORDINGS.items()
    for wording in wordings.split(",")
    for plural in ("", "s")
}
_REMARK = re.compile(r"\(.*\)")  # "Tagline (optional)"


def heading(text: str) -> Column | None:
    if text == "#":
        return Column.NUMBER
    wording = _REMARK.sub("", text[:MAX_FIELD])
    found = {_COLUMNS.get(loosely(part)) for part in wording.split("/")}  # "Brand/logo"
    return found.pop() if len(found) == 1 else None


def headings(cells: Mapping[int, Cell]) -> dict[int, Column]:
    return {at: column for at, cell in cells.items() if (column := heading(cell.text))}
