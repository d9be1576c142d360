"""Spell any sounds in words that a recogniser knows: "Babybel" as "baby bell"."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator

from voicecaller.hearing import phones as sounds
from voicecaller.hearing.phones import Phones
from voicecaller.hearing.pronouncing import dictionary

Words = tuple[str, ...]

# Costs, on the scale of phones.distance.
_JOIN_COST = 0.3  # Each further word invites a pause and blurs the sounds at its edges.
_TWO_WAYS_COST = 0.1  # A word with several pronunciations also matches sounds we did not mean.
_SLACK = 0.35  # How much worse than the best a spelling may be.
_LONGEST_WORD = 12  # Phones. Longer names are pieced together.


class SoundAlikes:
    """An index of known words by their sound. It is big, so keep it only while searching."""

    def __init__(self, knows: Callable[[str], bool]) -> None:
        entries = [(word, phones) for word, phones in dictionary() if knows(word)]
        ways = Counter(word for word, _ in entries)
        self._by_sound: dict[str, tuple[float, str]] = {}
        for word, phones in entries:
            entry = (_TWO_WAYS_COST * (ways[word] > 1), word)
            self._by_sound[phones] = min(entry, self._by_sound.get(phones, entry))

    def spell(self, phones: Phones, most: int) -> list[Words]:
        """The closest spellings, best first."""
        best: list[list[tuple[float, Words]]] = [[(0.0, ())]]
        for end in range(1, len(phones) + 1):
            dropped = 2 * sounds.gap_cost(phones[end - 1])
            options = {words: cost + dropped for cost, words in best[-1]}
            for start in range(max(0, end - _LONGEST_WORD), end):
                for extra, word in heapq.nsmallest(most, self._near(phones[start:end])):
                    for cost, words in best[start]:
                        total, longer = cost + extra + _JOIN_COST, (*words, word)
                        options[longer] = min(total, options.get(longer, total))
            best.append(heapq.nsmallest(most, ((cost, words) for words, cost in options.items())))
        return [words for cost, words in best[-1] if words and cost <= best[-1][0][0] + _SLACK]

    def _near(self, phones: Phones) -> Iterator[tuple[float, str]]:
        for cost, edited in _within_one_edit(phones):
            if entry := self._by_sound.get(" ".join(edited)):
                yield cost + entry[0], entry[1]


def _within_one_edit(phones: Phones) -> Iterator[tuple[float, Phones]]:
    yield 0.0, phones
    for i, phone in enumerate(phones):
        before, after = phones[:i], phones[i + 1 :]
        yield sounds.gap_cost(phone), before + after
        for other, cost in sounds.neighbours(phone):
            yield cost, (*before, other, *after)
    for i in range(len(phones) + 1):
        for faint, cost in sounds.FAINT.items():
            yield cost, (*phones[:i], faint, *phones[i:])
