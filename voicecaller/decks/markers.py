"""Bullets, numbering and wrapping, which are not part of a name."""

import re
from collections.abc import Sequence

from voicecaller.decks.rows import most

_DASHES = "-\u2013—"
# Word's own bullets are private characters.
_SYMBOLS = "•·‣▫□●◆►▶→➢➤☐☑☒\uf0b7\uf0d8\uf0fc\uf076✓✔✅✗✘❌◦○▪■§\uf0a7"
_BULLET = rf"(?:[{_DASHES}*+>]|\[[ xX]?\]|[{_SYMBOLS}])"
_NUMBER = r"(?:\(\d{1,3}\)|\[\d{1,3}\]|(?:\#|No\. ?)\d{1,3}[.:]?|\d{1,3}(?:\.\)| ?[.):]))"
# Each kind of marker, and the share of the lines that must have one for it to count.
_MARKERS = (
    (rf"(?:(?:{_BULLET}\s|[{_SYMBOLS}]\ufe0f?)\s*)+(?=\S)", 0),
    (r"[oØü]\s+(?=\S)", 0.1),  # Word saves its inner bullets as letters.
    (rf"[{_DASHES}](?![\d.]+$)|\*(?!.*\*)|[^\w\s\x00-\x7f]{{1,8}} ", 0.9),  # Any symbol or emoji.
    (r"\(?(?:[a-z]{1,2}[.)]|[A-Z]{1,2}\))\s+", 0.9),
)
_NUMBERED = re.compile(rf"{_NUMBER}\s+(?=\S)")
_COUNTED = re.compile(rf"[(\[#]?(\d{{1,3}})(?:\s?[{_DASHES}]|[.):\]]+|\s)\s*(?=[^\s,;|])")
SUM = re.compile(
    r"(?<![\d/-])\d++ ?[-x\xd7*+\xf7/\u2212] ?\d++(?![-/]\d|\w)"  # But not a date.
    r"|^\w+ (?:times|plus|minus|divided by) \w+$"
    r"|^\w+ (?:twos|threes|fours|fives|sixes|sevens|eights|nines|tens|elevens|twelves)\b",
    re.IGNORECASE,
)
# These count if most names have them: a count, a full stop or colon, emphasis, quotes.
_WRAPPINGS = (
    r"(.+) [x\xd7] ?\d{1,2}",
    r"(.+)[.:]",
    r"[*_`]{1,3}+([^*`]+?)[*_`]{1,3}",
    "[\"'\u2018\u201c\u201e\xab] ?(.+?) ?[\"'\u2019\u201c\u201d\xbb]",
)
COMMENT = re.compile(r"#+(?: ++(?!\|)|$)|//")  # But "# | Name" is a header.
_ALONE = re.compile(rf"{_BULLET}|{_NUMBER}|\d{{1,4}}|[oØü]")


def is_marker(text: str) -> bool:
    return bool(_ALONE.fullmatch(text))


def unmarked(texts: Sequence[str]) -> list[str]:
    """Judged over the whole list, so that "7 Up" and "1. FC Köln" keep their numbers."""
    for marker, share in _MARKERS:
        if most(found := [re.match(marker, text) for text in texts], share):
            texts = list(map(_after, found, texts))
    numbered = list(map(_NUMBERED.match, texts))
    are_sums = most(map(SUM.search, map(_after, numbered, texts)))
    are_answers = are_sums and most(match and ":" in match[0] for match in numbered)  # "7: 7 x 1"
    if sum(map(bool, numbered)) < 2 or are_answers:
        numbered = [None] * len(texts)
    if not are_sums:
        numbered = [a or b for a, b in zip(numbered, _counted(texts), strict=True)]
    return list(map(_after, numbered, texts))


def unwrapped(names: Sequence[str]) -> list[str]:
    """Judged over the whole list, so that "'Tis" and "Jr." keep their punctuation."""
    for wrapping in _WRAPPINGS:
        found = [None if SUM.search(name) else re.fullmatch(wrapping, name) for name in names]
        if most(found):
            names = [inner[1] if inner else name for inner, name in zip(found, names, strict=True)]
    return list(names)


def _counted(texts: Sequence[str]) -> list[re.Match[str] | None]:
    """Bare numbers that go up line by line, unless they are part of the name, as in "2:30"."""
    found = [_COUNTED.match(text) for text in texts]
    numbers = [int(match[1]) if match else -9 for match in found]
    around = zip([-9, *numbers], numbers, [*numbers[1:], -9], strict=False)
    in_step = [n - 1 == last or n + 1 == after for last, n, after in around]
    rests = set(map(_after, found, texts))
    worded = sum(any(map(str.isalpha, rest)) for rest in rests)
    if not most(in_step) or worded <= len(texts) / 2:
        return [None] * len(texts)
    return [
        match if match and (counts or set(match[0]) & set(_DASHES)) else None
        for match, counts in zip(found, in_step, strict=True)
    ]


def _after(marker: re.Match[str] | None, text: str) -> str:
    return text[marker.end() :] if marker else text
