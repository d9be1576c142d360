"""Bullets, numbering and wrapping, which are not part of a name."""

import re
from collections.abc import Sequence

_DASHES = "-\u2013—"
_TICKS = "✓✔✅✗✘❌"
_SECOND_LEVEL, _THIRD_LEVEL = "◦○", "▪■§\uf0a7"
# Word's own bullets are private characters.
_SYMBOLS = f"•·‣▫□●◆►▶→➢➤☐☑☒\uf0b7\uf0d8\uf0fc\uf076{_TICKS}{_SECOND_LEVEL}{_THIRD_LEVEL}"
_BULLET = rf"(?:[{_DASHES}*+>]|\[[ xX]?\]|[{_SYMBOLS}])"
_NUMBER = (
    r"(?:\(\d{1,3}\)|\[\d{1,3}\]|(?:\#|No\. ?)\d{1,3}[.:]?"
    rf"|\d{{1,3}}(?:\.\)|[.):]|[ ]?[{_DASHES}.):](?=[ ]|$)))"
)
MARKER = rf"(?:{_BULLET}|{_NUMBER})"

_BULLETS = re.compile(rf"(?:{_BULLET} |[{_SYMBOLS}]\ufe0f?)+ ?")
_NUMBERED = re.compile(rf"{_NUMBER} ?(?=.)")
_LEADING_NUMBER = re.compile(rf"[(\[#]?(\d{{1,3}})(?!\d)(?: |[{_DASHES}])?")
# Markers only if nearly every name has one: any symbol or emoji, or a letter.
_IF_ON_ALL = (
    re.compile(rf"[{_DASHES}]|\*(?!.*\*)|[^\w\s\x00-\x7f]{{1,8}} "),
    re.compile(r"\(?(?:[a-z]{1,2}[.)]|[A-Z]{1,2}\)) "),
)
# Likewise if most have: a count, a full stop, Markdown's emphasis, quotes.
_WRAPPINGS = [
    re.compile(pattern)
    for pattern in (
        r"(.+) [x\xd7] ?\d{1,2}",
        r"(.+)\.",
        r"[*_`]{1,3}+([^*`]+?)[*_`]{1,3}",
        "[\"'\u2018\u201c\u201e\xab] ?(.+?) ?[\"'\u2019\u201c\u201d\xbb]",
    )
]
_ALONE = re.compile(rf"{MARKER}|\d{{1,4}}")


def is_marker(text: str) -> bool:
    return bool(_ALONE.fullmatch(text))


def has_marker(text: str) -> bool:
    return bool(_BULLETS.match(text) or re.match(rf"{_NUMBER} ", text))


def level(marker: str) -> int:
    """How deep in an outline such a marker usually is. A tick says nothing of that."""
    marker = marker.strip(f"{_TICKS} \ufe0f")
    if not marker or any(map(str.isdigit, marker)):
        return int(bool(marker))
    return 2 + (marker in _SECOND_LEVEL) + 2 * (marker in _THIRD_LEVEL)


def unwrapped(names: Sequence[str]) -> list[str]:
    """Judged over the whole list, so that "'Tis" and "Jr." keep their punctuation."""
    for wrapping in _WRAPPINGS:
        found = [wrapping.fullmatch(name) for name in names]
        if sum(map(bool, found)) > len(names) / 2:
            names = [inner[1] if inner else name for inner, name in zip(found, names, strict=True)]
    return list(names)


def without_markers(names: Sequence[str]) -> list[str]:
    """Judged over the whole list, so that "7 Up" and "1. FC Köln" keep their numbers."""
    names = [_without(_BULLETS, name) for name in names]
    for marker in _IF_ON_ALL:
        if sum(bool(marker.match(name)) for name in names) > len(names) * 0.9:
            names = [_without(marker, name) for name in names]
    numbers = [int(found[1]) if (found := _LEADING_NUMBER.match(n)) else None for n in names]
    around = zip([None, *numbers], numbers, [*numbers[1:], None], strict=False)
    in_step = [n is not None and (n - 1 == last or n + 1 == after) for last, n, after in around]
    worded = [any(map(str.isalpha, name)) for name in names]  # Not "1:15", "2:30".
    is_counted = min(sum(in_step), sum(worded)) > len(names) / 2
    is_numbered = is_counted or sum(map(has_marker, names)) > 1
    stripped = []
    for name, counts in zip(names, in_step, strict=True):
        bare = _LEADING_NUMBER.match(name)
        if is_numbered and _NUMBERED.match(name) and (has_marker(name) or (is_counted and counts)):
            name = _without(_NUMBERED, name)
        elif is_counted and bare and (bare[0][-1] in _DASHES or (counts and bare[0][-1] == " ")):
            name = name[bare.end() :].lstrip()
        stripped.append(name)
    return stripped


def _without(marker: re.Pattern[str], name: str) -> str:
    found = marker.match(name)
    return name[found.end() :].lstrip() if found else name
