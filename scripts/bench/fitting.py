"""Fits weights that give all the probability to whichever of some rivals are right."""

import json
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from voicecaller.hearing.interpret import fitted
from voicecaller.hearing.interpret.fitted import Traits

_SHRINKAGE = 0.3  # Against the log likelihood, for each squared weight.


class Lesson(NamedTuple):
    rivals: Sequence[Traits]
    right: Sequence[bool]
    weight: float


def save(lessons: Mapping[str, Sequence[Lesson]]) -> None:
    """The weights of these occasions are replaced, and used from now on."""
    weights = {**fitted.weights(), **{name: fit(each) for name, each in lessons.items()}}
    text = json.dumps(dict(sorted(weights.items())), indent=2)
    fitted.WEIGHTS.write_text(text + "\n", encoding="utf-8")
    fitted.weights.cache_clear()


def fit(lessons: Sequence[Lesson]) -> Traits:
    rivals = [traits for each in lessons for traits in each.rivals]
    names = sorted({name for traits in rivals for name in traits})
    traits = np.array([[rival.get(name, 0) for name in names] for rival in rivals], float)
    right = np.concatenate([each.right for each in lessons])
    lesson = np.repeat(np.arange(len(lessons)), [len(each.right) for each in lessons])
    starts = np.searchsorted(lesson, np.arange(len(lessons)))
    counts = np.array([each.weight for each in lessons])

    def shares(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        totals = np.logaddexp.reduceat(scores, starts)
        return totals, np.exp(scores - totals[lesson])

    def cost(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = traits @ weights
        (total, held), (wanted, due) = shares(scores), shares(np.where(right, scores, -1e9))
        slope = ((held - due) * counts[lesson]) @ traits + 2 * _SHRINKAGE * weights
        return counts @ (total - wanted) + _SHRINKAGE * weights @ weights, slope

    best = minimize(cost, np.zeros(len(names)), jac=True, method="BFGS").x
    return dict(zip(names, best.round(3).tolist(), strict=True))
