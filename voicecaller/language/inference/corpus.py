"""The sentences that the intent model learned from, as a guide to what people are likely to say."""

import math
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from voicecaller.dialogue.expectation import Topic
from voicecaller.words import Words

SENTENCES = Path(__file__).with_name("corpus.npz")

_EDGE = "."
_DISCOUNT = 0.8
_WORDS_IN_USE = 20_000


def lines() -> list[str]:
    with np.load(SENTENCES) as file:
        text: str = file["lines"].tobytes().decode()
    return text.splitlines()


class Corpus:
    """Its tokens and players are masked, as in `IntentModel.masked`."""

    def __init__(self) -> None:
        self._lines = lines()
        with np.load(SENTENCES) as file:
            self._labels, self._topics = file["labels"].tolist(), file["topics"].tolist()
            self._meanings = file["meanings"]
        self.words = tuple(sorted({word for line in self._lines for word in line.split()}))
        self._counts = Counter(gram for line in self._lines for gram in _triples(line.split()))
        pairs = Counter(map(_without_first, self._counts))
        self._counts += pairs + Counter(map(_without_first, pairs))
        self._totals: Counter[str] = Counter()
        self._kinds: Counter[str] = Counter()
        for gram, count in self._counts.items():
            history = gram.rpartition(" ")[0]
            self._totals[history] += count
            self._kinds[history] += 1

    def said_in(self, topic: Topic) -> Iterator[tuple[list[str], str]]:
        """Each sentence that belongs there, with its label."""
        meanings = self._meanings[self._topics.index(topic)].tolist()
        for line, meaning in zip(self._lines, meanings, strict=True):
            if meaning >= 0:
                yield line.split(), self._labels[meaning]

    def likelihood(self, masked: Words) -> float:
        """In nats, by a trigram model with Kneser-Ney smoothing."""
        return sum(math.log(self._chance(gram)) for gram in _triples(list(masked)))

    def _chance(self, gram: str) -> float:
        if not gram:
            return 1 / _WORDS_IN_USE
        history, shorter = gram.rpartition(" ")[0], self._chance(_without_first(gram))
        if history not in self._totals:
            return shorter
        seen = max(self._counts[gram] - _DISCOUNT, 0)
        return (seen + _DISCOUNT * self._kinds[history] * shorter) / self._totals[history]


def _triples(words: list[str]) -> Iterator[str]:
    padded = [_EDGE, _EDGE, *words, _EDGE]
    return (" ".join(padded[at : at + 3]) for at in range(len(words) + 1))


def _without_first(gram: str) -> str:
    return gram.partition(" ")[2]
