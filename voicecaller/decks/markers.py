"""Bullets and numbering, which are not part of a name."""

import re
from collections.abc import Sequence

_DASHES = "-\u2013—"
_SYMBOLS = "•·‣◦▪▫■□●○◆►▶→➢➤✓✔☐☑☒\uf0a7\uf0b7"  # The last two are Word's own bullets.
_BULLET = rf"(?:[{_DASHES}*+>]|\[[ xX]?\]|[{_SYMBOLS}])"
_NUMBER = (
    r"(?:\(\d{1,3}\)|\[\d{1,3}\]|(?:\#|No\. ?)\d{1,3}[.:]?"
    rf"|\d{{1,3}}(?:\.\)|[.):]|[ ][{_DASHES}.):](?=[ ]|$)))"
)
MARKER = rf"(?:{_BULLET}|{_NUMBER})"

_BULLETS = re.compile(rf"(?:{_BULLET} |[{_SYMBOLS}])+ ?")
_TIGHT_BULLET = re.compile(rf"[{_DASHES}*]")
_NUMBERED = re.compile(rf"{_NUMBER} ?(?=.)")
_LEADING_NUMBER = re.compile(rf"[(\[#]?(\d{{1,3}})(?!\d)(?: |[{_DASHES}](?=\D))?")
_LETTERED = re.compile(r"\(?(?:[a-z]{1,2}[.)]|[A-Z]{1,2}\)) ")
_ALONE = re.compile(rf"{MARKER}|\d{{1,4}}")


def is_marker(text: str) -> bool:
    return bool(_ALONE.fullmatch(text))


def has_marker(text: str) -> bool:
    return bool(_BULLETS.match(text) or re.match(rf"{_NUMBER} ", text))


def without_markers(names: Sequence[str]) -> list[str]:
    """Judged over the whole list, so that "7 Up" and "1. FC Köln" keep their numbers."""
    names = [_without(_BULLETS, name) for name in names]
    for marker in (_TIGHT_BULLET, _LETTERED):
        if sum(bool(marker.match(name)) for name in names) > len(names) * 0.9:
            names = [_without(marker, name) for name in names]
    numbers = [int(found[1]) if (found := _LEADING_NUMBER.match(n)) else None for n in names]
    around = zip([None, *numbers], numbers, [*numbers[1:], None], strict=False)
    in_step = [n is not None and (n - 1 == last or n + 1 == after) for last, n, after in around]
    is_counted = sum(in_step) > len(names) / 2
    is_numbered = is_counted or sum(map(has_marker, names)) > 1
    stripped = []
    for name, counts in zip(names, in_step, strict=True):
        bare = _LEADING_NUMBER.match(name)
        if is_numbered and _NUMBERED.match(name) and (has_marker(name) or (is_counted and counts)):
            name = _without(_NUMBERED, name)
        elif is_counted and counts and bare and not bare[0][-1].isdigit():
            name = name[bare.end() :].lstrip()
        stripped.append(name)
    return stripped


def _without(marker: re.Pattern[str], name: str) -> str:
    found = marker.match(name)
    return name[found.end() :].lstrip() if found else name
