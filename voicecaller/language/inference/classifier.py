"""Our own small network, from a sentence and a topic to the odds of each label.

MiniLM gives the gist. Words and pairs of words give what it blurs: "on" or "off", "I" or "she".
"""

from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from voicecaller.dialogue.expectation import Topic
from voicecaller.language.inference.encoder import Vectors
from voicecaller.words import Words

WEIGHTS = Path(__file__).with_name("classifier.npz")


def grams_of(words: Words) -> list[str]:
    return [*words, *map(" ".join, pairwise(("<", *words, ">")))]


class Classifier:
    def __init__(self, weights: Mapping[str, Any]) -> None:
        self._weights = dict(weights)
        self._labels: list[str] = weights["labels"].tolist()
        self._topics: list[str] = weights["topics"].tolist()
        self._rows = {gram: row for row, gram in enumerate(str(weights["grams"]).split("\n"))}
        self.everyday_words = frozenset(str(weights["everyday_words"]).split())
        """Those that the training sentences use, other than names."""

    @classmethod
    def load(cls) -> "Classifier":
        with np.load(WEIGHTS) as weights:
            return cls(weights)

    def odds(self, words: Words, pieces: Vectors, topic: Topic) -> dict[str, float]:
        """The probability of each label that is live in this topic."""
        weights, at = self._weights, self._topics.index(topic)
        rows = [self._rows[gram] for gram in grams_of(words) if gram in self._rows]
        wording = weights["from_grams"][rows].sum(axis=0, dtype=np.float32)
        # The strongest of each cue, so that a request is not drowned by the words around it.
        cues = (pieces @ weights["to_cues"]).max(axis=0)
        gist = np.concatenate([pieces.mean(axis=0), cues])
        hidden = np.maximum(0, gist @ weights["from_gist"] + wording + weights["from_topic"][at])
        scores = np.where(weights["live"][at], hidden @ weights["to_labels"], -np.inf)
        shares = np.exp(scores - scores.max())
        shares /= shares.sum()
        return {label: float(p) for label, p in zip(self._labels, shares, strict=True) if p}
