"""Fits voicecaller/hearing/decide/calibration.npz on the tuning split, over every game.

For each utterance, all the probability should go to the candidates that are right.
"""

import argparse
import multiprocessing
import pickle
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np

from bench import fitting
from bench.fitting import Lesson
from bench.lessons import Case, cases
from bench.splits import Split
from bench.stage import Stage
from bench.trials import Trial
from bench.voices import VOICES
from voicecaller.dialogue.intents import AT_A_LOSS, Intent
from voicecaller.hearing.decide import calibration
from voicecaller.hearing.decide.calibration import Evidence
from voicecaller.hearing.score.candidates import Candidate
from voicecaller.language.phrasebook import phrasebook_for

_ONE_MODEL = 0.3  # How much a lesson counts without the other model, as that is seldom so.


def lessons(case: Case) -> Iterator[Lesson]:
    """Each case also teaches what to make of either model alone."""
    phrasebook = phrasebook_for(case.trial.expectation)
    for at, evidence in enumerate(case.evidence):
        right = rightest(evidence, case.trial)
        if any(right) and not all(right):
            weight = case.weight * (_ONE_MODEL if at else 1)
            yield Lesson(calibration.describe(evidence, phrasebook), right, weight)


def rightest(evidence: Evidence, trial: Trial) -> list[bool]:
    """If none is right, the nearest list counts, or else the request was missed."""
    right = [_is_right(each.intent, trial) for each in evidence.candidates]
    if any(right):
        return right
    merits = [_tokens_right(each, trial) for each in evidence.candidates]
    if len(trial.tokens) > 1 and max(merits) > 0:
        return [merit == max(merits) for merit in merits]
    return [each.intent in (AT_A_LOSS, None) for each in evidence.candidates]


def _is_right(intent: Intent | None, trial: Trial) -> bool:
    if intent is None or trial.act is None:
        return intent is None and trial.act is None
    tokens = tuple(mention.token for mention in intent.tokens)
    is_the_act = intent.act in (trial.act, *trial.or_else)
    return is_the_act and (tokens == trial.tokens or not trial.tokens) and trial.is_named_in(intent)


def _tokens_right(candidate: Candidate, trial: Trial) -> float:
    if not candidate.intent or candidate.intent.act != trial.act:
        return 0
    heard = {mention.token for mention in candidate.intent.tokens}
    return len(heard.intersection(trial.tokens)) - len(heard.difference(trial.tokens)) / 2


def main() -> None:
    parser = argparse.ArgumentParser("python -m bench.calibration", description=__doc__)
    add = parser.add_argument
    add("--recordings", type=Path, required=True, metavar="FOLDER")
    add("--corpora", type=Path, required=True, metavar="FOLDER")
    add("--keep", type=Path, metavar="FILE", help="what the models heard, to fit again from")
    add("--processes", type=int, default=2)
    options = parser.parse_args()
    stage = Stage(Split.TUNING, options.recordings, options.corpora, VOICES[Split.TUNING], True)
    if options.keep and options.keep.exists():
        heard = pickle.loads(options.keep.read_bytes())
    else:
        with multiprocessing.Pool(options.processes) as pool:
            parts = pool.map(partial(cases, stage, options.processes), range(options.processes))
        heard = [case for part in parts for case in part]
        if options.keep:
            options.keep.write_bytes(pickle.dumps(heard))
    np.savez(calibration.WEIGHTS, **fitting.fit([each for c in heard for each in lessons(c)]))


if __name__ == "__main__":
    main()
