"""The labelled sentences: those in styles/, and a sample of the grammar's own.

A heading such as `[yes ready]` gives the lines below it the first of those labels that the caller
is listening for. Where it is listening for none of them, they are table talk. `[yes in confirm]`
uses them only in the topics named.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Act
from voicecaller.language.grammar import first_names, fixed_list, grammar_for
from voicecaller.language.inference.labels import TALK, is_live, label_for
from voicecaller.rules.variants import LOGO, VARIANTS

STYLES = Path(__file__).with_name("styles")
GRAMMAR = "grammar"

_MOST_LISTED_PER_LABEL = 12
_PATTERNS = ("four corners", "blackout", "diamond", "postage stamp", "frame", "two lines")
_SLOT = re.compile(r"\{(\w+)\}")
# These are bare names or letters, which say nothing of how the act is worded.
_NOT_SAMPLED = (None, Act.LETTERS, Act.TOKENS, Act.PLAYERS, Act.CLAIM_TYPE)


@dataclass(frozen=True)
class Example:
    text: str
    style: str
    labels: tuple[str, ...]
    topics: tuple[Topic, ...]

    def label_in(self, topic: Topic) -> str:
        return _first_live(self.labels, topic)


@cache
def _first_live(labels: tuple[str, ...], topic: Topic) -> str:
    return next((label for label in labels if is_live(label, topic)), TALK)


def table(topic: Topic) -> Expectation:
    """The game that the sentences talk about."""
    return Expectation(topic, LOGO.name, builtin_deck().tokens, LOGO.colours, ("Holiday",))


def written() -> Iterator[Example]:
    for file in sorted(STYLES.glob("*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                labels, _, only = line.strip("[]").partition(" in ")
                topics = tuple(map(Topic, only.split())) or tuple(Topic)
            elif line and not line.startswith("#"):
                yield Example(line, file.stem, tuple(labels.split()), topics)


def listed(chance: random.Random) -> Iterator[Example]:
    found: dict[str, dict[str, list[Topic]]] = defaultdict(lambda: defaultdict(list))
    for topic in Topic:
        for phrase in (p for game in VARIANTS for p in grammar_for(topic, game, False).phrases):
            if phrase.act not in _NOT_SAMPLED:
                found[label_for(phrase.act, phrase.value)][" ".join(phrase.words)].append(topic)
    for label, sentences in found.items():
        for text in chance.sample(sorted(sentences), min(len(sentences), _MOST_LISTED_PER_LABEL)):
            said = _SLOT.sub(lambda slot: chance.choice(_fillings(slot[1])), text)
            yield Example(said, GRAMMAR, (label,), tuple(dict.fromkeys(sentences[text])))


def _fillings(slot: str) -> tuple[str, ...]:
    return {
        "token": ("Twix",),
        "player": LOGO.colours,
        "colour": LOGO.colours,
        "owner": ("green's",),
        "deck": ("Holiday",),
        "place": tuple(map(" ".join, fixed_list("place"))),
        "theme": ("animal", "Christmas", "times tables", "first words"),
        "pattern": _PATTERNS,
        "shout": _PATTERNS,
        "ordinal": tuple(map(" ".join, fixed_list("ordinal"))),
        "side": tuple(map(" ".join, fixed_list("side"))),
        "number": ("two", "three", "five", "eight", "ten", "twenty"),
        "hundreds": ("five hundred",),
        "thousands": ("two thousand",),
    }.get(slot, first_names())
