"""The people in a sentence about who is playing: "it'll be Priya and her brother Kwame"."""

import re
import string
from collections.abc import Iterator
from dataclasses import replace

from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.language.grammar import first_names
from voicecaller.language.inference.sentence import Sentence
from voicecaller.rules.players import LONGEST_NAME, ChosenColours
from voicecaller.rules.variants import COLOURS
from voicecaller.words import normalise

SETTING_UP = (Topic.IDLE, Topic.LOBBY, Topic.GAME, Topic.PLAYERS, Topic.LENGTH, Topic.AGAIN)

_WORD_OR_MARK = re.compile(r"[^\W\d_]+(?:['\u2019-][^\W\d_]+)*|\S")
_CONTRACTION = re.compile(r"['\u2019](s|ll|d)$")
_EXCLAMATION = re.compile(r"^\w+[,!.]\s+(?!(me|and)\b)(?=[a-z]|I\b)")
_AROUND_NAMES = frozenset({",", "&", "and", "for", "with", "plus", "add", "is", "i'm", "it's"})
_SENTENCE_ENDS = ("", ".", "!", "?")


def takes_names(expectation: Expectation) -> bool:
    """Whether new names may be given: until a game's first call."""
    topic = expectation.topic
    return topic in SETTING_UP or (topic is Topic.NEXT_ROUND and expectation.after_claim)


def with_newcomers_seated(sentence: Sentence, everyday: frozenset[str]) -> Sentence:
    """In set-up, count new names as players, so that they are masked like any other name."""
    expectation = sentence.expectation
    if expectation.topic not in SETTING_UP:
        return sentence
    names = (*expectation.players, *_names(sentence.text, everyday, COLOURS))
    return Sentence(sentence.text, replace(expectation, players=names, game=None))


def newcomers_in(
    sentence: Sentence, everyday: frozenset[str]
) -> tuple[tuple[str, ...], ChosenColours]:
    """The players, and their colours. A colour that follows no name is a player."""
    colours = sentence.expectation.table_colours
    players: list[str] = []
    chosen: dict[str, str] = {}
    for name in _names(sentence.text, everyday, colours):
        if name in colours and players and players[-1] not in (*colours, *chosen):
            chosen[players[-1]] = name
        elif len(name) <= LONGEST_NAME:
            players.append(name)
    return tuple(dict.fromkeys(players)), tuple(chosen.items())


def _names(text: str, everyday: frozenset[str], colours: tuple[str, ...]) -> Iterator[str]:
    words = ["", *_WORD_OR_MARK.findall(_EXCLAMATION.sub("", text)), ""]
    run: list[str] = []
    for before, written, after in zip(words, words[1:], [*words[2:], ""], strict=False):
        word = _CONTRACTION.sub("", written)
        if word.lower() not in colours and _is_a_name(before, word, after, everyday):
            run.append(string.capwords(word) if word.islower() else word)
            continue
        if run:
            yield " ".join(run)
            run = []
        if word.lower() in colours:
            yield word.lower()


def _is_a_name(before: str, word: str, after: str, everyday: frozenset[str]) -> bool:
    if not (parts := normalise(word)) or len(word) < 2 or not word[0].isalpha():
        return False
    is_listed = word.capitalize() in first_names()
    has_telling_capital = word.istitle() and before not in _SENTENCE_ENDS
    if everyday.issuperset(parts):
        return is_listed and has_telling_capital
    is_in_a_list = before.lower() in _AROUND_NAMES or after.lower() in ("and", "&")
    return is_listed or has_telling_capital or is_in_a_list or word.istitle()
