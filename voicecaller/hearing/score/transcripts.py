"""The few wordings that an utterance most likely had.

The slower model's own is nearly always right in a quiet room, but misspells what is rare and goes
astray in a kitchen. So it is set against the likeliest that use a bingo table's words.
"""

import heapq
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import Levenshtein

from voicecaller.hearing.score.diction import Diction
from voicecaller.hearing.score.model import Impression
from voicecaller.hearing.terms import Terms
from voicecaller.words import Words, name_key, normalise

_SEARCHED, _CROSSED, _SPELLED = 12, 3, 4
_PLAIN = -1.0  # Nats, by sound and by spelling. Nothing could do much better.
# For each nat by sound, by spelling and by the corpus, fitted on 400 tuning sentences.
_WEIGHTS = (0.11, 0.28, 0.3)
_PROMISE = (0.25, -0.35, 0.3)  # The same before spelling, for which letters changed stand in.
_LEAST_CHANCE = 0.2
_SAME_SOUND = 0.1  # Nats.


class Transcript(NamedTuple):
    """Scores are in nats."""

    text: str
    by_sound: float
    by_spelling: float
    by_corpus: float
    chance: float = 1


class Transcripts(NamedTuple):
    likeliest: list[Transcript]
    """Best first."""
    unguided: Transcript
    """What the model would write with no thought of bingo."""


def transcribe(impression: Impression, diction: Diction, hint: str) -> Transcripts:
    """`hint` is what Vosk heard, which may have a word that the slower model has missed."""
    found = impression.search(diction.vocabulary, _SEARCHED, diction.chance)
    if found and (plain := _if_plain(found[0], impression, diction)):
        return Transcripts([plain], plain)
    text, score = impression.transcript()
    own, hinted = (tuple(diction.terms_in(each)) for each in (text, hint))
    parents = [own, hinted, *found[:_CROSSED]]
    mixed = (each for best in (own, *found[:1]) for each in crossed(best, parents))
    strings = [*dict.fromkeys([own, *found, *mixed, *diction.fused(own)])]
    wordings: dict[Words, Transcript] = {}
    fits = zip(strings, impression.by_sound(strings), strict=True)
    tried = [Transcript(diction.written(s), fit, score, diction.likelihood(s)) for s, fit in fits]
    for each in sorted(tried, key=_promise):  # The better of "Will" and "will" stands for both.
        wordings[normalise(each.text)] = each
    unguided = wordings.pop(normalise(tried[0].text))._replace(text=text)
    others = heapq.nlargest(_SPELLED, wordings.values(), lambda each: _promise(each, text))
    scores = impression.by_spelling([each.text for each in others]) if others else ()
    others = [each._replace(by_spelling=s) for each, s in zip(others, scores, strict=True)]
    return Transcripts(_weighed([unguided, *others]), unguided)


def crossed(best: Terms, others: Sequence[Terms]) -> Iterator[Terms]:
    """With one part at a time as another has it."""
    for other in others:
        for _, start, end, first, last in SequenceMatcher(None, best, other, False).get_opcodes():
            yield best[:start] + other[first:last] + best[end:]
            for at in range(start, end) if end - start == last - first else ():
                yield (*best[:at], other[first + at - start], *best[at + 1 :])


def _if_plain(terms: Terms, impression: Impression, diction: Diction) -> Transcript | None:
    """Most answers are, and so get their replies sooner."""
    text, (fit,) = diction.written(terms), impression.by_sound([terms])
    if fit > _PLAIN and (score := impression.by_spelling([text])[0]) > _PLAIN:
        return Transcript(text, fit, score, diction.likelihood(terms))
    return None


def _promise(transcript: Transcript, unguided: str | None = None) -> float:
    changes = Levenshtein.distance(*map(name_key, (unguided or transcript.text, transcript.text)))
    return float(np.dot((transcript.by_sound, changes, transcript.by_corpus), _PROMISE))


def _weighed(transcripts: list[Transcript]) -> list[Transcript]:
    """Of those that sound the same, as "Kwame" and "Kwaym" do, the likeliest stands for all."""
    scores = np.array([(t.by_sound, t.by_spelling, t.by_corpus) for t in transcripts]) @ _WEIGHTS
    odds, kept = np.exp(scores - scores.max()), list[Transcript]()
    for at in np.argsort(-odds):
        each = transcripts[at]
        is_new = all(abs(each.by_sound - other.by_sound) > _SAME_SOUND for other in kept)
        if not kept or (is_new and odds[at] >= _LEAST_CHANCE * odds.sum()):
            kept.append(each._replace(chance=float(odds[at])))
    total = sum(each.chance for each in kept)
    return [each._replace(chance=each.chance / total) for each in kept]
