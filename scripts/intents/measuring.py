"""How a model does on styles that it was not trained on."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from intents.examples import Example
from intents.filling import Marked
from intents.showing import Shower
from voicecaller.dialogue.expectation import Expectation
from voicecaller.language.inference.labels import TALK
from voicecaller.language.inference.model import IntentModel
from voicecaller.language.inference.reading import Clause, Role
from voicecaller.language.inference.sentence import ANY_PLAYER, ANY_TOKEN
from voicecaller.rules.deck import Token
from voicecaller.rules.variants import NINETY, THEME

_BANDS = (0.9, 0.7, 0.5, 0)


class Outcome(NamedTuple):
    example: Example
    clauses: tuple[Clause, ...]
    chance: float
    """Of the least sure of its labels."""
    has_labels: bool
    has_roles: bool


def outcomes(model: IntentModel, examples: Sequence[Example]) -> Iterator[Outcome]:
    shower = Shower(examples, random.Random(0))
    for example in examples:
        moment = shower.moment_for(example)
        shown = shower.plainly(example, moment)
        if any(s.label not in r.labels for s, r in zip(shown, example.requests, strict=True)):
            continue  # It fell in a topic where it means nothing.
        words = [word for request in shown for word in request.words]
        game = NINETY if moment.has_numbers else THEME
        table = Expectation(moment.topic, game.name, (Token(ANY_TOKEN),), (ANY_PLAYER,))
        clauses = model.read(" ".join(map(_written, words)), table)
        labels = [max(clause.odds, key=clause.odds.__getitem__) for clause in clauses]
        meant = [word.role for word in words if word.begins and word.role is not Role.ASIDE]
        roles = [span.role for c in clauses for span in c.spans if span.role is not Role.ASIDE]
        yield Outcome(
            example,
            clauses,
            min(max(clause.odds.values()) for clause in clauses),
            len(labels) == len(shown)
            and all(label in r.labels for label, r in zip(labels, example.requests, strict=True)),
            roles == meant or example.act == TALK,
        )


def summary(model: IntentModel, examples: Sequence[Example]) -> str:
    counts, right = Counter[str](), Counter[str]()
    for each in outcomes(model, examples):
        kind = "Table talk" if each.example.act == TALK else "Requests"
        band = next(band for band in _BANDS if each.chance >= band)
        tallies = {kind: each.has_labels, f"With a chance from {band}": each.has_labels}
        if each.has_labels and each.example.slots and each.example.act != TALK:
            tallies["Roles, where the labels are right"] = each.has_roles
        counts.update(tallies.keys())
        right.update(tallies)
    return "\n".join(f"{k}: {right[k] / n:.1%} right of {n}" for k, n in sorted(counts.items()))


def _written(marked: Marked) -> str:
    return marked.word.text.capitalize() if marked.word.is_capital else marked.word.text
