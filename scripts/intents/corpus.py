"""The sentences as dictation takes them: masked, and each with what it means in every topic."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from intents.examples import Example, Part
from intents.filling import Filler, Moment
from intents.showing import Shower
from voicecaller.dialogue.expectation import Topic
from voicecaller.language.grammar import first_names
from voicecaller.language.inference.corpus import SENTENCES
from voicecaller.language.inference.labels import TALK
from voicecaller.language.inference.sentence import ANY_PLAYER, ANY_TOKEN, MARKS
from voicecaller.language.names import KIN

_SOFTENED = 0.1
_MOST_WORDS = 9
"""Longer lines are spoken in several breaths, and would only swell the recogniser's graph."""
# Their words are not English, so dictation would not know how they sound.
_UNSPEAKABLE = ("cant=language", "pronounce")


def save_corpus(examples: Sequence[Example]) -> None:
    """A request is listened for only where it means something."""
    short = (each for each in examples if len(each.text.split()) <= _MOST_WORDS)
    spoken = [example for example in short if example.labels[0] not in _UNSPEAKABLE]
    labels = sorted({TALK, *(label for example in spoken for label in example.labels)})

    def meaning(example: Example, topic: Topic) -> int:
        label = example.requests[0].label_in(topic)
        return labels.index(label) if topic in example.topics and label in example.labels else -1

    np.savez_compressed(
        SENTENCES,
        lines=np.frombuffer("\n".join(_lines(spoken)).encode(), np.uint8),
        labels=labels,
        topics=[topic.value for topic in Topic],
        meanings=np.array([[meaning(each, topic) for each in spoken] for topic in Topic], np.int16),
    )


def _lines(examples: Sequence[Example]) -> Iterator[str]:
    chance = random.Random(0)
    filler, varier = Filler(examples, chance), Shower(examples, chance).varier
    for example in examples:
        words = []
        for request in example.requests:
            parts = tuple(_masked(part, request.labels[0], chance) for part in request.parts)
            words += filler.fill(request._replace(parts=parts), Moment(Topic.PLAY, False))
        texts = (each.word.text for each in varier.softened(words, _SOFTENED))
        yield " ".join(text for text in texts if text not in MARKS)


def _masked(part: Part, label: str, chance: random.Random) -> Part:
    """Once a game is under way, only its players are masked, so other names stay as words."""
    match part.slot:
        case "name" if label in ("join", "rename", "take_over"):
            return Part(chance.choice(first_names()), part.slot)
        case "other" if chance.random() < 0.5:
            return Part(chance.choice(KIN), part.slot)
        case "player" | "source" | "other" | "name" | "team" | "colour":
            return Part(ANY_PLAYER, part.slot)
        case "token" | "wrong" | "thing" | "brand":
            return Part(ANY_TOKEN, part.slot)
        case "tokens":
            return Part(" ".join([ANY_TOKEN] * 4))
    return part
