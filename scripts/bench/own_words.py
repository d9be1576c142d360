"""Clips of requests in people's own words, and of names that the grammar lacks."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from intents import examples

from bench import trials
from bench.requests_typed import Request
from bench.stage import Setting, Stage
from bench.trials import Trial
from voicecaller.dialogue.commands import kind_of
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.language.grammar import first_names
from voicecaller.rules import numbers

_AT_A_TABLE = 6
_WHO_IS_PLAYING = Expectation(Topic.PLAYERS, "numbers")


def spoken(stage: Stage, setting: Setting, requests: Sequence[Request]) -> Iterator[Trial]:
    for voice, request in stage.cast(requests, 1):
        acts = [act for act in request.meant if kind_of(act, request.topic)]
        samples = trials.said(stage, setting, voice, request.words)
        table, act = examples.table(request.topic), acts[0] if acts else None
        yield Trial(table, samples, voice, request.words, act, or_else=tuple(acts[1:]))


def introductions(stage: Stage, setting: Setting, wording: str) -> Iterator[Trial]:
    for voice, name in _cast(stage):
        samples = trials.said(stage, setting, voice, wording.format(name))
        yield Trial(_WHO_IS_PLAYING, samples, voice, wording.format(name), "players", people=1)


def lists_of_names(stage: Stage, setting: Setting, wording: str) -> Iterator[Trial]:
    """However they are spelled, each must come out as one player."""
    names = names_in(stage)
    for voice, at in stage.cast(range(0, len(names) - 2, 2), 1):
        text = wording.format(*names[at : at + 3])
        samples = trials.said(stage, setting, voice, text)
        yield Trial(_WHO_IS_PLAYING, samples, voice, text, "players", people=wording.count("{}"))


def common_names(stage: Stage, setting: Setting, count: int) -> Iterator[Trial]:
    """Listed names, alone or with another."""
    names = [name for name in first_names() if name[0] in "CDEFIJLMW"]  # The rest are for tests.
    for voice, take in stage.cast(range(count), 1):
        name, other = stage.chance("common names", take).choice(names, 2, replace=False).tolist()
        text = ("{}.", "{}.", "I'm {}.", "{1} and {0}.")[take // 4 % 4].format(name, other)
        samples = trials.said(stage, setting, voice, text)
        yield Trial(_WHO_IS_PLAYING, samples, voice, text, "players", name=name)


def answering_to(stage: Stage, setting: Setting, names: Sequence[str]) -> Iterator[Trial]:
    """Each says their name to "Who called?". `names` are those that the caller has for them."""
    again = replace(stage, retake=(*stage.retake, 1))
    for at, ((voice, name), known_as) in enumerate(zip(_cast(stage), names, strict=True)):
        first = at - at % _AT_A_TABLE
        table = tuple(dict.fromkeys(names[first : first + _AT_A_TABLE]))
        asking = Expectation(Topic.PLAYER, "numbers", numbers.DECK.tokens, table)
        samples = trials.said(again, setting, voice, f"{name}.")
        yield Trial(asking, samples, voice, f"{name}.", "players", name=known_as)


def names_in(stage: Stage) -> list[str]:
    return trials.lines(f"names-{stage.split}.txt")


def _cast(stage: Stage) -> Iterator[tuple[str, str]]:
    return stage.cast(names_in(stage), 1)
