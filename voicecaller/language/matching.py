"""Covering an utterance with a grammar's phrases."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field

from voicecaller.language.glossary import Found
from voicecaller.language.grammar import Phrase
from voicecaller.words import Words, key

# A phrase costs 1, so the reading with the fewest, longest phrases wins: "Red Bull" is not "red".
_STRAY_COST = 4
_DISTANCE_COST = 10

Finder = Callable[[str, int], Iterable[Found]]
"""Given a slot and a position, what fills the slot from there."""


@dataclass(frozen=True)
class Match:
    phrase: Phrase
    start: int
    end: int
    slots: tuple[tuple[str, Found], ...] = ()
    said: Words = ()

    @property
    def cost(self) -> float:
        return 1 + _DISTANCE_COST * sum(found.distance for _, found in self.slots)

    def found(self, *slots: str) -> list[Found]:
        return [found for slot, found in self.slots if slot in slots]


@dataclass(frozen=True)
class Cover:
    matches: tuple[Match, ...] = ()
    strays: int = 0
    """Words that no phrase accounts for."""
    cost: float = 0


@dataclass
class _Node:
    words: dict[str, "_Node"] = field(default_factory=dict)
    slots: dict[str, "_Node"] = field(default_factory=dict)
    phrase: Phrase | None = None


class Matcher:
    """A trie of phrases. Of two with the same words, the first listed wins."""

    def __init__(self, phrases: Iterable[Phrase]) -> None:
        self._root = _Node()
        for phrase in phrases:
            node = self._root
            for word in phrase.words:
                edges, edge = (node.slots, word) if word[0] == "{" else (node.words, key((word,)))
                if edge not in edges:
                    edges[edge] = _Node()
                node = edges[edge]
            node.phrase = node.phrase or phrase

    def whole(self, words: Words, find: Finder) -> Match | None:
        """The one phrase that is the entire utterance."""
        matches = (match for match in self._from(words, 0, find) if match.end == len(words))
        return min(matches, key=lambda match: match.cost, default=None)

    def openings(self, words: Words, find: Finder) -> Iterator[Match]:
        """The phrases that the utterance begins with."""
        return self._from(words, 0, find)

    def cover(self, words: Words, find: Finder) -> Cover:
        """The cheapest string of phrases and stray words."""
        best = {0: Cover()}
        for start in range(len(words)):
            before = best[start]
            steps = [
                (
                    match.end,
                    Cover((*before.matches, match), before.strays, before.cost + match.cost),
                )
                for match in self._from(words, start, find)
            ]
            skipped = Cover(before.matches, before.strays + 1, before.cost + _STRAY_COST)
            for end, cover in (*steps, (start + 1, skipped)):
                if end not in best or cover.cost < best[end].cost:
                    best[end] = cover
        return best[len(words)]

    def _from(self, words: Words, start: int, find: Finder) -> Iterator[Match]:
        def walk(node: _Node, at: int, slots: tuple[tuple[str, Found], ...]) -> Iterator[Match]:
            if node.phrase:
                yield Match(node.phrase, start, at, slots, words[start:at])
            if at == len(words):
                return
            if child := node.words.get(key(words[at : at + 1])):
                yield from walk(child, at + 1, slots)
            for slot, child in node.slots.items():
                for found in find(slot, at):
                    yield from walk(child, found.end, (*slots, (slot, found)))

        return walk(self._root, start, ())
