"""From a recogniser's guesses to one intent, and how far to trust each part of it."""

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from voicecaller.dialogue.intents import SHOUTS, Act, Intent, Mention
from voicecaller.hearing.pronouncing import sound_alike
from voicecaller.hearing.recogniser import Guess, Terms
from voicecaller.hearing.vocabulary import is_prompted
from voicecaller.language import slots
from voicecaller.language.phrasebook import Phrasebook

# Vosk's scores overstate their case: divided by this, they give calibrated probabilities.
TEMPERATURE = 1.5
# In nats: what counts against a guess that means nothing, and for one of the expected length.
NONSENSE_IN_ANSWER = 4.0
NONSENSE_UNPROMPTED = 2.0
RIGHT_COUNT = 2.0
# The probabilities that are enough to act on.
SURE_TOKEN = 0.7
SURE_ANSWER = 0.7
SURE_SHOUT = 0.4
SURE_COMMAND = 0.8
_MOST_RIVALS = 3


@dataclass(frozen=True)
class _Reading:
    terms: Terms
    intent: Intent | None
    probability: float

    @property
    def tokens(self) -> list[str]:
        return [mention.token for mention in self.intent.tokens] if self.intent else []


def judge(guesses: Sequence[Guess], phrasebook: Phrasebook) -> tuple[str, Intent | None]:
    """The words heard, and what they mean."""
    readings = _readings(guesses, phrasebook)
    if not readings:
        return "", None
    support: defaultdict[Hashable, float] = defaultdict(float)
    for reading in readings:
        support[_gist(reading.intent)] += reading.probability
    gist = max(support, key=lambda gist: support[gist] / _enough(gist))
    alike = [reading for reading in readings if _gist(reading.intent) == gist]
    best = max(alike, key=lambda r: sum(o.probability for o in alike if o.intent == r.intent))
    text = " ".join(term.text for term in best.terms)
    if best.intent is None:
        return text, None
    mentions = tuple(_weigh(at, best, readings, phrasebook) for at in range(len(best.tokens)))
    sure = best.intent.sure and support[gist] >= _enough(gist)
    return text, replace(best.intent, tokens=mentions, sure=sure)


def parse(terms: Terms, phrasebook: Phrasebook) -> Intent | None:
    # A token goes by its own name, so that "twenty" then "two" is never taken for twenty-two.
    return phrasebook.parse(" ".join(term.token or term.text for term in terms))


def _readings(guesses: Sequence[Guess], phrasebook: Phrasebook) -> list[_Reading]:
    expectation = phrasebook.expectation
    prompted = is_prompted(expectation.topic)
    scored = []
    for terms, score in guesses:
        intent = parse(terms, phrasebook)
        if intent is None:
            score -= NONSENSE_IN_ANSWER if prompted else NONSENSE_UNPROMPTED
        elif expectation.wanted == len(intent.tokens) + intent.free_space > 0:
            score += RIGHT_COUNT
        scored.append((terms, intent, score / TEMPERATURE))
    top = max((score for _, _, score in scored), default=0.0)
    total = sum(math.exp(score - top) for _, _, score in scored)
    return [_Reading(terms, intent, math.exp(s - top) / total) for terms, intent, s in scored]


def _gist(intent: Intent | None) -> Intent | None:
    """What must be right for the caller to act on it. Tokens are weighed one by one."""
    if intent is None:
        return None
    if intent.act in (*SHOUTS, Act.TOKENS, Act.YES, Act.NO):
        return Intent(intent.act)
    return replace(intent, tokens=(), sure=True)


def _enough(gist: Hashable) -> float:
    if not isinstance(gist, Intent):
        return 1.0
    if gist.act in (*SHOUTS, Act.TOKENS):
        return SURE_SHOUT
    return SURE_ANSWER if gist.act in (Act.YES, Act.NO) else SURE_COMMAND


def _weigh(at: int, best: _Reading, readings: list[_Reading], phrasebook: Phrasebook) -> Mention:
    token = best.tokens[at]
    support = sum(reading.probability for reading in readings if token in reading.tokens)
    others: defaultdict[str, float] = defaultdict(float)
    for reading in readings:
        for rival in _in_its_place(at, best.tokens, reading.tokens):
            others[rival] += reading.probability
    runners_up = sorted(others, key=others.__getitem__, reverse=True)
    twins = [rival for rival in runners_up if _are_twins(token, rival, phrasebook)]
    rivals = tuple(dict.fromkeys((*twins, *runners_up)))[:_MOST_RIVALS]
    return Mention(token, support >= SURE_TOKEN and not twins, rivals)


def _in_its_place(at: int, best: list[str], other: list[str]) -> Iterator[str]:
    for kind, start, end, first, last in SequenceMatcher(None, best, other, False).get_opcodes():
        if kind == "replace" and start <= at < end:
            same_length = end - start == last - first
            swapped = [other[first + at - start]] if same_length else other[first:last]
            yield from (token for token in swapped if token not in best)


def _are_twins(token: str, rival: str, phrasebook: Phrasebook) -> bool:
    fillings = phrasebook.fillings[slots.TOKEN]
    mine, theirs = (
        [text for filling in fillings if filling.value == name for text in filling.sounds]
        for name in (token, rival)
    )
    return any(sound_alike(one, other) for one in mine for other in theirs)
