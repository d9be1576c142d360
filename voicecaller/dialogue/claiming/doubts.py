"""Which doubts about a read-back are worth a question: those that could change its outcome."""

import math
from collections.abc import Callable, Hashable
from dataclasses import replace
from itertools import product

from voicecaller.dialogue.claiming.claim import Claim
from voicecaller.dialogue.claiming.evidence import ReadBack
from voicecaller.dialogue.claiming.outcomes import Question
from voicecaller.dialogue.effects import saying
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.parts import Mention
from voicecaller.rules.game import Game

Reading = tuple[str, ...]
"""A read-back with one choice made for each doubtful token."""

_MOST_READINGS = 1024
"""To weigh more would hold up the reply."""


def was_that(claim: Claim, token: str, can_wait: bool = False) -> Question:
    say, yes, no = saying(Line.WAS_THAT, token=token), claim.sure_of(token), claim.without(token)
    return Question(Topic.CONFIRM, say, claim, yes, no, (token,), disputed=True, can_wait=can_wait)


def unweighable(heard: ReadBack) -> str | None:
    """A doubtful token that must be asked about, whatever its rivals would come to."""
    is_too_many = math.prod(len(heard.choices(m)) for m in heard.tokens) > _MOST_READINGS
    doubts = (mention for mention in heard.tokens if not mention.sure)
    return next((m.token for m in doubts if is_too_many or not m.is_among_rivals), None)


def readings(heard: ReadBack, is_possible: Callable[[Reading], bool]) -> list[Reading]:
    """The likelier choices come first."""
    every = product(*map(heard.choices, heard.tokens))
    return [each for each in every if len(set(each)) == len(each) and is_possible(each)]


def deciding_question(
    game: Game, claim: Claim, possible: list[Reading], outcome: Callable[[Reading], Hashable]
) -> Question | None:
    """None if what was heard is possible, and every other reading comes to the same."""
    as_heard = outcome(claim.names) if claim.names in possible else None
    others = [each for each in possible if outcome(each) != as_heard]
    if not others:
        return None
    # The nearest of them differs in no token that is beside the point.
    at = min((_differences(claim.names, each) for each in others), key=len)[0]
    doubt, in_its_place = claim.read_back.tokens[at], {each[at] for each in possible}
    rival = next(name for name in claim.read_back.choices(doubt)[1:] if name in in_its_place)
    # Most claims are true.
    is_rival_likelier = rival in game.called and doubt.token not in game.called
    if is_rival_likelier or doubt.token not in in_its_place:
        return _was_it_rather(claim, doubt, rival)
    return was_that(claim, doubt.token)


def _differences(one: Reading, other: Reading) -> list[int]:
    return [at for at, token in enumerate(one) if token != other[at]]


def _was_it_rather(claim: Claim, doubt: Mention, rival: str) -> Question:
    """After a plain no, the token is again what was heard."""
    heard = claim.read_back
    others = tuple(name for name in heard.choices(doubt) if name != rival)
    swapped = heard.replacing(doubt.token, replace(doubt, token=rival, rivals=others))
    question = was_that(claim.reading(swapped), rival)
    as_heard = claim.reading(replace(heard, denied=(*heard.denied, rival)))
    return replace(question, if_no=as_heard, if_another=question.if_no)
