"""Whether to act, ask or keep quiet. The cost of a mistake sets how sure the model must be."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import fields, replace
from typing import NamedTuple

from voicecaller.dialogue.answers import ClaimPart, Done, No, Shout, Yes
from voicecaller.dialogue.command import Answer, Command, Cost
from voicecaller.dialogue.commands import declared
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.helping import Refrain
from voicecaller.dialogue.intents import AT_A_LOSS, Intent
from voicecaller.dialogue.seat import Seat
from voicecaller.language.inference.filling import filled
from voicecaller.language.inference.labels import TALK, act_and_value
from voicecaller.language.inference.reading import Clause
from voicecaller.language.phrasebook import Listed

# Probabilities, for typed lines, chosen on the tuning requests and the earlier evenings.
_ADDRESSED = 0.5
_SURELY_ADDRESSED = 0.7
_SURE_IF_FREE = 0.4
_SURE = 0.63
_SURE_IF_COSTLY = 0.77
_WORTH_ASKING = 0.3
_UNEXPLAINED = 0.5
"""The most that a reading can have if it leaves a name, number or token over."""
_MOST_CONTRARY = 0.4
"""Of a guess's probability, what its opposite may have."""
_SURELY_TALK = 0.9
_ONE_ANSWER = {
    Topic.AGAIN: ("no", "cancel", "stop_for_now", "end_game", "thanks"),
    Topic.RESUME: ("yes", "go_back", "carry_on", "ready"),
    Topic.OTHERS: ("no", "done", "carry_on", "ready"),
    Topic.PLAYER: ("no", "cancel", "done"),
}
"""Acts that come to the same thing there."""


class Inference(NamedTuple):
    intent: Intent
    chance: float
    addressed: float
    """The probability that it is not table talk."""


def infer(clauses: Sequence[Clause], expectation: Expectation) -> Inference:
    """A sentence is as sure as its least sure request. Clauses of table talk are passed over."""
    addressed = 1 - math.prod(clause.odds.get(TALK, 0) for clause in clauses)
    likeliest = min(clauses, key=lambda clause: clause.odds.get(TALK, 0))
    requests = [c for c in clauses if c is likeliest or c.odds.get(TALK, 0) < 1 - _ADDRESSED]
    read = [_request(clause, expectation) for clause in requests if not _is_idle(clause, requests)]
    read = [(command, max(p for same, p in read if same == command)) for command, _ in read]
    commands, chances = zip(*[r for r in read if not r[0].is_courtesy] or read[:1], strict=True)
    if isinstance(commands[0], Yes | No) and chances[0] < _SURE_IF_COSTLY <= min(
        chances[1:] or [0]
    ):
        commands, chances = commands[1:], chances[1:]  # Any open question will be put again.
    if _is_a_surer_answer(commands, chances):
        rest = _joined(commands[1:]) if min(chances) >= _WORTH_ASKING else ()
        answer = Intent(commands[:1], inferred=True, afterthought=rest)
        return Inference(answer, chances[0], addressed)
    if not (chance := min(chances)):
        return Inference(AT_A_LOSS, 0, addressed)
    return Inference(Intent(_joined(commands), inferred=True), chance, addressed)


def decide(inference: Inference, topic: Topic, is_overheard: bool = False) -> Intent | None:
    """None for table talk. What `is_overheard` is unlisted, unasked and said aloud."""
    intent, chance, addressed = inference
    if addressed < (_SURELY_ADDRESSED if is_overheard else _ADDRESSED):
        return None
    if chance < _SURE and intent.first and intent.first.is_courtesy:
        return None
    if chance < _WORTH_ASKING:
        return AT_A_LOSS if addressed >= _SURELY_ADDRESSED else None
    is_free = all(each.cost is Cost.NONE for each in intent.commands)
    enough = _SURE_IF_COSTLY if intent.is_costly(topic) else _SURE_IF_FREE if is_free else _SURE
    return replace(intent, sure=chance >= enough and addressed >= _SURELY_ADDRESSED)


def is_surely_talk(inference: Inference) -> bool:
    return inference.addressed < 1 - _SURELY_TALK


def is_second_thought(inference: Inference, listed: Listed) -> bool:
    """Whether the model's reading replaces one for which the grammar had to stretch."""
    if is_surely_talk(inference):
        return True
    ours, theirs = inference.intent, listed.intent
    if listed.has_strays and isinstance(theirs.first, Seat):
        return True  # The grammar takes any strange word in a list for a name.
    if inference.chance < _SURE_IF_COSTLY:
        return False
    if [each.act for each in ours.commands] != [each.act for each in theirs.commands]:
        return not (isinstance(theirs.first, Shout) and theirs.tokens)
    named = [({m.token for m in each.tokens}, each.players) for each in (ours, theirs)]
    is_same_claim = isinstance(theirs.first, ClaimPart) and named[0] == named[1]
    return not theirs.sure or (listed.has_strays and not is_same_claim)


def _is_idle(clause: Clause, requests: Sequence[Clause]) -> bool:
    """Beside a plain request, a few words that name nothing and are like nothing only lead up."""
    has_another = any(max(other.odds.values()) >= _SURE_IF_COSTLY for other in requests)
    return has_another and not clause.spans and max(clause.odds.values()) < _SURE_IF_FREE


def _is_a_surer_answer(commands: Sequence[Command], chances: Sequence[float]) -> bool:
    """It stands whatever follows, unless that may be part of it, as in "no, it was Bob"."""
    is_alone = not any(isinstance(each, Answer) for each in commands[1:])
    is_surer = chances[0] >= _SURE_IF_COSTLY > min(chances)
    return isinstance(commands[0], Yes | No | Done) and is_alone and is_surer


def _request(clause: Clause, expectation: Expectation) -> tuple[Command, float]:
    odds = {label: p for label, p in clause.odds.items() if label != TALK}
    act, value = act_and_value(max(odds, key=odds.__getitem__))
    kind = declared(act, expectation.topic)
    command, is_whole = filled(kind.labelled(value), clause, expectation)
    chance, contrary = _for_and_against(odds, kind, value, expectation.topic)
    if chance < _SURE_IF_COSTLY and contrary > _MOST_CONTRARY * chance:
        return command, 0
    return command, chance if is_whole else min(chance, _UNEXPLAINED)


def _for_and_against(
    odds: Mapping[str, float], kind: type[Command], value: str | None, topic: Topic
) -> tuple[float, float]:
    """The probability of labels that would serve as well, and of those that want the opposite."""
    serving = against = 0.0
    same = _ONE_ANSWER.get(topic, ())
    for label, p in odds.items():
        other, its_value = act_and_value(label)
        if other == kind.act:
            agrees = value == its_value or None in (value, its_value) or not kind.is_reported
            serving, against = (serving + p, against) if agrees else (serving, against + p)
        elif other in kind.alike or (other in same and kind.act in same):
            serving += p
        elif other in (*kind.opposite, Refrain.act):
            against += p
    return serving, against


def _joined(commands: Sequence[Command]) -> tuple[Command, ...]:
    """A request made twice counts once, and the pieces of a claim are one claim."""
    joined: list[Command] = []
    for command in dict.fromkeys(commands):
        before = joined[-1] if joined else None
        if isinstance(command, ClaimPart) and isinstance(before, Yes | No):
            joined[-1] = replace(command, answer=isinstance(before, Yes))
        elif isinstance(command, ClaimPart) and isinstance(before, ClaimPart):
            joined[-1:] = _as_one(before, command)
        elif before and command.cost is Cost.NONE and before.act in command.alike:
            joined[-1] = command
        else:
            joined.append(command)
    return tuple(joined)


def _as_one(first: ClaimPart, second: ClaimPart) -> list[Command]:
    if first.players and second.players and first.players != second.players:
        return [first, second]
    parts = {f.name: getattr(second, f.name) or getattr(first, f.name) for f in fields(ClaimPart)}
    parts |= {"tokens": first.tokens + second.tokens, "cards": first.cards + second.cards}
    is_weightier = isinstance(second, Shout) or (second.tokens and not isinstance(first, Shout))
    return [(second if is_weightier else first).having(**parts | {"answer": first.answer})]
