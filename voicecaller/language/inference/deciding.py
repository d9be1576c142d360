"""Whether to act, ask or keep quiet. The cost of a mistake sets how sure the model must be."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import SHOUTS, Act, Intent
from voicecaller.language.inference.filling import filled
from voicecaller.language.inference.labels import OTHER, TALK, act_and_value
from voicecaller.language.inference.sentence import Sentence

# Probabilities, for typed lines. `python -m intents --measure` shows their effect.
_ADDRESSED = 0.7
_SURE = 0.55
_SURE_IF_COSTLY = 0.8
_WORTH_ASKING = 0.3
_COSTLY = frozenset(
    {Act.NEXT, Act.UNDO, Act.END_GAME, Act.RESTART, Act.AWARD, Act.RULE, Act.JOIN, Act.LEAVE}
    | {Act.DROP_BOARD, Act.DEAL}
)
# Acts that are costly only in these topics, where they draw, settle a claim or put a game away.
_COSTLY_IN = {
    Topic.IDLE: (Act.START,),
    Topic.PLAY: (Act.START,),
    Topic.NEXT_ROUND: (Act.READY,),
    Topic.GO_AHEAD: (Act.YES,),
    Topic.RESUME: (Act.NO,),
    Topic.SPARES: (Act.NO,),
}
# Either of a pair would serve, so doubt between them is no reason to ask.
_ALIKE = (
    SHOUTS,
    (Act.REPEAT, Act.LAST_CALLS),
    (Act.CARRY_ON, Act.READY),
    (Act.CALL_SLOWER, Act.TALK_SLOWER),
    (Act.CALL_FASTER, Act.TALK_FASTER),
    (Act.WHATS_LEFT, Act.HOW_MANY_LEFT),
    (Act.START, Act.PLAY_AGAIN),
    (Act.YES, Act.PLAY_AGAIN),
    (Act.HELP, Act.HOW_TO_PLAY),
)
AT_A_LOSS = Intent(Act.HELP, sure=False, inferred=True)
"""The caller has been spoken to, and has no guess that is worth asking about."""


class Inference(NamedTuple):
    intent: Intent
    chance: float
    addressed: float
    """The probability that it is not table talk."""


def infer(odds: Mapping[str, float], sentence: Sentence, everyday: frozenset[str]) -> Inference:
    acts = {label: p for label, p in odds.items() if label not in (TALK, OTHER)}
    best = max(acts, key=acts.__getitem__)
    chance = sum(p for label, p in acts.items() if _would_serve(label, best))
    intent = filled(best, sentence, everyday)
    return Inference(intent or AT_A_LOSS, chance if intent else 0, 1 - odds.get(TALK, 0))


def decide(inference: Inference, topic: Topic) -> Intent | None:
    """None for table talk."""
    intent, chance, addressed = inference
    if addressed < _ADDRESSED:
        return None
    if chance < _WORTH_ASKING:
        return AT_A_LOSS
    return replace(
        intent, sure=chance >= (_SURE_IF_COSTLY if is_costly(intent.act, topic) else _SURE)
    )


def is_costly(act: Act, topic: Topic) -> bool:
    return act in _COSTLY or act in _COSTLY_IN.get(topic, ())


def _would_serve(label: str, best: str) -> bool:
    (act, value), (best_act, best_value) = act_and_value(label), act_and_value(best)
    if act is best_act:
        return value == best_value or None in (value, best_value)
    return any(act in pair and best_act in pair for pair in _ALIKE)
