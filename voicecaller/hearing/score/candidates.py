"""The one list: each thing that an utterance may have meant, and every model's score for it."""

import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from voicecaller.dialogue.command import Command
from voicecaller.dialogue.intents import AT_A_LOSS, Intent
from voicecaller.hearing.score.model import Impression
from voicecaller.hearing.score.transcripts import Transcript, crossed
from voicecaller.hearing.terms import UNKNOWN, Guess, Terms, Vocabulary
from voicecaller.hearing.vocabulary import ASSENTS, vocabulary_for, words_of
from voicecaller.language.inference.deciding import Inference
from voicecaller.language.phrasebook import Phrasebook

_SEARCHED = 16
_MOST_BY_SOUND = 24
_MOST_SPELLED = 6  # Each costs a millisecond a word.
HOPELESS = -40.0  # Nats.
_UNHEARD_BY_VOSK = -8.0
_FAINTEST = 0.01  # Probability.

_Meaning = tuple[Command, ...] | None


@dataclass(frozen=True)
class Candidate:
    """Scores are in nats behind that model's own best guess, and None where it had no say."""

    text: str
    intent: Intent | None
    """None for "none of these": table talk, or noise."""
    terms: Terms = ()
    """Empty unless it is a listed sentence."""
    by_vosk: float | None = None
    by_sound: float | None = None
    by_spelling: float | None = None
    by_corpus: float | None = None
    """Of its transcript, and not against any other."""
    by_transcript: float = 0.0
    """The probability that a transcript means this."""
    may_be_hummed: bool = False
    """Vosk heard "uh huh" too, which is very like "no" and means the opposite."""


class Reading(NamedTuple):
    transcript: Transcript
    inference: Inference | None
    """What it would mean if it were typed."""


def proposed(guesses: Sequence[Guess], phrasebook: Phrasebook) -> list[Candidate]:
    """Vosk's alone, one for each meaning. The first is "none of these"."""
    best = guesses[0] if guesses else Guess((), 0)
    found: dict[_Meaning, Candidate] = {None: Candidate(_said(best.terms), None)}
    is_hummed = any(term.text in ASSENTS for guess in guesses for term in guess.terms)
    for terms, score in reversed(guesses):
        intent = parse(terms, phrasebook)
        candidate = Candidate(_said(terms), intent, terms if intent else (), score - best.score)
        found[_meaning(intent)] = replace(candidate, may_be_hummed=is_hummed)
    return [*found.values()]


def scored(
    guesses: Sequence[Guess],
    impression: Impression,
    readings: Sequence[Reading],
    unguided: Transcript,
    phrasebook: Phrasebook,
) -> list[Candidate]:
    """Both models' candidates."""
    found = {_meaning(each.intent): each for each in proposed(guesses, phrasebook)}
    strings = _strings(guesses, impression, vocabulary_for(phrasebook))
    scores = impression.by_sound(strings)
    ranked = sorted(zip(scores, strings, strict=True), key=lambda pair: -pair[0])
    guessed = dict(guesses)
    for place, (score, terms) in enumerate(ranked):
        is_worth_parsing = place < _MOST_BY_SOUND and score > HOPELESS
        if (is_worth_parsing or terms in guessed) and (intent := parse(terms, phrasebook)):
            known = found.get(intent.commands) or Candidate("", intent)
            if known.by_sound is None:
                found[intent.commands] = replace(
                    known, text=_said(terms), terms=terms, by_sound=score
                )
    for transcript, inference in reversed(readings):
        for intent, chance in _meanings(inference):
            known = found.get(_meaning(intent)) or Candidate("", intent)
            found[_meaning(intent)] = replace(
                known,
                text=transcript.text,
                intent=intent,
                by_sound=max(transcript.by_sound, _or_worst(known.by_sound)),
                by_spelling=transcript.by_spelling - unguided.by_spelling,
                by_corpus=transcript.by_corpus,
                by_transcript=known.by_transcript + transcript.chance * chance,
            )
    unspelled = [each for each in found.values() if each.by_spelling is None]
    if likeliest := sorted(unspelled, key=_promise, reverse=True)[:_MOST_SPELLED]:
        scores = impression.by_spelling([_written(each.terms) for each in likeliest])
        for each, score in zip(likeliest, scores, strict=True):
            found[_meaning(each.intent)] = replace(each, by_spelling=score - unguided.by_spelling)
    return [*found.values()]


@functools.lru_cache(maxsize=1024)
def parse(terms: Terms, phrasebook: Phrasebook) -> Intent | None:
    """What some terms mean.

    A token goes by its own name, so that "twenty" then "two" is never taken for twenty-two. A decoy
    goes as unknown, or the parser would take it for a misspelt token.
    """
    known = words_of(phrasebook)
    said = (t.token or (t if known.issuperset(t.text.split()) else UNKNOWN).text for t in terms)
    return phrasebook.parse(" ".join(said))


def _strings(guesses: Sequence[Guess], impression: Impression, terms: Vocabulary) -> list[Terms]:
    """Each model's guesses, and its best with one thing changed.

    A few guesses at a whole list would leave some of its tokens with no rival at all.
    """
    lists = [[guess.terms for guess in guesses], impression.search(terms, _SEARCHED)]
    strings = [string for each in lists for string in each]
    for best in [each[0] for each in lists if each and any(term.token for term in each[0])]:
        strings += [*crossed(best, [*lists[0], *lists[1]]), *_completed(best, terms)]
    return [*dict.fromkeys(strings)]


def _completed(best: Terms, vocabulary: Vocabulary) -> Iterator[Terms]:
    """A token may be the start of another whose end was too faint, as "seventy" may."""
    for at, term in enumerate(best):
        for longer in vocabulary.terms if term.token else ():
            if longer.token and longer.text.startswith(f"{term.text} "):
                yield (*best[:at], longer, *best[at + 1 :])


def _meanings(inference: Inference | None) -> Iterator[tuple[Intent | None, float]]:
    """A transcript is the request that it seems, or one that was missed, or table talk."""
    intent, chance, addressed = inference or (AT_A_LOSS, 0, 0)
    yield None, 1 - addressed
    yield AT_A_LOSS, max(0, addressed - chance)
    if chance >= _FAINTEST:
        yield intent, chance


def _or_worst(score: float | None) -> float:
    return -math.inf if score is None else score


def _promise(candidate: Candidate) -> float:
    by_vosk = _UNHEARD_BY_VOSK if candidate.by_vosk is None else candidate.by_vosk
    return by_vosk + (candidate.by_sound or 0)


def _meaning(intent: Intent | None) -> _Meaning:
    return intent.commands if intent else None


def _said(terms: Terms) -> str:
    return " ".join(term.text for term in terms)


def _written(terms: Terms) -> str:
    """With the capitals and commas that names and letters have."""
    words = (f"{term.text.title()}," if term.is_name else term.text for term in terms)
    return " ".join(word.upper() if len(word) == 1 else word for word in " ".join(words).split())
