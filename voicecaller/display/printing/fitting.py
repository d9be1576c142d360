"""Fitting text into a space without going below large print. Lengths are in points."""

import re
from dataclasses import dataclass

from voicecaller.display.printing.font import width

SMALLEST_TYPE = 18
LEADING = 1.15
"""The distance from one line to the next, as a share of the type size."""

_PIECES = re.compile(r" ?(?:[^ /-]+[/-]*|[/-]+)")
"""What stays together on a line: a word, or its part up to a hyphen or a stroke."""
_FEWEST_LETTERS_CARRIED = 3


@dataclass(frozen=True)
class Block:
    lines: tuple[str, ...]
    size: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING


@dataclass(frozen=True)
class Space:
    width: float
    height: float

    def fit(self, text: str, largest: int) -> Block | None:
        """The largest type that holds the text. Words are split only at the smallest size."""
        for size in range(largest, SMALLEST_TYPE - 1, -1):
            is_whole = all(width(p.strip(), size) <= self.width for p in _PIECES.findall(text))
            if is_whole or size == SMALLEST_TYPE:
                block = Block(wrap(text, size, self.width), size)
                if block.height <= self.height:
                    return block
        return None

    def shorten(self, text: str, mark: str = "") -> Block:
        """As much of the text as fits, then an ellipsis and the mark."""
        rows = int(self.height // (SMALLEST_TYPE * LEADING))
        *lines, last = wrap(text, SMALLEST_TYPE, self.width)[:rows]
        ending = f"… {mark}".strip()
        while width(last + ending, SMALLEST_TYPE) > self.width:
            last = last[:-1]
        return Block((*lines, last.rstrip() + ending), SMALLEST_TYPE)


def wrap(text: str, size: float, room: float) -> tuple[str, ...]:
    lines: list[str] = []
    for piece in _PIECES.findall(text):
        if lines and width(lines[-1] + piece, size) <= room:
            lines[-1] += piece
        else:
            lines += _split(piece.strip(), size, room)
    return tuple(lines)


def _split(word: str, size: float, room: float) -> list[str]:
    parts = []
    while width(word, size) > room:
        end = 1
        while end < len(word) - _FEWEST_LETTERS_CARRIED and (
            width(f"{word[: end + 1]}-", size) <= room
        ):
            end += 1
        parts.append(f"{word[:end]}-")
        word = word[end:]
    return [*parts, word]
