"""Finding names that are on no list, and keeping them as they were written.

Any short run of words might be a name. The grammar decides where one may stand, and the matcher
prefers readings in which everyday words keep their everyday meaning.
"""

import re
import string
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from voicecaller.dialogue.expectation import Expectation
from voicecaller.language import slots
from voicecaller.language.glossary import Found
from voicecaller.language.grammar import common_words, first_names, reserved_words
from voicecaller.rules.players import LONGEST_NAME
from voicecaller.rules.variants import COLOURS
from voicecaller.words import Words, key, name_key, normalise

KIN = ("Mum", "Dad", "Nana", "Grandad", "Grandma", "Mom", "Gran", "Mummy", "Daddy", "Grandpa")
_MOST_WORDS = 4
_EPITHETS = ("big", "little", "old", "great", "mr", "mrs")
_TITLES = ("aunt", "auntie", "aunty", "uncle", "cousin", "tia", "tio")
_PARTICLES = ("al", "bin", "da", "de", "der", "di", "du", "la", "van", "von")
# On the scale of Found.distance. An everyday word in a name costs more than a phrase of its own.
_PER_EVERYDAY_WORD = 0.15
# Further than any near match of a player's name, yet cheaper than a stray word.
_STRANGER_DISTANCE = 0.45

_UNHEARD = r"\[\w+\]"  # The recogniser's mark for speech in no known words.
_FULL_STOP = r"(?<![\s.][a-z])(?<!^[a-z])(?<!\b[dm]r)(?<!\bmrs)\.(?!\S)"
_BETWEEN_NAMES = re.compile(rf'[,;:!?&+/()"]|\band\b|{_UNHEARD}|{_FULL_STOP}', re.IGNORECASE)
_GUEST_LIST = re.compile(r"\b(?:for|with)\b.*(?:\band\b|&)", re.IGNORECASE)
_LATER_CAPITAL = re.compile(r"\S[ ,]+[A-Z][a-z]")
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
        for said, name in self._names_for(slot).items():
            end = start + len(said)
            if words[start:end] == said:
                distance = _STRANGER_DISTANCE if slot == slots.STRANGER else 0
                yield Found(name.text, end, name.distance + distance)

    def _names_for(self, slot: str) -> dict[Words, _Name]:
        match slot:
            case slots.NEWCOMER | slots.STRANGER:
                return self._written | self._spelled
            case slots.NAME:
                return {said: name for said, name in self._written.items() if name.is_marked}
            case slots.SPELLED:
                return self._spelled
            case slots.NEWCOMER_IS:
                return {
                    said: replace(name, text=name.text[:-2])
                    for said, name in self._written.items()
                    if said[-1].endswith("'s")
                }
        return {}

    @cached_property
    def _written(self) -> dict[Words, _Name]:
        names = {}
        is_listing = bool(_GUEST_LIST.search(self._text))
        for part in _BETWEEN_NAMES.split(self._text):
            for run in filter(self._could_be_a_name, self._runs(part.split())):
                text = " ".join(run)
                names[normalise(text)] = _Name(
                    string.capwords(text) if text.islower() else text,
                    _PER_EVERYDAY_WORD * sum(map(self._is_everyday, run)),
                    is_marked=is_listing or self._has_a_telling_capital(text),
                )
        return names

    @cached_property
    def _spelled(self) -> dict[Words, _Name]:
        return {
            normalise(letters): _Name(name.capitalize(), 0, is_marked=True)
            for letters in _LETTER_BY_LETTER.findall(self._text)
            if len(name := "".join(filter(str.isalpha, letters))) <= LONGEST_NAME
        }

    def _runs(self, words: list[str]) -> Iterator[list[str]]:
        """Every run of words that might be a name. None ends between two unknown words."""
        is_unknown = [not (self._is_everyday(word) or _is_listed(word)) for word in words]
        inside = {at for at in range(1, len(words)) if is_unknown[at - 1] and is_unknown[at]}
        edges = [at for at in range(len(words) + 1) if at not in inside]
        for at, start in enumerate(edges):
            for end in edges[at + 1 : at + 1 + _MOST_WORDS]:
                yield words[start:end]

    def _could_be_a_name(self, run: list[str]) -> bool:
        text = " ".join(run)
        if len(text) > LONGEST_NAME or not text.isprintable() or not all(map(normalise, run)):
            return False
        if self._text.rstrip().endswith("?") and not self._has_a_telling_capital(text):
            return False
        named = run[1:] if run[0].lower() in _EPITHETS else run
        everyday = [word for word in named if self._is_everyday(word)]
        if len(everyday) == len(named) or any(word.islower() for word in everyday):
            return False
        small = [word for word in named if word.islower() and word not in _PARTICLES]
        if len(named) == 1 or not small:
            return True
        if len(named) > 2 or (all(map(_is_listed, named)) and not is_title(named[0])):
            return False  # The recogniser writes no commas, so its "sam nana" is two people.
        # Someone who uses capitals would give a surname one, so "Lovely gravy" is no name.
        return text.islower() or is_title(named[0])

    def _is_everyday(self, word: str) -> bool:
        topic, game = self._expectation.topic, self._expectation.game
        if name_key(word) in COLOURS:
            return bool(self._expectation.table_colours)
        parts = {key((part,)) for part in normalise(word) if not part.isdigit()}
        everyday = reserved_words if self._has_a_telling_capital(word) else common_words
        return parts <= everyday(topic, game)

    def _has_a_telling_capital(self, text: str) -> bool:
        """Whether a capital marks it as a name. At the start, only if a later word has one too."""
        is_first = self._text.lstrip().startswith(text)
        return not text.islower() and (not is_first or bool(_LATER_CAPITAL.search(self._text)))


def is_title(word: str) -> bool:
    """Whether it and a name after it are one person."""
    return word.lower() in _TITLES


def _is_listed(word: str) -> bool:
    return word.capitalize() in first_names()
