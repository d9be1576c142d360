"""Mends the commas in a transcript of names, which are only the model's guesses.

A long name that it does not know comes out in pieces, as Olusegun does in "olive, Shogun". Each
piece would be seated as a player.
"""

import re
from collections.abc import Container

from voicecaller.language.grammar import first_names, more_names
from voicecaller.words import normalise

_BEFORE_A_NAME = re.compile(r"\b(?P<piece>[a-z]+|[A-Z][a-z]?), (?=[A-Z])")
_INTRODUCTION = re.compile(
    r"(?P<opening>(?:I'm|I am|my name's|my name is|call me) )(?P<name>\w+(?:,? \w+){1,2})\.?",
    re.IGNORECASE,
)


def with_whole_names(text: str, everyday: Container[str]) -> str:
    def is_rare(word: str) -> bool:
        return not any(part in everyday for part in normalise(word))

    def joined(found: re.Match[str]) -> str:
        piece = found["piece"].capitalize()
        is_a_piece = is_rare(piece) and piece not in (*first_names(), *more_names())
        return f"{piece} " if is_a_piece else found[0]

    if alone := _INTRODUCTION.fullmatch(text):
        pieces = alone["name"].replace(",", "").split()
        if all(map(is_rare, pieces)):
            return alone["opening"] + " ".join(map(str.capitalize, pieces))
    return _BEFORE_A_NAME.sub(joined, text)
