"""From the models' guesses to one intent, and how far to trust each part of it."""

import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from voicecaller.dialogue.answers import Bingo, FullHouse, Letters, No, Shout, Tokens, Yes
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.scene import Next
from voicecaller.hearing.interpret import scoring
from voicecaller.hearing.interpret.scoring import Evidence, Reading
from voicecaller.hearing.pronouncing import sound_alike
from voicecaller.hearing.terms import Terms
from voicecaller.hearing.vocabulary import ASSENTS, PLAIN_SHOUTS, is_prompted
from voicecaller.language import slots
from voicecaller.language.phrasebook import Phrasebook
from voicecaller.words import TWO_WORD_NUMBERS

# The probabilities that are enough to act on. The dearer a mistake, the higher.
SURE_SHOUT = 0.45
SURE_SHOUT_BY_VOSK = 0.7
SURE_READ_BACK = 0.5
SURE_ANSWER = 0.6
SURE_TOKEN = 0.6
SURE_COMMAND = 0.75  # Each 0.05 more stops 1% of near misses, and loses 2.5% of commands.
SURE_FOR_GOOD = 0.8  # A draw can cost a bingo, and a verdict can hang on a yes or a no.
SURE_AMID_TALK = 0.9  # A word between two pauses in a sentence is seldom a command.
_FOR_A_FALSE_ALARM = 0.1  # Each makes it warier, until a shout is like any other command.
_SOME_DOUBT = 0.05
_MOST_RIVALS = 3

_Gist = tuple[Command, ...]
"""What must be right for the caller to act. It is empty for table talk."""


class Judgement(NamedTuple):
    """The words heard, and what they mean, supposing that they were a listed sentence or talk."""

    text: str
    intent: Intent | None = None
    probability: float = 0.0
    readings: Sequence[Reading] = ()
    """Likeliest first."""


def judge(evidence: Evidence, phrasebook: Phrasebook) -> Judgement:
    readings = scoring.readings(evidence, phrasebook)
    if not readings:
        return Judgement("")
    topic = phrasebook.expectation.topic
    is_asked = is_prompted(topic)
    wariness = min(evidence.false_alarms * _FOR_A_FALSE_ALARM, SURE_COMMAND - SURE_SHOUT)
    shout = None if is_asked else _shout(readings, SURE_SHOUT + wariness)
    if not (is_asked or shout) and evidence.first and evidence.second:
        # The second model has met only synthetic shouts, so it may not overrule a clear one.
        alone = scoring.readings(replace(evidence, second=None), phrasebook)
        if shout := _shout(alone, SURE_SHOUT_BY_VOSK + wariness):
            readings = alone
    support = _support(readings)
    gist = shout or max(support, key=support.__getitem__)
    readings.sort(key=lambda reading: reading.probability, reverse=True)
    alike = [reading for reading in readings if _gist(reading.intent) == gist]
    best = max(alike, key=lambda r: sum(o.probability for o in alike if o.intent == r.intent))
    if best.intent is None:
        return Judgement(best.text, None, support[gist], readings)
    mentions = tuple(_weigh(at, best, readings, phrasebook) for at in range(len(best.tokens)))
    is_likely = shout is not None or support[gist] >= _enough(best.intent.first, topic, evidence)
    if isinstance(best.intent.first, No) and _may_be_assent(readings):
        is_likely = False
    intent = replace(best.intent.with_tokens(mentions), sure=best.intent.sure and is_likely)
    return Judgement(best.text, intent, support[gist], readings)


def _support(readings: list[Reading]) -> dict[_Gist, float]:
    support: defaultdict[_Gist, float] = defaultdict(float)
    for reading in readings:
        support[_gist(reading.intent)] += reading.probability
    return support


def _shout(readings: list[Reading], enough: float) -> _Gist | None:
    """A plain one need not be the likeliest reading."""
    support = _support([reading for reading in readings if _opens_with_a_shout(reading)])
    likeliest = max((Bingo(),), (FullHouse(),), key=lambda shout: support.get(shout, 0))
    return likeliest if support.get(likeliest, 0) >= enough else None


def _may_be_assent(readings: list[Reading]) -> bool:
    """Hummed, "uh huh" is very like "no", and means the opposite."""
    hums = (reading for reading in readings if any(t.text in ASSENTS for t in reading.terms))
    return sum(reading.probability for reading in hums) > _SOME_DOUBT


def _opens_with_a_shout(reading: Reading) -> bool:
    return bool(reading.terms) and reading.terms[0].text in PLAIN_SHOUTS


def _gist(intent: Intent | None) -> _Gist:
    """Tokens are weighed one by one, so they are no part of it."""
    return tuple(
        type(each)()
        if isinstance(each, Shout | Tokens | Letters | Yes | No)
        else each.having(tokens=())
        for each in (intent.commands if intent else ())
    )


def _enough(command: Command | None, topic: Topic, evidence: Evidence) -> float:
    is_asked = is_prompted(topic)
    if evidence.is_amid_talk and not (is_asked or isinstance(command, Shout)):
        return SURE_AMID_TALK
    if isinstance(command, Next | Yes) or (isinstance(command, No) and topic is not Topic.READBACK):
        return SURE_FOR_GOOD
    if isinstance(command, Tokens):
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
    is_half = token in _halves(best.terms, phrasebook)
    is_sure = support >= SURE_TOKEN and not twins and not is_half
    likeliest = tuple(rivals)[:_MOST_RIVALS]
    is_accounted_for = support + sum(others[each] for each in likeliest) >= 1 - _SOME_DOUBT
    return Mention(token, is_sure, likeliest, is_accounted_for and not (is_sure or is_half))


def _halves(terms: Terms, phrasebook: Phrasebook) -> Iterator[str]:
    """Tokens that may be halves of one number, as "seventy" and "six" may."""
    for tens, unit in pairwise(terms):
        if (tens.text.rpartition(" ")[2], unit.text) in TWO_WORD_NUMBERS:
            for half in filter(None, (scoring.parse((t,), phrasebook) for t in (tens, unit))):
                yield from (mention.token for mention in half.tokens)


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
