"""The intent model's classes: an act, with its value if it has one, such as "switch=twice=on"."""

from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Act
from voicecaller.language.grammar import grammar_for
from voicecaller.rules.variants import VARIANTS

TALK = "talk"
"""Not meant for the caller."""
OTHER = "other"
"""Meant for the caller, but nothing that it can do."""


def label_for(act: Act, value: str | None) -> str:
    return f"{act}={value}" if value else act.value


def act_and_value(label: str) -> tuple[Act, str | None]:
    act, _, value = label.partition("=")
    return Act(act), value or None


def is_live(label: str, topic: Topic) -> bool:
    """The model listens for the same acts as the grammar."""
    if label in (TALK, OTHER):
        return label == TALK or topic is not Topic.IDLE
    act, _ = act_and_value(label)
    return any(act in grammar_for(topic, game, False).acts for game in VARIANTS)
