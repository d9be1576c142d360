"""Other ways that a sentence's words might arrive: typed carelessly, or misheard."""

import random
import string
from collections.abc import Iterable
from functools import cache

from rapidfuzz import fuzz, process

from intents.filling import Marked, marked
from voicecaller.language.inference.reading import Role
from voicecaller.language.inference.sentence import ANY_PLAYER, ANY_TOKEN, BREAK, MARKS, QUESTION

_OPENERS = (
    *("oh", "right", "okay", "um", "er", "so", "well", "hey", "sorry", "now then", "ooh", "and"),
    *("alright", "right then", "uh", "look", "actually", "oh dear", "okay so", "erm", "ok", "ok"),
    *("oh and", "also", "but", "oops", "hmm", "ah", "please"),
)
_CLOSERS = (
    *("please", "then", "love", "dear", "thanks", "now", "mate", "pet", "you know", "man"),
    *("please", "please", "sorry", "lol", "actually", "thank you", "ok"),
)
_ASKING = frozenset(
    {"can", "could", "would", "will", "shall", "may", "is", "are", "was", "were", "has", "have"}
    | {"did", "does", "do", "what", "what's", "who", "who's", "whose", "which", "where", "where's"}
    | {"when", "why", "how", "how's", "am", "isn't"}
)
_OTHERWISE = {
    **{"you": "u", "please": "pls", "okay": "ok", "are": "r", "thanks": "thx", "centre": "center"},
    **{"colour": "color", "yes": "yeah", "them": "em", "points": "pts", "seconds": "secs"},
    **{"minutes": "mins", "because": "cos", "can": "could", "could": "can", "he": "she"},
    **{"she": "he", "he's": "she's", "she's": "he's", "him": "her", "his": "her"},
    **{"card": "ticket", "ticket": "card", "board": "card", "rounds": "hands", "hands": "rounds"},
}
_ALSO_NAMES = frozenset({"will", "may", "mark", "bill", "pat", "rob", "win", "hope", "max", "miss"})
_DECISIVE = frozenset({"not", "no", "don't", "on", "off", "isn't", "up", "down", "can't", *MARKS})
_SHORTEST_TO_DAMAGE = 5
_SHORTEST_TO_MISTYPE = 4


class Varier:
    def __init__(
        self, vocabulary: Iterable[str], tokens: Iterable[str], chance: random.Random
    ) -> None:
        """The `tokens` are everyday words that some deck has, and so would mask."""
        self._running_words = list(vocabulary)
        self._vocabulary = sorted(set(self._running_words))
        self._tokens = frozenset(token.lower() for token in tokens)
        self._chance = chance
        self._alike = cache(self._words_like)

    def softened(self, words: list[Marked], share: float) -> list[Marked]:
        """Now and then, with a word of the kind that people put before or after anything."""
        chance = self._chance
        if chance.random() < share:
            words = [*marked(chance.choice(_OPENERS) + chance.choice(("", ","))), *words]
        if chance.random() < share * 0.7:
            words = [*words, *marked(chance.choice(("", ",")) + chance.choice(_CLOSERS))]
        return words

    def questioning(self, words: list[Marked]) -> list[Marked]:
        """The sentences are mostly written without their question marks."""
        texts = [each.word.text for each in words]
        last_break = max((at + 1 for at, text in enumerate(texts[:-1]) if text in MARKS), default=0)
        is_question = texts[0] in _ASKING or texts[last_break] in _ASKING
        is_marked = self._chance.random() < (0.7 if is_question else 0.02)
        return [*words, *marked(QUESTION)] if is_marked and texts[-1] not in MARKS else words

    def reworded(self, words: list[Marked]) -> list[Marked]:
        return [self._reworded(each) for each in words]

    def typed(self, words: list[Marked]) -> list[Marked]:
        chance = self._chance
        if chance.random() < 0.12:
            at = chance.randrange(len(words))
            if not words[at].word.is_mask and len(words[at].word.text) >= _SHORTEST_TO_MISTYPE:
                words = [*words[:at], self._mistyped(words[at]), *words[at + 1 :]]
        if chance.random() < 0.15:
            words = [w if w.word.is_mask else w.saying(w.word.text.replace("'", "")) for w in words]
        return words

    def heard(self, words: list[Marked]) -> list[Marked]:
        """A recogniser drops a word, doubles it, or writes one like it or any other."""
        chance, words = self._chance, list(words)
        for _ in range(len(words) // _SHORTEST_TO_DAMAGE if chance.random() < 0.4 else 0):
            at = chance.randrange(len(words))
            if not words[at].role and words[at].word.text not in _DECISIVE:
                words[at : at + 1] = self._misheard(words[at])
        return words

    def cased(self, words: list[Marked], has_capitals: bool, is_opening: bool) -> list[Marked]:
        """With the names' capitals or without, and perhaps one to begin."""
        cased = []
        for at, each in enumerate(words):
            is_capital = (has_capitals and each.word.is_capital) or (is_opening and not at)
            if has_capitals and each.role in (None, Role.GAME) and each.word.text not in MARKS:
                follows_mark = at and words[at - 1].word.text in (BREAK, QUESTION)
                is_capital |= self._chance.random() < (0.2 if follows_mark or each.role else 0.01)
            is_same = is_capital == each.word.is_capital
            cased.append(
                each if is_same else each._replace(word=each.word._replace(is_capital=is_capital))
            )
        return cased

    def _reworded(self, each: Marked) -> Marked:
        text = each.word.text
        if each.word.is_mask or each.role not in (None, Role.PRIZE):
            return each
        if text in _OTHERWISE and self._chance.random() < 0.1:
            return each.saying(_OTHERWISE[text])
        if (text in _ALSO_NAMES or text in self._tokens) and self._chance.random() < 0.06:
            return each.saying(ANY_PLAYER if text in _ALSO_NAMES else ANY_TOKEN, is_mask=True)
        return each

    def _mistyped(self, each: Marked) -> Marked:
        chance, text = self._chance, each.word.text
        at = chance.randrange(1, len(text) - 1)
        one, two = text[at : at + 2]
        slip = chance.choice(
            (two, two + one, one * 2 + two, chance.choice(string.ascii_lowercase) + two)
        )
        return each.saying(text[:at] + slip + text[at + 2 :])

    def _misheard(self, each: Marked) -> list[Marked]:
        chance = self._chance
        alike, other = (
            chance.choice(self._alike(each.word.text)),
            chance.choice(self._running_words),
        )
        return chance.choice(
            ([], [each, each], *[[each.saying(alike)]] * 2, *[[each.saying(other)]] * 2)
        )

    def _words_like(self, word: str) -> list[str]:
        return [each for each, *_ in process.extract(word, self._vocabulary, scorer=fuzz.ratio)][
            1:4
        ]
