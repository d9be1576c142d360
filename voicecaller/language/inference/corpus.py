"""The sentences that the intent model learned from, as a guide to what people are likely to say."""

import re
from collections.abc import Callable
from pathlib import Path

import numpy as np

from voicecaller.dialogue.expectation import Topic
from voicecaller.language.inference.sentence import ANY_PLAYER, ANY_TOKEN

SENTENCES = Path(__file__).with_name("corpus.npz")
EDGE = "."
"""Stands before a sentence's first word, and after its last."""
POSSESSIVE = "'s"
"""A word of its own after a mask, as any name may have it."""

_DISCOUNT = 0.8
_OUT_OF_PLACE = 0.05  # What a sentence counts for where it means nothing.


def lines() -> list[str]:
    with np.load(SENTENCES) as file:
        text: str = file["lines"].tobytes().decode()
    return text.splitlines()


class Corpus:
    """Its tokens and players are masked, as the intent model sees them."""

    def __init__(self) -> None:
        text = f" {EDGE} ".join(["", *lines(), ""])
        said = re.sub(rf"\b({ANY_PLAYER}|{ANY_TOKEN})(?={POSSESSIVE})", r"\1 ", text).split()
        self._ids = {word: at for at, word in enumerate(dict.fromkeys(said))}
        ids, size = np.array([self._ids[word] for word in said]), len(self._ids)
        self.counts = dict(zip(self._ids, np.bincount(ids).tolist(), strict=True))
        self._sentence_at = np.cumsum(ids[:-1] == self._ids[EDGE]) - 1
        pairs, self._pair_at = np.unique(ids[:-1] * size + ids[1:], return_inverse=True)
        self._pairs = {pair: at for at, pair in enumerate(pairs.tolist())}
        self._firsts, self._seconds = np.divmod(pairs, size)

    def following(self, topic: Topic, worth: Callable[[str], float]) -> Callable[[str, str], float]:
        """The chance that one word follows another there, with Kneser-Ney smoothing.

        `worth` is what a sentence counts for, by its label. The first word may be any at all.
        """
        with np.load(SENTENCES) as file:
            labels = file["meanings"][file["topics"].tolist().index(topic)]
            worths = np.array([*map(worth, file["labels"].tolist()), _OUT_OF_PLACE])[labels]
        counts = np.bincount(self._pair_at, worths[self._sentence_at])
        spared, totals = np.minimum(counts, 1) * _DISCOUNT, np.bincount(self._firsts, counts)
        own = (counts - spared) / totals[self._firsts]
        spare = np.bincount(self._firsts, spared) / totals
        alone = np.bincount(self._seconds, spared) / spared.sum()

        def chance(before: str, word: str) -> float:
            first, second = self._ids.get(before), self._ids[word]
            if first is None:
                return float(alone[second])
            pair = self._pairs.get(first * len(self._ids) + second)
            return float(spare[first] * alone[second] + (0 if pair is None else own[pair]))

        return chance
