"""When two names are the same name, when one cannot be used, and how to show one in a message."""

import functools
import re
import unicodedata
from collections.abc import Iterable

from voicecaller.rules.deck import MAX_FIELD, Deck, Token
from voicecaller.words import accidentals_named, name_key

# Stored decks are filed under `loosely` of their name, so changing it needs a migration.
_SPELLED_OUT = str.maketrans(
    {"&": "and", "+": "plus", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"}
)
_ACCENTS = range(0x300, 0x370)  # Other marks, such as Devanagari's vowels, are part of the word.
_FAULTS = {
    "[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]": "has a control character",
    "\N{REPLACEMENT CHARACTER}": "has lost a letter in some save",
    r"^#(?:N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|SPILL!)$": "is a spreadsheet's error",
    r"^\d+[-/]\d+[-/]\d+ \d+:\d\d:\d\d": "is a date and time, or has been turned into one",
}


def loosely(name: str) -> str:
    """What is left without case, accents, spacing and punctuation."""
    letters = unicodedata.normalize("NFKD", name.replace("™", "")).casefold()
    return "".join(
        letter
        for letter in letters.translate(_SPELLED_OUT)
        if unicodedata.category(letter)[0] in "LNM" and ord(letter) not in _ACCENTS
    )


def keys_of(name: str) -> tuple[str, ...]:
    """Two tokens that share one are the same: "7UP" and "Seven Up", but not "4 + 2" and "4 - 2"."""
    name = re.sub(r"(?<=\d)(?: ?[\xd7*] ?| x )(?=\d)", " times ", accidentals_named(name))
    name = re.sub(r"(?<=\d) ?\xf7 ?(?=\d)", " divided by ", name)
    said = f"said {name_key(name) or name}"
    return (said,) if re.search(r"\d\W+\d", name) else (said, loosely(name))


def token_called(names: Iterable[str], deck: Deck) -> Token | None:
    """By the first of these names that any token answers to."""
    tokens = _by_key(deck)
    return next((tokens[key] for name in names for key in keys_of(name) if key in tokens), None)


@functools.lru_cache(maxsize=1)
def _by_key(deck: Deck) -> dict[str, Token]:
    ways = [(alias, token) for token in deck.tokens for alias in token.aliases]
    ways += [(token.name, token) for token in deck.tokens]
    return {key: token for way, token in ways for key in keys_of(way)}


def fault_in(text: str) -> str | None:
    if len(text) > MAX_FIELD:
        return f"{quoted(text)} is over {MAX_FIELD} characters"
    faults = (fault for pattern, fault in _FAULTS.items() if re.search(pattern, text))
    return next((f"{quoted(text)} {fault}" for fault in faults), None)


def printable(text: str) -> str:
    """On one line, and harmless to a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def quoted(text: str, longest: int = 40) -> str:
    return f'"{printable(text[:longest])}{"..." if len(text) > longest else ""}"'
