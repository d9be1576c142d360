"""The marked sentences: those in styles/, and a sample of the grammar's own.

Their format is set out in docs/training.md.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.commands import kind_of
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.language.grammar import Phrase, grammar_for
from voicecaller.language.inference.labels import TALK, act_and_value, label_for
from voicecaller.rules.variants import LOGO, VARIANTS

STYLES = Path(__file__).with_name("styles")
GRAMMAR = "grammar"

_HEADING = re.compile(r"\[([^]]+)\]")
_PLACEHOLDER = re.compile(r"\{(\w+)(?::([^}]*))?\}")
_MOST_LISTED_PER_LABEL = 12
_CARD_NUMBER = re.compile(r"((?:card|ticket) (?:number )?)\{number\}")
_SLOTS = {
    **dict.fromkeys(("{name}", "{newcomer}"), "{name}"),
    **dict.fromkeys(("{deck}", "{theme}"), "{game}"),
    **{slot: slot for slot in ("{player}", "{source}", "{token}", "{number}", "{place}")},
    "{owner}": "{player}'s",
    "{pattern}": "{prize}",
}


class Part(NamedTuple):
    """Plain words, or a placeholder with any words that it keeps."""

    text: str
    slot: str | None = None


class Request(NamedTuple):
    labels: tuple[str, ...]
    parts: tuple[Part, ...]

    def label_in(self, topic: Topic) -> str:
        return _first_live(self.labels, topic)


@dataclass(frozen=True)
class Example:
    text: str
    style: str
    labels: tuple[str, ...]
    """Of its first request."""
    topics: tuple[Topic, ...] = tuple(Topic)

    @cached_property
    def requests(self) -> tuple[Request, ...]:
        first, *rest = _HEADING.split(self.text)
        labels = [self.labels, *(tuple(heading.split()) for heading in rest[::2])]
        return tuple(map(Request, labels, map(_parts, (first, *rest[1::2]))))

    @cached_property
    def slots(self) -> frozenset[str]:
        return frozenset(slot for slot, _ in _PLACEHOLDER.findall(self.text))

    @cached_property
    def act(self) -> str:
        return act_and_value(self.labels[0])[0]


@cache
def is_live(label: str, topic: Topic) -> bool:
    return label == TALK or kind_of(act_and_value(label)[0], topic) is not None


def table(topic: Topic) -> Expectation:
    """A game to try sentences in."""
    return Expectation(topic, LOGO.name, builtin_deck().tokens, LOGO.colours, ("Holiday",))


def written() -> Iterator[Example]:
    for file in sorted(STYLES.glob("*.txt")):
        for line in file.read_text(encoding="utf-8").splitlines():
            if heading := _HEADING.fullmatch(line):
                labels, _, only = heading[1].partition(" in ")
                topics = tuple(map(Topic, only.split())) or tuple(Topic)
            elif line and not line.startswith("#"):
                yield Example(line, file.stem, tuple(labels.split()), topics)


def listed(labels: frozenset[str], chance: random.Random) -> Iterator[Example]:
    """Some for each of the labels."""
    found: dict[str, dict[str, set[Topic]]] = defaultdict(lambda: defaultdict(set))
    for topic in Topic:
        for phrase in (p for game in VARIANTS for p in grammar_for(topic, game, False).phrases):
            if (label := label_for(phrase.act or "", phrase.value)) in labels and _is_plain(phrase):
                text = " ".join(_SLOTS.get(word, word) for word in phrase.words)
                found[label][_CARD_NUMBER.sub(r"\1{card}", text)].add(topic)
    for label, sentences in found.items():
        for text in chance.sample(sorted(sentences), min(len(sentences), _MOST_LISTED_PER_LABEL)):
            yield Example(text, GRAMMAR, (label,), tuple(sorted(sentences[text])))


def _is_plain(phrase: Phrase) -> bool:
    """Whether it is a whole sentence, in which placeholders can mark all that has a role."""
    slots = {word for word in phrase.words if word.startswith("{")}
    return not (phrase.is_piece or phrase.place or phrase.number) and slots <= _SLOTS.keys()


@cache
def _first_live(labels: tuple[str, ...], topic: Topic) -> str:
    return next((label for label in labels if is_live(label, topic)), TALK)


def _parts(text: str) -> tuple[Part, ...]:
    first, *rest = _PLACEHOLDER.split(text)
    parts = [Part(first)]
    for slot, kept, after in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
        parts += Part(kept or "", slot), Part(after)
    return tuple(parts)
