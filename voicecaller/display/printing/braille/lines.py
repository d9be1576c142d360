"""Laying cells, already translated, in lines and pages."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest

WIDTH = 40
HEIGHT = 25
INDENT = "  "

Lines = list[str]

_CONTINUED = '"'
"""Dot 5, which says that a word goes on in the next line."""
_PREFIX = '[#@^_".;,]'
_SIGN = re.compile(rf"(?:,*[@^]+.)?{_PREFIX}*.")
"""Cells that mean nothing apart: prefixes and their root, with any accent before them."""
_BY_DOTS = r""" A1B'K2L@CIF/MSP"E3H9O6R^DJG>NTQ,*5<-U8V.%[$+X!&;:4\0Z7(_?W]#Y)="""
"""Braille ASCII, in the order of Unicode's braille patterns."""
_DOTS = str.maketrans(_BY_DOTS, "".join(map(chr, range(0x2800, 0x2840))), "\r")


def as_dots(brf: str) -> str:
    """For the eye, or a braille display."""
    return brf.translate(_DOTS)


def wrap(cells: str, width: int = WIDTH, first: str = "", rest: str = INDENT) -> Lines:
    """Break at spaces. Only a word that is longer than a line is divided."""
    room = width - max(len(first), len(rest))
    lines: Lines = []
    for word in cells.split():
        if lines and len(lines[-1]) + 1 + len(word) <= width:
            lines[-1] += f" {word}"
        else:
            for part in _divided(word, room):
                lines.append((rest if lines else first) + part)
    return lines


def run_on(items: Iterable[str]) -> Lines:
    """Several to a line, two cells apart. Only the first line starts at the margin."""
    lines: Lines = []
    for item in items:
        first = INDENT if lines else ""
        if lines and len(lines[-1] + INDENT + item) <= WIDTH:
            lines[-1] += INDENT + item
        else:
            lines += wrap(item, first=first, rest=INDENT * 2)
    return lines


def side_by_side(blocks: Sequence[Lines], pitch: int) -> Lines:
    """Each block starts `pitch` cells after the one before."""
    rows = zip_longest(*blocks, fillvalue="")
    return ["".join(part.ljust(pitch) for part in row).rstrip() for row in rows]


def joined(blocks: Iterable[Lines]) -> Lines:
    return [line for block in blocks for line in block]


def spaced(blocks: Iterable[Lines]) -> Lines:
    """With an empty line between each and the next."""
    return joined(["", *block] for block in blocks)[1:]


def paged(
    heading: Lines, later_heading: Lines, blocks: Iterable[Lines], gap: int = 0
) -> list[Lines]:
    """Pages that each have a heading. Only a block that is longer than a page is split."""
    room = HEIGHT - len(later_heading) - gap
    pages = [heading[:HEIGHT]]
    for block in (heading[HEIGHT:], *blocks):
        for at in range(0, len(block), room):
            part = [""] * gap + block[at : at + room]
            if len(pages[-1]) + len(part) > HEIGHT:
                pages.append(list(later_heading))
            pages[-1] += part
    return pages


def _divided(word: str, room: int) -> list[str]:
    if len(word) <= room:
        return [word]
    parts = [""]
    for sign in _SIGN.findall(word):
        if len(parts[-1] + sign + _CONTINUED) > room:
            parts[-1] += _CONTINUED
            parts.append("")
        parts[-1] += sign
    return parts
