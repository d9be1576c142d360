"""Fits, on the tuning split, the weights that rank transcripts and set them against the grammar."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple
from unittest.mock import patch

from rapidfuzz.distance import Levenshtein

from bench import fitting, own_words, people, requests_typed, trials
from bench.fitting import Lesson
from bench.listening import listen
from bench.manners import Manner
from bench.splits import Split
from bench.stage import Setting, Stage
from bench.trials import Trial
from bench.voices import UNTRAINED_VOICES, VOICES
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.hearing import settling
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.interpret import transcripts
from voicecaller.hearing.interpret.case import Case, Gist
from voicecaller.words import key, normalise

_NEAR = 0.2  # Of a sentence's letters.
_IF_ALL_WRONG = 0.15  # Which of several garbled versions is the least so teaches little.
# Only their words are known.
_SYNTHETIC = (*VOICES[Split.TUNING], *UNTRAINED_VOICES)


class Example(NamedTuple):
    trial: Trial
    case: Case
    weight: float


def calibrate(ears: Ears, stage: Stage) -> None:
    fit([e for kind, weight in clips(stage) for t in kind for e in collect(ears, t, weight)])


def clips(stage: Stage) -> Iterator[tuple[Iterator[Trial], float]]:
    """Each kind, with how much one of it counts."""
    deck, requests = builtin_deck(), requests_typed.requests(stage.split)
    plain = replace(stage, voices=UNTRAINED_VOICES)
    names = own_words.names_in(stage)
    for turn, setting in enumerate((Setting.MEASURED, Setting.KITCHEN)):
        yield islice(own_words.spoken(stage, setting, requests), 0, None, 1 + 3 * turn), 1
        yield trials.commands(stage, setting, deck, 2), 1.5
        yield islice(trials.near_misses(plain, setting, deck), turn, None, 2), 2
        yield trials.answers(plain, setting, deck), 1
        yield own_words.introductions(stage, setting, ("{}.", "I'm {}.")[turn]), 1
        yield own_words.answering_to(stage, setting, names), 1
        yield islice(trials.lively_shouts(stage, setting, deck, 1), turn, None, 2), 2
        yield islice(people.answers(stage, setting, 1), turn, None, 3), 1
        yield islice(people.stops(stage, setting, 1), turn, None, 2), 1
        yield trials.wake_phrases(stage, setting, 2), 1
    yield islice(own_words.spoken(stage, Setting.QUIET, requests), 1, None, 12), 1
    yield islice(own_words.spoken(plain, Setting.QUIET, requests), 0, None, 3), 1
    yield own_words.introductions(plain, Setting.QUIET, "My name's {}."), 1
    yield islice(trials.echoed_calls(plain, Setting.KITCHEN, deck), 0, None, 2), 2
    yield people.commands(stage, Setting.MEASURED, 1), 2
    yield islice(people.talk(stage, Setting.KITCHEN, people.IN_PLAY), 0, None, 8), 4
    yield islice(people.talk(stage, Setting.KITCHEN, Expectation(Topic.IDLE)), 1, None, 30), 4


def collect(ears: Ears, clip: Trial, weight: float) -> list[Example]:
    """Of a request that was cut in pieces, the answer is not known."""
    with patch.object(settling, "reconsider", wraps=settling.reconsider) as reconsider:
        (outcome,) = listen(ears, [clip])
    answer = replace(clip, samples=clip.samples[:0])
    is_known = clip.act is None or len(outcome.heard) == 1
    return [Example(answer, call.args[0], weight) for call in reconsider.call_args_list if is_known]


def fit(examples: Sequence[Example]) -> None:
    """The second set of weights works on the first's results."""
    lessons = defaultdict(list)
    for trial, case, _ in examples:
        unchecked = [each._replace(by_moonshine=None) for each in case.written]
        for written in (
            (case.written, unchecked)
            if trial.voice in _SYNTHETIC and trial.said not in tuple(Manner)
            else ()
        ):
            errors = [Levenshtein.distance(_key(each.text), _key(trial.said)) for each in written]
            nearest = [each == min(errors) for each in errors]
            is_near = min(errors) <= _NEAR * len(_key(trial.said))
            lesson = Lesson(transcripts.describe(written), nearest, 1 if is_near else _IF_ALL_WRONG)
            lessons[transcripts.occasion(written)].append(lesson)
    fitting.save(lessons)
    lessons.clear()
    for trial, case, weight in examples:
        described = replace(case).describe()
        right = [is_right(gist, trial) for gist in described]
        right = right if any(right) else [gist == Gist() for gist in described]
        lessons[case.occasion].append(Lesson([*described.values()], right, weight))
    fitting.save(lessons)


def is_right(gist: Gist | None, trial: Trial) -> bool:
    if gist is None or trial.act is None:
        return gist is None and trial.act is None
    act = gist.first and gist.first.act
    return act in (trial.act, *trial.or_else) and trial.name in (None, *gist.players)


def _key(text: str) -> str:
    return key(normalise(text))
