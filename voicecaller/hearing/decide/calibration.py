"""One probability for each candidate, whatever the game and whichever models had a say.

A very small network turns a candidate's traits into its log odds. scripts/bench/calibration.py
fits it.
"""

import functools
import math
from collections.abc import Mapping
from difflib import SequenceMatcher
from pathlib import Path
from typing import NamedTuple

import numpy as np

from voicecaller.dialogue.answers import ClaimPart, No, Shout, Tokens, Yes
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Intent
from voicecaller.hearing.score.candidates import Candidate
from voicecaller.hearing.score.transcripts import Transcript
from voicecaller.hearing.terms import UNKNOWN
from voicecaller.hearing.vocabulary import is_asked_for, is_prompted, vocabulary_for
from voicecaller.language.phrasebook import Phrasebook
from voicecaller.words import name_key

WEIGHTS = Path(__file__).with_name("calibration.npz")

Traits = dict[str, float]


class Evidence(NamedTuple):
    """All that the models made of one utterance."""

    candidates: list[Candidate]
    has_vosk: bool
    unguided: Transcript | None
    """As in `Scored`."""
    seconds: float
    is_over_the_caller: bool = False
    talk: str = ""
    """Vosk's best guess among those that mean nothing, which may hold a request's main words."""


def probabilities(evidence: Evidence, phrasebook: Phrasebook) -> list[float]:
    described, weights = describe(evidence, phrasebook), _weights()
    traits = np.array([[each.get(name, 0) for name in weights["names"]] for each in described])
    scores = traits @ weights["direct"] + np.tanh(traits @ weights["inner"]) @ weights["outer"]
    odds = np.exp(scores - scores.max())
    return [float(each) for each in odds / odds.sum()]


def describe(evidence: Evidence, phrasebook: Phrasebook) -> list[Traits]:
    """For each candidate. The traits are scaled to be about 1, or more if they should tell more."""
    expectation = phrasebook.expectation
    occasion = {
        "any": 1,
        "asked": is_prompted(expectation.topic),
        "numbers": expectation.has_numbers,
        "over the caller": evidence.is_over_the_caller,
        "seconds": math.log(evidence.seconds + 0.3),
        "no vosk": not evidence.has_vosk,
        "no slower model": evidence.unguided is None,
    } | _plainness(evidence.unguided)
    best = max((each.by_sound or 0 for each in evidence.candidates if each.terms), default=0)
    return [
        occasion
        | _scores(each, best)
        | _wording(each, evidence, phrasebook)
        | _sense(each.intent, phrasebook)
        for each in evidence.candidates
    ]


def _plainness(unguided: Transcript | None) -> Traits:
    if unguided is None:
        return {}
    words = len(unguided.text.split()) + 1
    return {
        "clarity": _softly(4 * unguided.by_spelling / words),
        "clarity of sound": _softly(unguided.by_sound / words),
        "familiarity": (unguided.by_corpus / words + 6) / 3,
    }


def _scores(candidate: Candidate, best_by_sound: float) -> Traits:
    by_sound, by_spelling = candidate.by_sound or 0, min(0, candidate.by_spelling or 0)
    return {
        "vosk heard it": candidate.by_vosk is not None,
        "vosk": 0 if candidate.by_vosk is None else max(candidate.by_vosk / 3 + 3, 0),
        "hummed": candidate.may_be_hummed * _if_hummed(candidate.intent),
        "vosk's best": candidate.by_vosk == 0,
        "sound": _softly(by_sound),
        "sound, a letter": max(by_sound / (len(candidate.text) + 2), -4),
        "sound, behind": max(min(0, by_sound - best_by_sound), -20) / 4,
        "unspelled": candidate.by_spelling is None,
        "spelling": _softly(by_spelling),
        "spelling, plainly": max(by_spelling, -30) / 6,
        "transcript": 3 * candidate.by_transcript,
        "transcript, faintly": math.log1p(300 * candidate.by_transcript) / 2,
    }


def _if_hummed(intent: Intent | None) -> int:
    return 1 if intent is None else -isinstance(intent.first, No)


def _wording(candidate: Candidate, evidence: Evidence, phrasebook: Phrasebook) -> Traits:
    letters = len(candidate.text) + 2
    # A transcript is judged by its own words, however clumsy a listed way to the same meaning.
    is_as_listed = name_key(candidate.text) == name_key(" ".join(t.text for t in candidate.terms))
    terms = candidate.terms if is_as_listed else ()
    own, talk = (text.lower().replace(" ", "") for text in (candidate.text, evidence.talk))
    shared = sum(
        n for *_, n in SequenceMatcher(None, own, talk, False).get_matching_blocks() if n > 3
    )
    is_a_request = bool(candidate.intent and candidate.intent.first)
    words = len(candidate.text.split()) + 1
    usual = 0 if candidate.by_corpus is None else (candidate.by_corpus / words + 6) / 2
    return {
        "in passing": min(shared, 20) / 5 * is_a_request,
        "share in passing": shared / letters * is_a_request,
        "usual words": usual * is_a_request,
        "usual, and meant so": usual * candidate.by_transcript * is_a_request,
        "letters": math.log(letters / 8),
        "pace": math.log(letters / (evidence.seconds + 0.3) / 10),
        "listed": bool(candidate.terms),
        "prior": sum(map(vocabulary_for(phrasebook).prior, terms)) / 8,
        "unknown parts": terms.count(UNKNOWN),
        "fillers": sum(not term.token for term in terms[1:]),
    }


def _sense(intent: Intent | None, phrasebook: Phrasebook) -> Traits:
    """What neither model can know: whether it makes sense here, as a whole."""
    if not (intent and (command := intent.first)):
        return {"talk": intent is None, "missed": intent is not None}
    expectation, tokens = phrasebook.expectation, [mention.token for mention in intent.tokens]
    has_free_space = isinstance(command, ClaimPart) and command.free_space
    is_read_back = expectation.topic is Topic.READBACK
    return {
        "inferred": intent.inferred,
        "expected": command.act in phrasebook.acts and is_asked_for(command.act, expectation.topic),
        "passed on": expectation.passed_on_to(command.act) is not None,
        "shout": isinstance(command, Shout),
        "yes or no": isinstance(command, Yes | No),
        "list": isinstance(command, Tokens),
        "tokens": len(tokens) / 2,
        "players": len(intent.players),
        "right count": 2 * (expectation.wanted == len(tokens) + has_free_space > 0),
        "repeats": len(set(tokens)) < len(tokens),
        "impossible line": 2 * (is_read_back and not expectation.could_be_read_back(tokens)),
    }


def _softly(nats: float) -> float:
    return -math.log1p(-nats) / 1.5


@functools.cache
def _weights() -> Mapping[str, np.ndarray]:
    with np.load(WEIGHTS) as file:
        return dict(file)
