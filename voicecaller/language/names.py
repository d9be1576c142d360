"""Finding names that are on no list, and keeping them as they were written.

Any short run of words might be a name. The grammar decides where one may stand, and the matcher
prefers readings in which everyday words keep their everyday meaning.
"""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from voicecaller.dialogue.expectation import Expectation
from voicecaller.language import slots
from voicecaller.language.grammar import everyday_words, first_names
from voicecaller.language.lexicon import Found
from voicecaller.rules.variants import LOGO, NUMBERS
from voicecaller.words import Words, key, name_key, normalise

_MOST_WORDS = 4
# On the scale of Found.distance. An everyday word in a name costs more than a phrase of its own.
_PER_EVERYDAY_WORD = 0.15
# Further than any near match of a player's name, yet cheaper than a stray word.
_STRANGER_DISTANCE = 0.45

_UNHEARD = r"\[\w+\]"  # The recogniser's mark for speech in no known words.
_FULL_STOP = r"(?<!\b[a-z])(?<!\b[dm]r)(?<!\bmrs)\.(?!\S)"
_BETWEEN_NAMES = re.compile(rf'[,;:!?&+/()"]|\band\b|{_UNHEARD}|{_FULL_STOP}', re.IGNORECASE)
_GUEST_LIST = re.compile(r"\b(?:for|with)\b.*(?:\band\b|&)", re.IGNORECASE)
_LETTER_BY_LETTER = re.compile(r"(?<![\w'\u2019])[^\W\d_](?:[ ,.-]+[^\W\d_](?![\w'\u2019])){2,}")


@dataclass(frozen=True)
class _Name:
    text: str
    distance: float
    is_marked: bool
    """A capital letter, or its place in a list, shows that it is a name."""


class WrittenNames:
    """The names that one utterance might hold."""

    def __init__(self, text: str, expectation: Expectation) -> None:
        self._text = text
        self._expectation = expectation

    def find(self, slot: str, words: Words, start: int) -> Iterator[Found]:
        if slot not in (slots.NAME, slots.NEWCOMER, slots.STRANGER):
            return
        for said, name in self._names.items():
            end = start + len(said)
            if words[start:end] == said and (name.is_marked or slot != slots.NAME):
                distance = _STRANGER_DISTANCE if slot == slots.STRANGER else 0
                yield Found(name.text, end, name.distance + distance)

    @cached_property
    def _names(self) -> dict[Words, _Name]:
        names = {}
        is_listing = bool(_GUEST_LIST.search(self._text))
        for part in _BETWEEN_NAMES.split(self._text):
            for run in _runs(part.split()):
                if self._could_be_a_name(run):
                    text = " ".join(run)
                    names[normalise(text)] = _Name(
                        string.capwords(text) if text.islower() else text,
                        _PER_EVERYDAY_WORD * sum(map(self._is_everyday, run)),
                        is_marked=is_listing or not text.islower(),
                    )
        for letters in _LETTER_BY_LETTER.findall(self._text):
            text = "".join(filter(str.isalpha, letters)).capitalize()
            names[normalise(letters)] = _Name(text, 0, is_marked=True)
        return names

    def _could_be_a_name(self, run: list[str]) -> bool:
        everyday = [word for word in run if self._is_everyday(word)]
        if len(everyday) == len(run) or any(word.islower() for word in everyday):
            return False
        # The recogniser writes no commas, so its "sam nana" is two people.
        listed = [word for word in run if word.islower() and word.capitalize() in first_names()]
        return "".join(run).isprintable() and not 1 < len(listed) == len(run)

    def _is_everyday(self, word: str) -> bool:
        topic, game = self._expectation.topic, self._expectation.game
        if name_key(word) in LOGO.colours:
            return game != NUMBERS.name
        everyday = everyday_words(topic, game)
        return all(part.isdigit() or key((part,)) in everyday for part in normalise(word))


def _runs(words: list[str]) -> Iterator[list[str]]:
    for start in range(len(words)):
        for end in range(start + 1, min(len(words), start + _MOST_WORDS) + 1):
            yield words[start:end]
