"""From the microphone to clean sound: echo out, noise out, and is anyone speaking?"""

from collections import deque
from typing import NamedTuple

import numpy as np

from voicecaller.hearing.echo import EchoCanceller
from voicecaller.hearing.enhancer import LOOK_AHEAD_FRAMES, RAW_SHARE, Enhancer
from voicecaller.hearing.leakage import Leakage
from voicecaller.hearing.spectra import Floats
from voicecaller.sound import FRAME_SAMPLES, Frame

_QUIETEST_POWER = 4.0**2


class Moment(NamedTuple):
    """One frame, cleaned."""

    sound: Floats
    power: float
    speech: float
    """The probability that a player is speaking."""
    echo_power: float | None
    """Of the caller's voice that was cancelled; None if the caller could not be heard."""


class FrontEnd:
    def __init__(self) -> None:
        self._canceller = EchoCanceller()
        self._enhancer = Enhancer()
        self._leakage = Leakage()
        self._powers = deque([(0.0, 0.0)], LOOK_AHEAD_FRAMES + 1)

    @property
    def cancelling_poorly(self) -> bool:
        return self._canceller.delay is not None and self._leakage.poor

    def clean(self, frame: Frame) -> Moment:
        """The moment of enhancer.DELAY_SECONDS ago."""
        microphone = frame.microphone.astype(np.float32)
        loudspeaker = frame.loudspeaker.astype(np.float32)
        left, echo = self._canceller.cancel(microphone, loudspeaker)
        clean, raw, speech = self._enhancer.enhance(left, echo)
        self._powers.append((_power(microphone), _power(echo)))
        heard, cancelled = self._powers[0]
        power = _power(clean)
        is_leak = self._leakage.explains(_power(loudspeaker), heard, power, self._canceller.delay)
        if is_leak or power < _QUIETEST_POWER:
            speech = 0.0
        sound = clean + RAW_SHARE * raw
        return Moment(sound, power, speech, cancelled if self._leakage.caller_audible else None)


def _power(samples: Floats) -> float:
    return float(samples @ samples) / FRAME_SAMPLES
