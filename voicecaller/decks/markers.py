"""Bullets, numbering and wrapping, which are not part of a name."""

import re
from collections.abc import Iterable, Sequence

_DASHES = "-\u2013—"
# Word's own bullets are private characters.
_SYMBOLS = "•·‣▫□●◆►▶→➢➤☐☑☒\uf0b7\uf0d8\uf0fc\uf076✓✔✅✗✘❌◦○▪■§\uf0a7"
_BULLET = rf"(?:[{_DASHES}*+>]|\[[ xX]?\]|[{_SYMBOLS}])"
_NUMBER = r"(?:\(\d{1,3}\)|\[\d{1,3}\]|(?:\#|No\. ?)\d{1,3}[.:]?|\d{1,3}(?:\.\)| ?[.):]))"
_BULLETS = re.compile(rf"(?:(?:{_BULLET}\s|[{_SYMBOLS}]\ufe0f?)\s*)+(?=\S)")
# These count only if more than one line has one. Word saves its inner bullets as letters.
_LETTER_BULLET = re.compile(r"[oØü]\s+(?=\S)")
_NUMBERED = re.compile(rf"{_NUMBER}\s+(?=\S)")
# These count only if nearly every line has one: any symbol or emoji, or a letter.
_SYMBOL = re.compile(rf"[{_DASHES}](?![\d.]+$)|\*(?!.*\*)|[^\w\s\x00-\x7f]{{1,8}} ")
_LETTERED = re.compile(r"\(?(?:[a-z]{1,2}[.)]|[A-Z]{1,2}\))\s+")
# This counts only if the numbers run on from line to line.
_COUNTED = re.compile(rf"[(\[#]?(\d{{1,3}})(?:\s?[{_DASHES}]|[.):\]]+|\s)\s*(?=[^\s,;|])")
SUM = re.compile(
    r"(?<![\d/-])\d++ ?[-x\xd7*+\xf7/\u2212] ?\d++(?![-/]\d|\w)"  # But not a date.
    r"|^\w+ (?:times|plus|minus|divided by) \w+$"
    r"|^\w+ (?:twos|threes|fours|fives|sixes|sevens|eights|nines|tens|elevens|twelves)\b",
    re.IGNORECASE,
)
# These count if most names have them: a count, a full stop, emphasis, quotes.
_WRAPPINGS = (
    r"(.+) [x\xd7] ?\d{1,2}",
    r"(.+)\.",
    r"[*_`]{1,3}+([^*`]+?)[*_`]{1,3}",
    "[\"'\u2018\u201c\u201e\xab] ?(.+?) ?[\"'\u2019\u201c\u201d\xbb]",
)
_ALONE = re.compile(rf"{_BULLET}|{_NUMBER}|\d{{1,4}}|[oØü]")


def most(outcomes: Iterable[object], share: float = 0.5) -> bool:
    """Whether more than that share are true."""
    listed = list(outcomes)
    return sum(map(bool, listed)) > share * len(listed)


def is_marker(text: str) -> bool:
    return bool(_ALONE.fullmatch(text))


def unmarked(texts: Sequence[str]) -> list[str]:
    """Judged over the whole list, so that "7 Up" and "1. FC Köln" keep their numbers."""
    nearly_all = len(texts) * 0.9
    for marker, more_than in (
        (_BULLETS, 0),
        (_LETTER_BULLET, 1),
        (_SYMBOL, nearly_all),
        (_LETTERED, nearly_all),
    ):
        found = [marker.match(text) for text in texts]
        if sum(map(bool, found)) > more_than:
            texts = [_after(match, text) for match, text in zip(found, texts, strict=True)]
    numbered = [_NUMBERED.match(text) for text in texts]
    are_sums = most(SUM.search(_after(*pair)) for pair in zip(numbered, texts, strict=True))
    if sum(map(bool, numbered)) < 2 or (are_sums and most(n and ":" in n[0] for n in numbered)):
        numbered = [None] * len(texts)
    both = zip(numbered, [None] * len(texts) if are_sums else _counted(texts), texts, strict=True)
    return [_after(number or count, text) for number, count, text in both]


def unwrapped(names: Sequence[str]) -> list[str]:
    """Judged over the whole list, so that "'Tis" and "Jr." keep their punctuation."""
    for wrapping in _WRAPPINGS:
        found = [None if SUM.search(name) else re.fullmatch(wrapping, name) for name in names]
        if most(found):
            names = [inner[1] if inner else name for inner, name in zip(found, names, strict=True)]
    return list(names)


def _counted(texts: Sequence[str]) -> list[re.Match[str] | None]:
    """Numbers that run on, unless they are the point: "2:30" or "2 o'clock"."""
    found = [_COUNTED.match(text) for text in texts]
    numbers = [int(match[1]) if match else -9 for match in found]
    around = zip([-9, *numbers], numbers, [*numbers[1:], -9], strict=False)
    in_step = [n - 1 == last or n + 1 == after for last, n, after in around]
    rests = {_after(match, text) for match, text in zip(found, texts, strict=True)}
    worded = sum(any(map(str.isalpha, rest)) for rest in rests)
    if not most(in_step) or worded <= len(texts) / 2:
        return [None] * len(texts)
    return [
        match if match and (counts or set(match[0]) & set(_DASHES)) else None
        for match, counts in zip(found, in_step, strict=True)
    ]


def _after(marker: re.Match[str] | None, text: str) -> str:
    return text[marker.end() :] if marker else text
