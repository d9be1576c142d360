"""The shapes in which sound passes between the voice, the devices and the listener."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Samples = NDArray[np.int16]

HEARING_RATE = 16_000
FRAME_SAMPLES = 320
FRAME_SECONDS = FRAME_SAMPLES / HEARING_RATE


@dataclass(frozen=True, eq=False)
class Clip:
    """Mono sound at any rate."""

    samples: Samples
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate


@dataclass(frozen=True, eq=False)
class Frame:
    """FRAME_SAMPLES of the room at HEARING_RATE, and what the caller was playing meanwhile."""

    microphone: Samples
    loudspeaker: Samples
    finished: int = 0
    """The ticket of the last clip that had been played out, or hushed, by this moment."""
    realigned: bool = False
    """A clip starts here, placed by its echo: however far the clocks had parted is made good."""
