"""From the models' guesses to one intent, and how far to trust each part of it."""

import functools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise

from voicecaller.dialogue.intents import SHOUTS, Act, Intent, Mention
from voicecaller.hearing.interpret import scoring
from voicecaller.hearing.interpret.scoring import Evidence, Reading
from voicecaller.hearing.pronouncing import sound_alike
from voicecaller.hearing.terms import Terms
from voicecaller.hearing.vocabulary import is_prompted
from voicecaller.language import slots
from voicecaller.language.phrasebook import Phrasebook
from voicecaller.words import spell

# The probabilities that are enough to act on. The dearer a mistake, the higher.
SURE_SHOUT = 0.35
SURE_READ_BACK = 0.5
SURE_ANSWER = 0.6
SURE_TOKEN = 0.65
SURE_COMMAND = 0.7  # Of 320 near misses, 39 pass at 0.5 and 20 at 0.7, which loses 5% of commands.
SURE_FOR_GOOD = 0.8  # A draw can cost a bingo, and a yes can put a player out.
SURE_AMID_TALK = 0.9  # A word between two pauses in a sentence is seldom a command.
_TWO_WORD_NUMBERS = frozenset(spell(number) for number in range(21, 100))
_MOST_RIVALS = 3


def judge(evidence: Evidence, phrasebook: Phrasebook) -> tuple[str, Intent | None]:
    """The words heard, and what they mean."""
    readings = scoring.readings(evidence, phrasebook)
    if not readings:
        return "", None
    support: defaultdict[Intent | None, float] = defaultdict(float)
    for reading in readings:
        support[_gist(reading.intent)] += reading.probability
    shouts = [g for g in support if g and g.act in SHOUTS and support[g] >= SURE_SHOUT]
    is_asked = is_prompted(phrasebook.expectation.topic)
    gist = max(support if is_asked or not shouts else shouts, key=support.__getitem__)
    alike = [reading for reading in readings if _gist(reading.intent) == gist]
    best = max(alike, key=lambda r: sum(o.probability for o in alike if o.intent == r.intent))
    text = " ".join(term.text for term in best.terms)
    if best.intent is None:
        return text, None
    mentions = tuple(_weigh(at, best, readings, phrasebook) for at in range(len(best.tokens)))
    sure = best.intent.sure and support[gist] >= _enough(best.intent.act, is_asked, evidence)
    return text, replace(best.intent, tokens=mentions, sure=sure)


def _gist(intent: Intent | None) -> Intent | None:
    """What must be right for the caller to act on it. Tokens are weighed one by one."""
    if intent is None:
        return None
    if intent.act in (*SHOUTS, Act.TOKENS, Act.LETTERS, Act.YES, Act.NO):
        return Intent(intent.act)
    return replace(intent, tokens=(), sure=True)


def _enough(act: Act, is_asked: bool, evidence: Evidence) -> float:
    if act in SHOUTS:
        return SURE_ANSWER if is_asked else SURE_SHOUT
    if evidence.is_amid_talk and not is_asked:
        return SURE_AMID_TALK
    if act in (Act.NEXT, Act.YES):
        return SURE_FOR_GOOD
    if act is Act.TOKENS:
        return SURE_READ_BACK
    return SURE_ANSWER if is_asked else SURE_COMMAND


def _weigh(at: int, best: Reading, readings: list[Reading], phrasebook: Phrasebook) -> Mention:
    token = best.tokens[at]
    support = sum(reading.probability for reading in readings if token in reading.tokens)
    others: defaultdict[str, float] = defaultdict(float)
    for reading in readings:
        for rival in _in_its_place(at, best.tokens, reading.tokens):
            others[rival] += reading.probability
    twins = _twins(token, phrasebook)
    rivals = dict.fromkeys((*twins, *sorted(others, key=others.__getitem__, reverse=True)))
    is_sure = support >= SURE_TOKEN and not twins and token not in _halves(best.terms)
    return Mention(token, is_sure, tuple(rivals)[:_MOST_RIVALS])


def _halves(terms: Terms) -> Iterator[str | None]:
    """Tokens that may be halves of one number, as "seventy" and "six" may."""
    for tens, unit in pairwise(terms):
        if (tens.text.rpartition(" ")[2], unit.text) in _TWO_WORD_NUMBERS:
            yield from (tens.token, unit.token)


def _in_its_place(at: int, best: list[str], other: list[str]) -> Iterator[str]:
    for kind, start, end, first, last in SequenceMatcher(None, best, other, False).get_opcodes():
        if kind == "replace" and start <= at < end:
            same_length = end - start == last - first
            swapped = [other[first + at - start]] if same_length else other[first:last]
            yield from (token for token in swapped if token not in best)


@functools.lru_cache(maxsize=256)
def _twins(token: str, phrasebook: Phrasebook) -> tuple[str, ...]:
    """Tokens that sound so like this one that only a question can tell them apart."""
    sounds = [(f.value, text) for f in phrasebook.fillings[slots.TOKEN] for text in f.sounds]
    mine = [text for name, text in sounds if name == token]
    return tuple(
        name for name, text in sounds if name != token and any(sound_alike(m, text) for m in mine)
    )
