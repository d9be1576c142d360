"""What the slower model must do. It knows nothing of bingo, so a better one is one new file."""

from collections.abc import Sequence
from typing import Protocol

from voicecaller.hearing.segment.spectra import Floats
from voicecaller.hearing.terms import Terms, Vocabulary


class Impression(Protocol):
    """What it made of one sound. Scores are log likelihoods, in nats."""

    def transcript(self) -> tuple[str, float]:
        """The likeliest words of all, and their score by spelling."""

    def search(self, vocabulary: Vocabulary, most: int) -> list[Terms]:
        """The likeliest strings of these terms, best first."""

    def by_sound(self, strings: Sequence[Terms]) -> list[float]:
        """Against the likeliest sounds of all. It is quick enough for hundreds of strings."""

    def by_spelling(self, texts: Sequence[str]) -> list[float]:
        """It may take a millisecond a word."""


class SlowModel(Protocol):
    def prepare(self, terms: Terms, vocabulary: Vocabulary) -> None:
        """Do now whatever is slow about scoring these terms, and searching this vocabulary."""

    def hear(self, sound: Floats) -> Impression: ...
