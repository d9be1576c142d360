"""Who and what is for training, for choosing thresholds, and for reporting alone."""

from enum import StrEnum

from bench.store import chance


class Split(StrEnum):
    TRAINING = "training"
    TUNING = "tuning"
    HELD_OUT = "held-out"


def split_of(speaker: str, training: float = 0.0) -> Split:
    """`training` is the share of a corpus's speakers that is trained on. The rest are halved."""
    draw = chance("half", speaker).random()
    if draw < training:
        return Split.TRAINING
    return Split.TUNING if draw < (1 + training) / 2 else Split.HELD_OUT
