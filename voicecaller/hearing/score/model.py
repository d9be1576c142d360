"""What the slower model must do. It knows nothing of bingo, so a better one is one new file."""

from collections.abc import Sequence
from typing import Protocol

from voicecaller.hearing.segment.spectra import Floats
from voicecaller.hearing.terms import Following, Terms, Vocabulary


class Impression(Protocol):
    """What it made of one sound. Scores are log likelihoods, in nats."""

    def transcript(self) -> tuple[str, float]:
        """The likeliest words of all, and their score by spelling."""

    def search(
        self, vocabulary: Vocabulary, most: int, following: Following | None = None
    ) -> list[Terms]:
        """The likeliest strings of these terms, best first. By default any order will do."""

    def by_sound(self, strings: Sequence[Terms]) -> list[float]:
        """Against the likeliest sounds of all. It is quick enough for hundreds of strings."""

    def by_spelling(self, texts: Sequence[str]) -> list[float]:
        """It may take a millisecond a word."""


class SlowModel(Protocol):
    def learn(self, terms: Terms) -> None:
        """Do now whatever is slow about these terms. It is quickest for a list that it has met."""

    def prepare(self, vocabulary: Vocabulary) -> None:
        """Do now whatever is slow about searching it."""

    def hear(self, sound: Floats) -> Impression: ...
