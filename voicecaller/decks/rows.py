"""What every kind of file is read into."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from voicecaller.rules.deck import MAX_FIELD

# Soft hyphens, zero-width spaces, direction marks and the like, but not the two joiners, which
# some scripts need.
_INVISIBLE = re.compile("[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]")
KEPT_LENGTH = 5 * MAX_FIELD
"""Longer text is bound to be refused, so no time is spent on the rest of it."""


@dataclass(frozen=True)
class Row:
    line: int
    cells: Mapping[int, str]
    """By column from 0, without the empty ones."""
    whole: str
    """The row before it was split, without its marker."""
    marker: str = ""
    """Its bullet or number."""
    indent: int = 0
    after_gap: bool = False
    is_quoted: bool = False
    is_underlined: bool = False

    @property
    def texts(self) -> list[str]:
        return list(self.cells.values())

    @property
    def was_split(self) -> bool:
        """At punctuation, and not between a workbook's cells or at tabs."""
        return len(self.cells) > 1 and self.whole != " ".join(self.texts)


def filled(texts: Iterable[str]) -> dict[int, str]:
    return {at: cell for at, text in enumerate(texts) if text and (cell := tidy(text))}


def tidy(raw: str) -> str:
    """Text with single spaces and nothing invisible."""
    words = _INVISIBLE.sub("", raw.strip()[:KEPT_LENGTH]).split()
    return unicodedata.normalize("NFC", " ".join(words))


def most(outcomes: Iterable[object], share: float = 0.5) -> bool:
    """Whether more than that share are true."""
    listed = list(outcomes)
    return sum(map(bool, listed)) > share * len(listed)


def rows_of(lines: Mapping[int, list[str]], is_quoted: bool = False) -> list[Row]:
    """From cells by line, for a format that says where its cells end."""
    found = {line: cells for line, texts in lines.items() if (cells := filled(texts))}
    return [
        Row(
            line,
            cells,
            " ".join(cells.values()),
            after_gap=line - 1 not in found,
            is_quoted=is_quoted,
        )
        for line, cells in found.items()
    ]
