"""Finding a slot's contents in an utterance, exactly or nearly."""

import functools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz import fuzz, process

from voicecaller.language.slots import Filling
from voicecaller.words import Words, key, normalise

# rapidfuzz similarities, 0 to 100. One slip in a six-letter name scores 83; in a four-letter, 75.
_SURE_SCORE = 82
_POSSIBLE_SCORE = 70
_CLEAR_LEAD = 10
_SHORTEST_NEAR_MATCH = 3
_EXTRA_WORDS = 2
"""A name may be typed in more words than it has: "baby bel"."""


@dataclass(frozen=True)
class Found:
    value: str
    end: int
    distance: float = 0
    """0 for an exact match, rising to 1."""
    sure: bool = True
    rivals: tuple[str, ...] = ()


class Glossary:
    def __init__(self, fillings: Sequence[Filling]) -> None:
        # A name as it is printed comes first, so that no way of saying another can hide it.
        ways = [
            *((normalise(text), f.value) for f in fillings for text in f.written[:1]),
            *((f.words, f.value) for f in fillings),
            *((normalise(text), f.value) for f in fillings for text in f.written[1:]),
        ]
        self._values: dict[str, str] = {}
        for words, value in ways:
            self._values.setdefault(key(words), value)
        longest = max((len(words) for words, _ in ways), default=0)
        self._keys = list(self._values)
        self._most_words = longest + _EXTRA_WORDS
        self.vocabulary = frozenset(key((word,)) for f in fillings for word in f.words)

    def value_of(self, words: Words) -> str | None:
        return self._values.get(key(words))

    def exact(self, words: Words, start: int) -> Iterator[Found]:
        for end in self._ends(words, start):
            if (value := self.value_of(words[start:end])) is not None:
                yield Found(value, end)

    def near(self, words: Words, start: int, strange: frozenset[int]) -> Iterator[Found]:
        """Near matches that take in one of the `strange` words, which nothing else explains."""
        for end in self._ends(words, start):
            text = key(words[start:end])
            if strange.isdisjoint(range(start, end)) or len(text) < _SHORTEST_NEAR_MATCH:
                continue
            scores: dict[str, float] = {}
            for name, score, _ in process.extract(
                text, self._keys, scorer=fuzz.ratio, score_cutoff=_POSSIBLE_SCORE
            ):
                scores.setdefault(self._values[name], score)
            if not scores:
                continue
            (value, best), *others = scores.items()
            if not self._holds(words[start:end], value):
                rivals = tuple(other for other, score in others if best - score < _CLEAR_LEAD)
                yield Found(value, end, 1 - best / 100, best >= _SURE_SCORE and not rivals, rivals)

    def _holds(self, words: Words, value: str) -> bool:
        """Whether these words contain the exact name, and so are no misspelling of it."""
        return any(f.value == value for at in range(len(words)) for f in self.exact(words, at))

    def _ends(self, words: Words, start: int) -> range:
        return range(start + 1, min(len(words), start + self._most_words) + 1)


@functools.lru_cache(maxsize=32)
def glossary_of(fillings: tuple[Filling, ...]) -> Glossary:
    return Glossary(fillings)
