"""Terms as the second model's numbers for their phones."""

import json
from collections.abc import Sequence

from voicecaller.hearing.phones import PHONES, Phones
from voicecaller.hearing.pronouncing import flattened, sayings
from voicecaller.hearing.shelf import shelved
from voicecaller.hearing.terms import Term

Spelling = tuple[int, ...]
"""One way to say a term."""


def spellings_of(terms: Sequence[Term]) -> dict[Term, list[Spelling]]:
    """Slow the first time, so ask for many at once."""

    def spelled() -> bytes:
        ways = map(flattened, sayings(terms).values())
        return json.dumps([[*map(spelling_of, each)] for each in ways]).encode()

    found = json.loads(shelved(repr(("spellings", *terms)), spelled))
    return {term: [*map(tuple, ways)] for term, ways in zip(terms, found, strict=True)}


def spelling_of(phones: Phones) -> Spelling:
    return tuple(map(PHONES.index, phones))
