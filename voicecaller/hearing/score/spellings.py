"""Terms as the slower model's numbers for their phones."""

import json
from collections.abc import Collection

from voicecaller.hearing.phones import PHONES, Phones
from voicecaller.hearing.pronouncing import flattened, pronunciations, sayings
from voicecaller.hearing.shelf import shelved
from voicecaller.hearing.terms import UNKNOWN, Term, Terms

Spelling = tuple[int, ...]
"""One way to say a term."""

_MOST_TERMS = 15_000  # Past this, terms of decks long put away are forgotten.


class Spellings:
    def __init__(self) -> None:
        self._learned: dict[Term, list[Spelling]] = {}

    def learn(self, terms: Terms) -> None:
        """It reads the whole dictionary, so give it many at once."""
        if len(self._learned) > _MOST_TERMS:
            self._learned.clear()
        if not (new := [term for term in dict.fromkeys(terms) if term not in self._learned]):
            return

        def spelled() -> bytes:
            ways = map(flattened, sayings(new).values())
            return json.dumps([[*map(_spelling, each)] for each in ways]).encode()

        for term, ways in zip(new, json.loads(shelved(repr(new), spelled)), strict=True):
            self._learned[term] = [*map(tuple, ways)]

    def of(self, terms: Collection[Term]) -> dict[Term, list[Spelling]]:
        """One that was not learned is said by eSpeak's rules."""
        return {
            term: self._learned.get(term) or [*map(_spelling, pronunciations(term.text))]
            for term in terms
            if term != UNKNOWN
        }


def _spelling(phones: Phones) -> Spelling:
    return tuple(map(PHONES.index, phones))
