"""Fits voicecaller/hearing/interpret/weights.json on the tuning split.

For each utterance the weights should give all the probability to the guesses that are right.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from unittest.mock import patch

from bench import calibrating_dictation, fitting, people, trials
from bench.fitting import Lesson
from bench.listening import listen, load
from bench.splits import Split
from bench.stage import Setting, Stage
from bench.trials import Trial
from bench.voices import UNTRAINED_VOICES, VOICES
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.intents import Intent
from voicecaller.hearing import settling
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.interpret import scoring
from voicecaller.hearing.interpret.scoring import Evidence
from voicecaller.hearing.vocabulary import is_prompted
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.rules import numbers

_NON_ANSWERS = 0.35  # They are rarer at a table than among the clips.


@dataclass(frozen=True)
class Case:
    trial: Trial
    evidence: Evidence
    weight: float


def clips(stage: Stage) -> Iterator[tuple[Iterator[Trial], float]]:
    """Each kind, with how much one of it counts. People count for more than synthetic voices."""
    deck, own = builtin_deck(), trials.own_deck(stage)
    plain = replace(stage, voices=UNTRAINED_VOICES, is_sparing=False)
    sparing, again = replace(plain, is_sparing=True), replace(stage, retake=(1,))
    for setting in Setting:
        yield trials.tokens(stage, setting, own, 1), 2
        yield trials.commands(stage, setting, deck, 2), 3
        yield trials.answers(plain, setting, deck), 2
        yield trials.read_backs(plain, setting, own, 8), 6
        yield trials.read_backs(plain, setting, numbers.DECK, 8), 6
    for setting in (Setting.KITCHEN, Setting.MEASURED):
        yield trials.tokens(sparing, setting, deck, 1), 1
        yield trials.tokens(sparing, setting, numbers.DECK, 1), 1
        yield trials.commands(again, setting, deck, 2), 3
        yield trials.commands(plain, setting, deck), 2
        yield trials.near_misses(sparing, setting, deck), 1.5
        yield trials.players(plain, setting), 1
        yield trials.lively_shouts(stage, setting, deck, 1), 2
        yield trials.wake_phrases(plain, setting, 4), 2
        yield people.number_calls(stage, setting, people.spelled_numbers(stage)), 2
        yield islice(people.words(stage, setting), setting is Setting.KITCHEN, None, 2), 1.5
        yield people.answers(stage, setting, 1), 2
        yield people.stops(stage, setting, 1), 2
    yield trials.spellings(plain, nato=False), 1
    yield trials.shouts(stage, Setting.MEASURED, deck, 2), 2
    yield islice(people.stray_words(stage, Setting.MEASURED), 0, None, 4), 1
    yield islice(people.talk(stage, Setting.KITCHEN, people.IN_PLAY), 0, None, 3), 3
    for setting in Setting:
        yield people.commands(stage, setting, 1), 3
    for setting in Setting:
        yield trials.whole_claims(plain, setting, 6), 3
        yield trials.no_such_balls(sparing, setting), 1


def collect(ears: Ears, clip: Trial, weight: float) -> list[Case]:
    """What the models made of it. Of a clip that was cut in pieces, the answer is not known."""
    with patch.object(settling, "judge", wraps=settling.judge) as judge:
        listen(ears, [clip])
    heard = [call.args[0] for call in judge.call_args_list]
    answer = replace(clip, samples=clip.samples[:0])
    if clip.act is None and is_prompted(clip.expectation.topic):
        weight *= _NON_ANSWERS
    return [Case(answer, each, weight) for each in heard if clip.act is None or len(heard) == 1]


def fit(cases: list[Case]) -> None:
    """Each case also teaches the weights for either model alone."""
    lessons = defaultdict(list)
    for case in cases:
        phrasebook, both = phrasebook_for(case.trial.expectation), case.evidence
        alone = [replace(both, second=None), replace(both, first=None)] if both.second else []
        for evidence in (both, *alone):
            described = scoring.describe(evidence, phrasebook)
            right = _rightest([scoring.parse(terms, phrasebook) for terms in described], case.trial)
            if any(right):
                lesson = Lesson([*described.values()], right, case.weight)
                lessons[scoring.occasion(evidence, phrasebook)].append(lesson)
    fitting.save(lessons)


def _rightest(intents: list[Intent | None], trial: Trial) -> list[bool]:
    """If no guess has the whole of a list, the nearest count, or only easy lists would teach."""
    right = [is_right(intent, trial) for intent in intents]
    if any(right) or len(trial.tokens) < 2:
        return right
    heard = [{m.token for m in i.tokens} if i and i.act == trial.act else set() for i in intents]
    said = set(trial.tokens)
    merits = [len(tokens & said) - abs(len(tokens) - len(said)) / 2 for tokens in heard]
    return [merit == max(merits) > 0 for merit in merits]


def is_right(intent: Intent | None, trial: Trial) -> bool:
    if intent is None or trial.act is None:
        return intent is None and trial.act is None
    tokens = tuple(mention.token for mention in intent.tokens)
    return (
        intent.act == trial.act
        and (tokens == trial.tokens or not trial.tokens)
        and trial.is_named_in(intent)
    )


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.calibration", description=__doc__)
    parser.add_argument("--recordings", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--corpora", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--dictation", action="store_true", help="keep the grammar's weights")
    options = parser.parse_args()
    stage = Stage(Split.TUNING, options.recordings, options.corpora, VOICES[Split.TUNING], True)
    ears = load()
    listed = replace(ears, scribe=None)
    if not options.dictation:
        fit([c for kind, weight in clips(stage) for t in kind for c in collect(listed, t, weight)])
    calibrating_dictation.calibrate(ears, stage)


if __name__ == "__main__":
    main()
