"""From the traits of some rivals to the probability of each. scripts/bench fits the weights."""

import functools
import json
import math
from collections.abc import Iterable, Mapping
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.json")

Traits = dict[str, float]


def probabilities(rivals: Iterable[Traits], occasion: str) -> list[float]:
    fitted = weights()[occasion]
    scores = [sum(fitted.get(name, 0) * x for name, x in each.items()) for each in rivals]
    best = max(scores, default=0)
    odds = [math.exp(score - best) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


@functools.cache
def weights() -> Mapping[str, Traits]:
    found: dict[str, Traits] = json.loads(WEIGHTS.read_text(encoding="utf-8"))
    return found
