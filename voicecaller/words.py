"""Written text as the words it is spoken in."""

import functools
import re
import unicodedata
from collections.abc import Sequence

Words = tuple[str, ...]

_SMALL = (
    *("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen"),
    *("eighteen", "nineteen"),
)
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_LONGEST_NUMERAL = 6
_SYMBOLS = str.maketrans({"&": " and ", "+": " plus ", "\u2019": "'", "\u02bc": "'"})
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}\b)")
_ORDINALS = {"1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth"}
_ORDINAL = re.compile(rf"\b(?:{'|'.join(_ORDINALS)})\b")
_WORD = re.compile(r"[0-9]+|[^\W\d_]+(?:'[^\W\d_]+)*")


def normalise(text: str) -> Words:
    """Lower-case words and numerals, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold().translate(_SYMBOLS)
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    plain = _ORDINAL.sub(lambda found: _ORDINALS[found[0]], _THOUSANDS_COMMA.sub("", plain))
    return tuple(_WORD.findall(plain))


def is_numeral(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= _LONGEST_NUMERAL


def spell(number: int) -> Words:
    if number < 20:
        return (_SMALL[number],)
    if number < 100:
        head, rest = (_TENS[number // 10 - 2],), number % 10
        return head + spell(rest) if rest else head
    size, name = (100, "hundred") if number < 1000 else (1000, "thousand")
    count, rest = divmod(number, size)
    return (*spell(count), name, *(spell(rest) if rest else ()))


TWO_WORD_NUMBERS = frozenset(spell(number) for number in range(21, 100) if number % 10)


def spoken(words: Sequence[str]) -> Words:
    """The same words with their numerals spelled out."""
    return tuple(said for w in words for said in (spell(int(w)) if is_numeral(w) else (w,)))


@functools.lru_cache(maxsize=4096)
def key(words: Words) -> str:
    """Equal for phrases that differ only in writing: "Kit Kat" and "KitKat", "7UP" and "seven up".

    Neighbouring numerals stay apart, so that "20, 2" is never 22.
    """
    parts = []
    for before, word in zip(("", *words), words, strict=False):
        if is_numeral(before) and is_numeral(word):
            parts.append(",")
        parts.extend(spoken((word,)))
    return "".join(parts).replace("'", "")


def name_key(name: str) -> str:
    """Two names with the same key cannot be told apart by a player."""
    return key(normalise(name))
