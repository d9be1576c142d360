"""A line as the words that the model sees, each tied to where it was written."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from voicecaller.dialogue.expectation import Expectation
from voicecaller.language import slots
from voicecaller.language.glossary import Found, Glossary, glossary_of
from voicecaller.rules.variants import COLOURS
from voicecaller.words import ACCIDENTAL, Words, normalise, spoken

# The model sees every brand as one brand and every player as one name, so any deck will do.
ANY_TOKEN = "pepsi"
ANY_PLAYER = "sam"
BREAK, QUESTION = MARKS = ",", "?"
CLITIC = re.compile(r"['\u2019\u02bc](?:s|ll|d|ve|re)$", re.IGNORECASE)

_SHORTEST_MISSPELLING = 6
_SHORTEST_BARE_POSSESSIVE = 4
_LETTERS = r"(?:[^\W\d_]|[\u0300-\u036f\u0900-\u0963])+"
_DRAWN_OUT = re.compile(r"([a-z])\1{2,}", re.IGNORECASE)  # "Bingooo"
_WRITTEN = re.compile(
    r"(?P<word>(?:mrs?|ms|dr)(?=\.)|[1-5](?:st|nd|rd|th)\b|[&+]"
    rf"|[a-z]{ACCIDENTAL.pattern}"
    r"|\d+(?:,\d{3}\b)*(?:\.\d+)?"
    rf"|{_LETTERS}(?:['\u2019-]{_LETTERS})*)"
    r"|(?P<mark>(?<!\bmr)(?<!\bmrs)(?<!\bms)(?<!\bdr)[.,;:!?/()\u2013\u2014\u2026]+|(?<= )-(?= ))",
    re.IGNORECASE,
)


class Word(NamedTuple):
    text: str
    """As it is spoken, or one of the `MARKS`."""
    start: int = 0
    end: int = 0
    is_capital: bool = False
    is_tied: bool = False
    """It was written as one with the word before, as in "25" and "Irn-Bru"."""
    is_mask: bool = False
    known: str | None = None
    is_exact: bool = True


def words_in(text: str) -> list[Word]:
    """With nothing masked. A numeral is spelled out, so that it reads as it would be heard."""
    words: list[Word] = []
    for found in _WRITTEN.finditer(text):
        if written := found["word"]:
            said = spoken(normalise(_DRAWN_OUT.sub(r"\1", written).replace(".", " point ")))
            is_capital = written[0].isupper() and not text.isupper()
            words += (Word(w, *found.span(), is_capital, at > 0) for at, w in enumerate(said))
        else:
            words.append(Word(QUESTION if QUESTION in found[0] else BREAK, *found.span()))
    return words


def masked_words(text: str, expectation: Expectation) -> list[Word]:
    """Balls and colours are not masked, as they may be amounts or choices."""
    words = words_in(text)
    if not expectation.has_numbers:
        words = list(_masking(words, _glossary(slots.TOKEN, expectation), ANY_TOKEN))
    return list(_masking(words, _glossary(slots.PLAYER, expectation), ANY_PLAYER))


def clitic_of(word: str) -> str:
    return found[0] if (found := CLITIC.search(word)) else ""


def _glossary(slot: str, expectation: Expectation) -> Glossary:
    return glossary_of(slots.fillings_for(slot, expectation))


def _masking(words: list[Word], glossary: Glossary, mask: str) -> Iterator[Word]:
    """With the longest match at each place masked, from left to right."""
    # No name runs into a mask, so the "red" of "Red Bull" is no player.
    texts = tuple(BREAK if word.is_mask else word.text for word in words)
    stems = tuple(CLITIC.sub("", text) for text in texts)
    at = 0
    while at < len(words):
        word = words[at]
        matches = _matches(texts, stems, at, glossary, or_misspelt=mask == ANY_TOKEN)
        if best := max(matches, key=lambda found: (-found.distance, found.end), default=None):
            last = words[best.end - 1]
            word = word._replace(end=last.end, known=best.value, is_exact=not best.distance)
            if mask == ANY_TOKEN or " ".join(stems[at : best.end]) not in COLOURS:
                word = word._replace(text=mask + clitic_of(last.text), is_mask=True)
        elif known := _without_its_s(texts[at], glossary):
            text = f"{mask}'s" if mask == ANY_PLAYER else mask
            word = word._replace(text=text, is_mask=True, known=known)
        yield word
        at = best.end if best else at + 1


def _matches(
    texts: Words, stems: Words, at: int, glossary: Glossary, or_misspelt: bool
) -> Iterator[Found]:
    yield from glossary.exact(texts, at)
    yield from glossary.exact(stems, at)
    if or_misspelt and len(texts[at]) >= _SHORTEST_MISSPELLING:
        yield from (f for f in glossary.near(stems[: at + 1], at, frozenset({at})) if f.sure)


def _without_its_s(word: str, glossary: Glossary) -> str | None:
    """As in "Legos", or "dads" typed without its apostrophe."""
    is_possible = len(word) >= _SHORTEST_BARE_POSSESSIVE and word.endswith("s")
    return glossary.value_of((word[:-1],)) if is_possible else None
