"""Fits weights that give all the probability to whichever of some rivals are right."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import Bounds, minimize

from voicecaller.hearing.decide.calibration import Traits

_HIDDEN = 16
_NETWORKS = 3  # Their mean is one wider network, which is less often sure and wrong.
_SHRINKAGE = 8.0  # For each squared weight. Of 4, 8, 16 and 32, 8 and 16 cross-validated best.
_MOST_STEPS = 300
_SCORES = ("vosk", "sound", "spelling", "transcript", "right count")


class Lesson(NamedTuple):
    rivals: Sequence[Traits]
    right: Sequence[bool]
    weight: float


def fit(lessons: Sequence[Lesson]) -> dict[str, np.ndarray]:
    rivals = [traits for each in lessons for traits in each.rivals]
    names = sorted({name for traits in rivals for name in traits})
    traits = np.array([[rival.get(name, 0) for name in names] for rival in rivals], np.float32)
    right = np.concatenate([each.right for each in lessons])
    lesson = np.repeat(np.arange(len(lessons)), [len(each.right) for each in lessons])
    starts = np.searchsorted(lesson, np.arange(len(lessons)))
    counts = np.array([each.weight for each in lessons])

    def parts(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        direct, outer, inner = np.split(
            weights.astype(np.float32), [len(names), len(names) + _HIDDEN]
        )
        return direct, outer, inner.reshape(len(names), _HIDDEN)

    def shares(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        peaks = np.maximum.reduceat(scores, starts)
        odds = np.exp(scores - peaks[lesson])
        totals = np.add.reduceat(odds, starts)
        return peaks + np.log(totals), odds / totals[lesson]

    def cost(weights: np.ndarray) -> tuple[float, np.ndarray]:
        direct, outer, inner = parts(weights)
        hidden = np.tanh(traits @ inner)
        scores = (traits @ direct + hidden @ outer).astype(float)
        (total, held), (wanted, due) = shares(scores), shares(np.where(right, scores, -1e9))
        error = ((held - due) * counts[lesson]).astype(np.float32)
        within = traits.T @ (error[:, None] * (1 - hidden**2)) * outer
        slope = np.concatenate([error @ traits, error @ hidden, within.ravel()])
        return counts @ (
            total - wanted
        ) + _SHRINKAGE * weights @ weights, slope + 2 * _SHRINKAGE * weights

    # Left free, a network can learn that a better score counts against a candidate.
    rising = np.array([name.startswith(_SCORES) for name in names])
    is_bounded = np.concatenate([rising, np.ones(_HIDDEN, bool), rising.repeat(_HIDDEN)])
    bounds = Bounds(np.where(is_bounded, 0, -np.inf))

    def fitted(seed: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        start = np.random.default_rng(seed).normal(0, 0.15, len(is_bounded))
        start, options = np.where(is_bounded, abs(start), start), {"maxiter": _MOST_STEPS}
        return parts(minimize(cost, start, jac=True, bounds=bounds, options=options).x)

    direct, outer, inner = zip(*map(fitted, range(_NETWORKS)), strict=True)
    return {
        "names": np.array(names),
        "direct": np.mean(direct, axis=0),
        "outer": np.concatenate(outer) / _NETWORKS,
        "inner": np.hstack(inner),
    }
