"""Other ways that a sentence might arrive: padded, about other things, or misheard."""

import random
from collections.abc import Iterable, Sequence
from pathlib import Path

from rapidfuzz import fuzz, process

from voicecaller.language.grammar import first_names
from voicecaller.language.inference.sentence import ANY_PLAYER, ANY_TOKEN
from voicecaller.words import Words, normalise, spell

_OPENERS = (
    *("oh", "right", "okay", "um", "er", "so", "well", "hey", "sorry", "now then", "ooh", "and"),
    *("alright", "right then", "uh", "look", "actually", "oh dear", "okay so", "erm"),
)
_CLOSERS = ("please", "then", "love", "dear", "thanks", "now", "mate", "pet", "you know", "man")
_ASIDES = Path(__file__).with_name("asides.txt")
# Quoted, or put to somebody by name, a request is table talk.
_QUOTING = (
    *("he said", "she said", "I told him", "and then she goes", "you have to say", "you just say"),
    *("I was going to say", "don't say", "last time he shouted", "when you want it to, say"),
    *("I dreamt that", "imagine if I said", "my teacher always says", "she keeps saying"),
    *("I nearly said", "why did you say", "the man on the telly said"),
)
_RELATIVES = ("Mum", "Mom", "Dad", "Mummy", "Daddy", "Nana", "Gran", "Grandad", "Grandpa") * 4
_SHORTEST_TO_DAMAGE = 5
_SOFTENED = 0.1


class Varier:
    def __init__(self, vocabulary: Iterable[str], chance: random.Random) -> None:
        self._vocabulary = sorted(vocabulary)
        self._chance = chance
        lines = _ASIDES.read_text(encoding="utf-8").splitlines()
        self._asides = [normalise(line) for line in lines if not line.startswith("#")]

    def quote(self, words: Words) -> Words:
        return normalise(self._chance.choice(_QUOTING)) + words

    def readdress(self, words: Words) -> Words:
        return words + normalise(self._chance.choice(_RELATIVES + first_names()[::4]))

    def splice(self, words: Words, talk: Words) -> Words:
        """Table talk that begins or ends with a scrap of a request."""
        scrap, rest = self._chance.randint(1, max(1, len(words) // 2)), max(3, len(talk) // 2)
        return self._chance.choice((words[:scrap] + talk[-rest:], talk[:rest] + words[-scrap:]))

    def babble(self, sentences: Sequence[Words]) -> Words:
        """What dictation makes of talk that it cannot follow: scraps of familiar sentences."""
        scraps = []
        for words in self._chance.sample(sentences, self._chance.randint(3, 5)):
            at = self._chance.randrange(len(words))
            scraps += words[at : at + self._chance.choice((1, 1, 2))]
        return tuple(scraps)

    def blur(self, words: Words, sentences: Sequence[Words]) -> Words:
        """In a kitchen, about one word in five becomes some other common word."""
        lost = self._chance.sample(range(len(words)), len(words) // _SHORTEST_TO_DAMAGE)
        others = {at: self._chance.choice(self._chance.choice(sentences)) for at in lost}
        return tuple(others.get(at, word) for at, word in enumerate(words))

    def soften(self, words: Words) -> Words:
        """Now and then, with a word of the kind that people put before or after anything."""
        before, after = (
            self._chance.choice(ways).split() * (self._chance.random() < _SOFTENED)
            for ways in (_OPENERS, _CLOSERS)
        )
        return (*before, *words, *after)

    def vary(self, words: Words) -> Words:
        chance = self._chance
        varied = [part for word in words for part in self._swapped(word)]
        if len(varied) >= _SHORTEST_TO_DAMAGE and chance.random() < 0.4:
            at = chance.randrange(len(varied))
            varied[at : at + 1] = self._misheard(varied[at])
        if chance.random() < 0.35:
            varied[:0] = chance.choice(self._asides)
        if chance.random() < 0.15:
            varied += chance.choice(self._asides)
        if chance.random() < 0.3:
            varied[:0] = chance.choice(_OPENERS).split()
        if chance.random() < 0.25:
            varied += chance.choice(_CLOSERS).split()
        if chance.random() < 0.15:
            varied = [word.replace("'", "") for word in varied]
        return tuple(varied)

    def _swapped(self, word: str) -> Words:
        """Number bingo's tokens are not masked, and nor is the name of somebody not playing."""
        chance = self._chance
        if word.removesuffix("'s") == ANY_TOKEN and chance.random() < 0.6:
            ball = chance.randrange(75)
            return ("bingo"[ball // 15],) * (chance.random() < 0.3) + spell(ball + 1)
        if word.capitalize() in first_names() and word not in (ANY_PLAYER, *self._vocabulary):
            return normalise(chance.choice((ANY_PLAYER, word, chance.choice(first_names()))))
        return (word,)

    def _misheard(self, word: str) -> list[str]:
        """A recogniser drops a word, doubles it, or writes one like it."""
        alike = [each for each, *_ in process.extract(word, self._vocabulary, scorer=fuzz.ratio)]
        return self._chance.choice(([], [word, word], *([other] for other in alike[1:4])))
