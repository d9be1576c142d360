"""The tokens, players, decks and numbers within a sentence."""

from collections.abc import Iterator
from functools import cached_property

from voicecaller.dialogue.expectation import Expectation
from voicecaller.language import slots
from voicecaller.language.glossary import Found, glossary_of
from voicecaller.words import Words, is_numeral, normalise, spoken

# The model sees every brand as one brand and every player as one name, so any deck will do.
ANY_TOKEN = "pepsi"
ANY_PLAYER = "sam"

_SHORTEST_MISSPELLING = 6
_BEFORE_THE_PRONOUN_ONE = frozenset(
    {"the", "that", "this", "which", "last", "next", "first", "other", "another", "no", "a"}
)
_COUNTED = ("hand", "round", "game")

Finds = dict[int, Found]
"""What was found, by the position of its first word."""


class Sentence:
    def __init__(self, text: str, expectation: Expectation) -> None:
        self.text = text
        self.expectation = expectation
        self.words = normalise(text)
        self._stems = tuple(word.removesuffix("'s") for word in self.words)

    @cached_property
    def masked(self) -> Words:
        """The words as the model sees them."""
        masks = {at: (found.end, ANY_PLAYER) for at, found in self.players.items()}
        if not self.expectation.has_numbers:
            masks |= {at: (found.end, ANY_TOKEN) for at, found in self.tokens.items()}
        words = list(self.words)
        for at, (end, mask) in sorted(masks.items(), reverse=True):
            words[at:end] = [mask + "'s" * words[end - 1].endswith("'s")]
        return spoken(words)

    @cached_property
    def spoken(self) -> str:
        return " ".join(spoken(self.words))

    @cached_property
    def tokens(self) -> Finds:
        found = self._find(slots.TOKEN, or_misspelt=not self.expectation.has_numbers)
        return {at: each for at, each in found.items() if not self._is_pronoun(at)}

    @cached_property
    def players(self) -> Finds:
        """The players named, other than within a token, such as the "red" of "Red Bull"."""
        taken = {word for at, found in self.tokens.items() for word in range(at, found.end)}
        found = self._find(slots.PLAYER)
        return {at: each for at, each in found.items() if taken.isdisjoint(range(at, each.end))}

    @property
    def deck(self) -> str | None:
        return next((found.value for found in self._find(slots.DECK).values()), None)

    @cached_property
    def themes(self) -> Finds:
        return self._find(slots.THEME)

    @cached_property
    def patterns(self) -> Finds:
        """The patterns named. Within a sentence a lone letter counts, as in "make it a T"."""
        letters = {p.name for p in self.expectation.patterns if len(p.name) == 1}
        lone = {at: Found(word, at + 1) for at, word in enumerate(self.words) if word in letters}
        found = self._find(slots.PATTERN)
        taken = {word for at, each in found.items() for word in range(at, each.end)}
        return dict(sorted((found | {at: f for at, f in lone.items() if at not in taken}).items()))

    @cached_property
    def amounts(self) -> dict[int, int]:
        """Each number, by the position of the word after it."""
        parts = self._find(*slots.AMOUNTS)
        parts |= {at: Found(w, at + 1) for at, w in enumerate(self.words) if is_numeral(w)}
        amounts: dict[int, int] = {}
        for at, found in sorted(parts.items()):
            before = at - 1 if self.words[at - 1] == "and" else at
            hundreds = amounts.pop(before) if amounts.get(before, 1) % 100 == 0 else 0
            if not self._is_pronoun(at):
                amounts[found.end] = hundreds + int(found.value)
        return amounts

    def has(self, *words: str) -> bool:
        return not set(words).isdisjoint(self.words)

    def _is_pronoun(self, at: int) -> bool:
        before, word, after = ("", *self.words, "")[at : at + 3]
        return word == "one" and before in _BEFORE_THE_PRONOUN_ONE and after not in _COUNTED

    def _find(self, *kinds: str, or_misspelt: bool = False) -> Finds:
        """The longest match at each place, from left to right."""
        finds: Finds = {}
        at = 0
        while at < len(self.words):
            matches = self._matches(kinds, at, or_misspelt)
            if best := max(matches, key=lambda found: (-found.distance, found.end), default=None):
                finds[at] = best
            at = best.end if best else at + 1
        return finds

    def _matches(self, kinds: tuple[str, ...], at: int, or_misspelt: bool) -> Iterator[Found]:
        for glossary in (glossary_of(slots.fillings_for(kind, self.expectation)) for kind in kinds):
            yield from glossary.exact(self.words, at)
            yield from glossary.exact(self._stems, at)
            if or_misspelt and len(self.words[at]) >= _SHORTEST_MISSPELLING:
                near = glossary.near(self._stems[: at + 1], at, frozenset({at}))
                yield from (found for found in near if found.sure)
