"""Going part of the way back to earlier weights, so that new labels disturb the old ones less."""

from collections.abc import Mapping
from typing import Any

import numpy as np

_LEARNED = ("bytes_", "down_", "up_", "to_")
_BY_LABEL = ("to_labels", "labels_bias")


def blended(earlier: Mapping[str, Any], later: Mapping[str, Any], back: float) -> dict[str, Any]:
    """`back` is the earlier weights' share. A label that they lack keeps its later weights."""
    was, now = (np.asarray(each["labels"]).tolist() for each in (earlier, later))
    shared = [label for label in now if label in was]
    result = dict(later)
    for name in (each for each in later if each.startswith(_LEARNED) or each.endswith("_bias")):
        values = np.array(later[name], np.float32)
        ours, theirs = (
            ([now.index(each) for each in shared], [was.index(each) for each in shared])
            if name in _BY_LABEL
            else (slice(None), slice(None))
        )
        values[..., ours] += back * (earlier[name][..., theirs] - values[..., ours])
        kind = later[name].dtype
        result[name] = (values.round() if kind == np.uint8 else values).astype(kind)
    return result
