"""What the models listen for, and what they answer with."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple


class Term(NamedTuple):
    """The least that a recogniser can hear: a name, or a run of words between two slots."""

    text: str
    token: str | None = None
    sounds: tuple[str, ...] = ()
    """Texts to pronounce in place of `text`."""

    @property
    def is_number(self) -> bool:
        return any(map(str.isdigit, self.token or ""))

    @property
    def is_name(self) -> bool:
        """Whether it is a token that is no number, such as a brand."""
        return self.token is not None and not self.is_number


Terms = tuple[Term, ...]
UNKNOWN = Term("[unk]")
"""Speech that is none of the terms."""
Following = Callable[[Term | None, Term | None], float]
"""The chance that the second comes after the first. None is the start, or the end."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Terms, which may follow one another in any order, each with how often it comes."""

    counts: Mapping[Term, float]

    @property
    def terms(self) -> Terms:
        return tuple(term for term in self.counts if term != UNKNOWN)

    def prior(self, term: Term) -> float:
        """The log of its share."""
        return math.log(self.counts[term] / self._total)

    @cached_property
    def _total(self) -> float:
        return sum(self.counts.values())


class Guess(NamedTuple):
    terms: Terms
    score: float
    """A log likelihood in nats, comparable only with other guesses at the same sound."""
