"""Written text as the words it is spoken in."""

import functools
import re
import unicodedata
from collections.abc import Sequence

from unicode_rbnf import FormatPurpose, RbnfEngine

Words = tuple[str, ...]

_ENGLISH = RbnfEngine.for_language("en")
_LONGEST_NUMERAL = 6
_SYMBOLS = str.maketrans({"&": " and ", "+": " plus ", "\u2019": "'", "\u02bc": "'"})
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}\b)")
_ORDINALS = {"1st": "first", "2nd": "second", "3rd": "third", "4th": "fourth", "5th": "fifth"}
_ORDINAL = re.compile(rf"\b(?:{'|'.join(_ORDINALS)})\b")
_ACCIDENTALS = {"#": "sharp", "♯": "sharp", "♭": "flat"}
ACCIDENTAL = re.compile(r"(?<=\b[A-Za-z])[#♯♭](?![\w#])")
"""The sign in "C#", which makes it another name than "C"."""
_WORD = re.compile(r"[0-9]+|[^\W\d_]+(?:'[^\W\d_]+)*")


def normalise(text: str) -> Words:
    """Lower-case words and numerals, without accents or punctuation."""
    letters = unicodedata.normalize("NFKD", accidentals_named(text)).casefold().translate(_SYMBOLS)
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    plain = _ORDINAL.sub(lambda found: _ORDINALS[found[0]], _THOUSANDS_COMMA.sub("", plain))
    return tuple(_WORD.findall(plain))


def accidentals_named(text: str) -> str:
    """Such as "B flat" for "B♭"."""
    return ACCIDENTAL.sub(lambda found: f" {_ACCIDENTALS[found[0]]}", text)


def is_numeral(word: str) -> bool:
    return word.isascii() and word.isdigit() and len(word) <= _LONGEST_NUMERAL


def in_words(number: int, purpose: FormatPurpose = FormatPurpose.CARDINAL) -> str:
    """As it is written out: "one hundred twenty-one"."""
    return _ENGLISH.format_number(number, purpose).text


@functools.lru_cache(maxsize=4096)
def spell(number: int) -> Words:
    return tuple(_WORD.findall(in_words(number)))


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


@functools.lru_cache(maxsize=4096)
def name_key(name: str) -> str:
    """Two names with the same key cannot be told apart by a player."""
    return key(normalise(name))
