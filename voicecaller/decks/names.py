"""When two names are the same name, when one cannot be used, and how to show one in a message."""

import re
import unicodedata

from voicecaller.rules.deck import MAX_FIELD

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
