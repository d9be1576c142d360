"""Whether to act, ask or keep quiet. The cost of a mistake sets how sure the model must be."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import SHOUTS, Act, Intent
from voicecaller.language.inference.filling import filled
from voicecaller.language.inference.labels import OTHER, TALK, act_and_value
from voicecaller.language.inference.sentence import Sentence


@dataclass(frozen=True)
class Caution:
    """Probabilities. docs/understanding.md has the measurements that chose them."""

    addressed: float
    """That it is not table talk, below which the caller keeps quiet."""
    cheap: float
    costly: float


TYPED = Caution(addressed=0.7, cheap=0.55, costly=0.8)

_WORTH_ASKING = 0.3
_COSTLY = frozenset(
    {Act.NEXT, Act.UNDO, Act.END_GAME, Act.RESTART, Act.AWARD, Act.RULE, Act.JOIN, Act.LEAVE}
    | {Act.DROP_BOARD, Act.DEAL}
)
# Elsewhere these cost little. Here they draw, settle a claim, or put a game away.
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
_AT_A_LOSS = Intent(Act.HELP, sure=False, inferred=True)


def decide(
    odds: Mapping[str, float], sentence: Sentence, everyday: frozenset[str], caution: Caution
) -> Intent | None:
    """None for table talk, and an unsure "help" if there is no guess worth asking about."""
    if 1 - odds.get(TALK, 0) < caution.addressed:
        return None
    acts = {label: p for label, p in odds.items() if label not in (TALK, OTHER)}
    best = max(acts, key=acts.__getitem__)
    chance = sum(p for label, p in acts.items() if _would_serve(label, best))
    if chance < _WORTH_ASKING or (intent := filled(best, sentence, everyday)) is None:
        return _AT_A_LOSS
    topic = sentence.expectation.topic
    is_costly = intent.act in _COSTLY or intent.act in _COSTLY_IN.get(topic, ())
    return replace(intent, sure=chance >= (caution.costly if is_costly else caution.cheap))


def _would_serve(label: str, best: str) -> bool:
    (act, value), (best_act, best_value) = act_and_value(label), act_and_value(best)
    if act is best_act:
        return value == best_value or None in (value, best_value)
    return any(act in pair and best_act in pair for pair in _ALIKE)
