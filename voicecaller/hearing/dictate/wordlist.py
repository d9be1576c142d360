"""The words that dictation listens for at one table, and how each sounds."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from voicecaller.dialogue.expectation import Expectation
from voicecaller.hearing.pronouncing import pronunciations
from voicecaller.hearing.terms import Term, Terms
from voicecaller.hearing.verify.spellings import Spelling, spelling_of, spellings_of
from voicecaller.language import slots
from voicecaller.language.grammar import first_names, more_names
from voicecaller.language.inference.corpus import Corpus
from voicecaller.language.inference.sentence import ANY_PLAYER, ANY_TOKEN
from voicecaller.language.names import is_title
from voicecaller.rules.variants import COLOURS
from voicecaller.words import Words, normalise, spoken

_APOSTROPHE_S = Term("'s")
_MASKS = (ANY_TOKEN, ANY_PLAYER)


class Company(NamedTuple):
    """As much of an expectation as decides the words."""

    tokens: Terms
    people: Terms

    @classmethod
    def of(cls, expectation: Expectation) -> "Company":
        if expectation.takes_names:
            return cls((), tuple(map(Term, (*COLOURS, *first_names(), *more_names()))))
        tokens, players = (slots.fillings_for(s, expectation) for s in (slots.TOKEN, slots.PLAYER))
        return cls(
            tuple({Term(" ".join(f.words), f.value, f.sounds): None for f in tokens}),
            tuple({Term(f.written[0], sounds=f.sounds): None for f in players}),
        )


class Wordlist:
    def __init__(self, corpus: Corpus, company: Company) -> None:
        self.company = company
        self.masks = {ANY_TOKEN: company.tokens, ANY_PLAYER: company.people}
        self._people = frozenset(company.people)
        everyday = [Term(word) for word in corpus.words if word.removesuffix("'s") not in _MASKS]
        spellings = {_APOSTROPHE_S: [spelling_of(("Z",)), spelling_of(("S",))]}
        for terms in (everyday, company.tokens, company.people):
            spellings |= spellings_of(terms)
        self.spellings = {term: ways for term, ways in spellings.items() if ways}

    def parts_of(self, word: str) -> tuple[str, ...]:
        """Any name may have "'s" after it, so that is listened for apart."""
        stem = word.removesuffix(_APOSTROPHE_S.text)
        return (stem, _APOSTROPHE_S.text) if stem != word and stem in _MASKS else (word,)

    def written(self, terms: Terms) -> str:
        """As a player would type them."""
        return "".join(self._pieces(terms)).strip()

    def spelled(self, text: str) -> dict[Term, list[Spelling]]:
        """The words of any text."""
        terms = map(Term, spoken(normalise(text)))
        return {
            term: self.spellings.get(term) or [*map(spelling_of, pronunciations(term.text))]
            for term in terms
        }

    def surprise(self, masked: Words, text: str) -> float:
        """In nats, of the particular tokens and people behind a sentence's masks."""
        masks = Counter(word.removesuffix(_APOSTROPHE_S.text) for word in masked)
        colours = min(masks[ANY_PLAYER], sum(word in COLOURS for word in normalise(text)))
        masks[ANY_PLAYER] -= colours
        among = sum(masks[mask] * math.log(len(terms) or 1) for mask, terms in self.masks.items())
        return among + colours * math.log(len(COLOURS))

    def _pieces(self, terms: Terms) -> Iterator[str]:
        for before, term in pairwise((_APOSTROPHE_S, *terms)):
            if before in self._people and term in self._people and not is_title(before.text):
                yield ","
            yield term.text if term == _APOSTROPHE_S else f" {term.text}"
