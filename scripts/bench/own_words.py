"""Requests in people's own words, and names that the grammar lacks, spoken in a kitchen."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from intents import examples

from bench import requests_typed, trials
from bench.listening import Outcome, listen
from bench.report import Row, share_of
from bench.requests_typed import Request
from bench.stage import BOTH, Setting, Stage
from bench.trials import Trial
from voicecaller.dialogue.commands import kind_of
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.pronouncing import sound_alike
from voicecaller.language.grammar import first_names
from voicecaller.rules import numbers

_AT_A_TABLE = 6
_WHO_IS_PLAYING = Expectation(Topic.PLAYERS, "numbers")


def rows(ears: Ears, stage: Stage) -> Iterator[Row]:
    asked = [each for each in requests_typed.requests(stage.split) if not each.may_be_talk][::2]
    for setting in BOTH:
        yield from _requests(ears, stage, setting, asked)
        yield from _names(ears, stage, setting)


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


def answering_to(stage: Stage, setting: Setting, names: Sequence[str | None]) -> Iterator[Trial]:
    """Each says their name to "Who called?". `names` are those that the caller has for them."""
    again = replace(stage, retake=(*stage.retake, 1))
    for at, ((voice, name), known_as) in enumerate(zip(_cast(stage), names, strict=True)):
        first = at - at % _AT_A_TABLE
        table = tuple(dict.fromkeys(filter(None, names[first : first + _AT_A_TABLE])))
        asking = Expectation(Topic.PLAYER, "numbers", numbers.DECK.tokens, table)
        samples = trials.said(again, setting, voice, f"{name}.")
        yield Trial(asking, samples, voice, f"{name}.", "players", name=known_as or name)


def names_in(stage: Stage) -> list[str]:
    return trials.lines(f"names-{stage.split}.txt")


def _requests(
    ears: Ears, stage: Stage, setting: Setting, asked: Sequence[Request]
) -> Iterator[Row]:
    outcomes = listen(ears, spoken(stage, setting, asked))
    yield Row(f"Natural shouts and requests, {setting}", share_of(o.right for o in outcomes), "75%")
    yield Row("... taken for another", share_of(bool(o.act) and not o.right for o in outcomes))
    yield Row("... asked about", share_of(not o.act and _is_asked_about(o) for o in outcomes))


def _names(ears: Ears, stage: Stage, setting: Setting) -> Iterator[Row]:
    tries = (listen(ears, introductions(stage, setting, each)) for each in ("I'm {}.", "{}."))
    enrolled = [
        _name_from(name, *both) for name, *both in zip(names_in(stage), *tries, strict=True)
    ]
    outcomes = listen(ears, answering_to(stage, setting, enrolled))
    known = (bool(name) and o.right for name, o in zip(enrolled, outcomes, strict=True))
    yield Row(
        f"A new name enrolled in two tries, then known among six, {setting}", share_of(known), "90%"
    )
    yield Row("... enrolled", share_of(map(bool, enrolled)))
    alike = (sound_alike(a or "", b) for a, b in zip(enrolled, names_in(stage), strict=True))
    yield Row("... and said back as it should sound", share_of(alike))


def _name_from(name: str, *tries: Outcome) -> str | None:
    """The second try is made if the first is not said back rightly."""
    taken = [
        o.intent.players[0] for o in tries if o.intent and o.right and len(o.intent.players) == 1
    ]
    return next((each for each in taken if sound_alike(each, name)), taken[-1] if taken else None)


def _is_asked_about(outcome: Outcome) -> bool:
    return any(each.intent and each.intent.inferred for each in outcome.heard)


def _cast(stage: Stage) -> Iterator[tuple[str, str]]:
    return stage.cast(names_in(stage), 1)
