"""When two names are the same name, and how to show one in a message."""

import unicodedata

# Stored decks are filed under `loosely` of their name, so changing it needs a migration.
_SPELLED_OUT = str.maketrans(
    {"&": "and", "+": "plus", "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d"}
)
_ACCENTS = range(0x300, 0x370)  # Other marks, such as Devanagari's vowels, are part of the word.


def loosely(name: str) -> str:
    """What is left without case, accents, spacing and punctuation."""
    letters = unicodedata.normalize("NFKD", name.replace("™", "")).casefold()
    return "".join(
        letter
        for letter in letters.translate(_SPELLED_OUT)
        if unicodedata.category(letter)[0] in "LNM" and ord(letter) not in _ACCENTS
    )


def printable(text: str) -> str:
    """On one line, and harmless to a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def quoted(text: str, longest: int = 40) -> str:
    return f'"{printable(text[:longest])}{"..." if len(text) > longest else ""}"'
