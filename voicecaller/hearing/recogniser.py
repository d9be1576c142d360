"""What the listener needs of a speech recogniser."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from voicecaller.sound import Samples


class Term(NamedTuple):
    """The least that a recogniser can hear: a name, or a run of words between two slots."""

    text: str
    token: str | None = None
    sounds: tuple[str, ...] = ()
    """Texts to pronounce in place of `text`."""


Terms = tuple[Term, ...]
UNKNOWN = Term("[unk]")
"""Speech that is none of the terms."""


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """Terms, which may follow one another in any order, each with how often it comes."""

    counts: Mapping[Term, int]

    @property
    def terms(self) -> Terms:
        return tuple(term for term in self.counts if term != UNKNOWN)

    def prior(self, term: Term) -> float:
        """The log of its share."""
        return math.log(self.counts[term] / self._total)

    @cached_property
    def _total(self) -> int:
        return sum(self.counts.values())


class Guess(NamedTuple):
    terms: Terms
    score: float
    """A log likelihood in nats, comparable only with other guesses at the same sound."""


class Decoder(Protocol):
    """Hears one utterance after another."""

    def feed(self, samples: Samples) -> None: ...

    def partial(self) -> Terms:
        """The best guess so far."""

    def finish(self) -> list[Guess]:
        """End the utterance. The best guess comes first, and there may be none."""


class Recogniser(Protocol):
    def learn(self, terms: Terms) -> None:
        """Do ahead of need the slow part of listening for these terms."""

    def decoder(self, vocabulary: Vocabulary) -> Decoder:
        """A decoder that hears only this vocabulary. It may be shared, so finish each use."""
