"""From the candidates' probabilities to one intent, by the same costs as a typed line."""

import functools
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from typing import NamedTuple

from voicecaller.dialogue.answers import ClaimPart, Letters, Players, Ready, Shout, Yes
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.intents import AT_A_LOSS, Intent
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.seat import Seat
from voicecaller.hearing.pronouncing import sound_alike
from voicecaller.hearing.score.candidates import Candidate
from voicecaller.hearing.vocabulary import is_prompted
from voicecaller.language import slots
from voicecaller.language.inference.deciding import Inference, decide
from voicecaller.language.phrasebook import Phrasebook

# Probabilities, chosen on the tuning split.
_SURE_NAME, _SURE_NUMBER = 0.6, 0.92  # A wrong number can be a wrong score.
_PLAIN_YES = 0.88
_LIKELY_RIVAL = 0.03
_ACCOUNTED_FOR = 0.95
_DOUBTFUL_SHOUT = 0.15
_MOST_RIVALS = 3
_SAID_BACK = (ClaimPart, Letters, Ready, Seat, Yes)

Weighed = Sequence[tuple[Candidate, float]]
_Gist = tuple[Command, ...]
"""What must be right for the caller to act."""


class Judgement(NamedTuple):
    text: str
    intent: Intent | None
    shout: Intent | None = None
    """What it would be as a shout, if that is likely enough to wait for another."""


def judge(weighed: Weighed, phrasebook: Phrasebook) -> Judgement:
    """Each candidate comes with its odds, and one of them is "none of these"."""
    total = sum(odds for _, odds in weighed)
    ranked = sorted(((each, odds / total) for each, odds in weighed), key=lambda pair: -pair[1])
    talk, addressed = next((each.text, 1 - p) for each, p in ranked if each.intent is None)
    support: defaultdict[_Gist, float] = defaultdict(float)
    for each, p in ranked:
        support[_gist(each.intent)] += p if each.intent and each.intent.commands else 0
    likeliest, chance = max(support.items(), key=lambda pair: pair[1])
    best, its_own = next(pair for pair in ranked if _gist(pair[0].intent) == likeliest)
    meant = best.intent or AT_A_LOSS
    mentions = (_weighed(at, meant, ranked, phrasebook) for at in range(len(meant.tokens)))
    meant, topic = meant.with_tokens(tuple(mentions)), phrasebook.expectation.topic_for(meant.act)
    shout = meant if isinstance(meant.first, Shout) and chance >= _DOUBTFUL_SHOUT else None
    is_overheard = not (best.terms or shout or is_prompted(topic))
    intent = decide(Inference(meant, chance, addressed), topic, is_overheard)
    if intent and not (intent.sure and meant.sure):
        intent = replace(intent, sure=False, inferred=True)
    elif intent and isinstance(intent.first, Yes):
        # A plain yes can put a player out, so it must be a listed one that is sure by itself.
        is_plain = bool(best.terms) and its_own >= _PLAIN_YES
        intent = replace(intent, inferred=intent.inferred or not is_plain)
    return Judgement(best.text if intent or shout else talk, intent, shout)


def _gist(intent: Intent | None) -> _Gist:
    """Tokens are weighed one by one, and the caller says back the rest of a claim or a set-up."""
    return tuple(
        type(each)()
        if isinstance(each, _SAID_BACK) and not isinstance(each, Players)
        else each.having(tokens=())
        for each in (intent.commands if intent else ())
    )


def _weighed(at: int, meant: Intent, ranked: Weighed, phrasebook: Phrasebook) -> Mention:
    mention, best = meant.tokens[at], _names(meant)
    support, others = 0.0, defaultdict[str, float](float)
    for each, p in ranked:
        if mention.token in (names := _names(each.intent)):
            support += p
        elif rival := next(_in_its_place(at, best, names), None):
            others[rival] += p
    has_numbers = phrasebook.expectation.has_numbers
    twins = () if has_numbers else _twins(mention.token, phrasebook)
    likeliest = sorted(others, key=others.__getitem__, reverse=True)[:_MOST_RIVALS]
    likely = [rival for rival in likeliest if others[rival] >= _LIKELY_RIVAL]
    rivals = tuple(dict.fromkeys((*twins, *mention.rivals, *likely)))
    enough = _SURE_NUMBER if has_numbers else _SURE_NAME
    is_among_rivals = support + sum(others[rival] for rival in rivals) >= _ACCOUNTED_FOR
    is_sure = mention.sure and support >= enough and not twins
    return Mention(mention.token, is_sure, rivals, mention.sure and not is_sure and is_among_rivals)


def _names(intent: Intent | None) -> list[str]:
    return [mention.token for mention in intent.tokens] if intent else []


def _in_its_place(at: int, best: list[str], other: list[str]) -> Iterator[str]:
    for kind, start, end, first, last in SequenceMatcher(None, best, other, False).get_opcodes():
        if kind == "replace" and start <= at < end:
            same_length = end - start == last - first
            swapped = [other[first + at - start]] if same_length else other[first:last]
            yield from (token for token in swapped if token not in best)


@functools.lru_cache(maxsize=256)
def _twins(token: str, phrasebook: Phrasebook) -> tuple[str, ...]:
    """Tokens that sound so like this one that only a question can tell them apart."""
    sounds = [
        (f.value, text) for f in phrasebook.fillings.get(slots.TOKEN, ()) for text in f.sounds
    ]
    mine = [text for name, text in sounds if name == token]
    return tuple(
        name for name, text in sounds if name != token and any(sound_alike(m, text) for m in mine)
    )
