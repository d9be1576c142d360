"""From the microphone to clean sound: echo out, noise out, and is anyone speaking?"""

from collections import deque
from typing import NamedTuple

import numpy as np

from voicecaller.hearing.segment.echo import EchoCanceller
from voicecaller.hearing.segment.enhancer import RAW_SHARE, Enhancer
from voicecaller.hearing.segment.leakage import Leakage
from voicecaller.hearing.segment.resting import RestingEnhancer
from voicecaller.hearing.segment.spectra import Floats
from voicecaller.sound import FRAME_SAMPLES, Frame

_QUIETEST_POWER = 4.0**2
_ALL_LEAK = 0.8  # A frame with more leftover echo is not speech. 0.7 lost twice as many shouts.
_NOBODY = 0.1  # Probability of speech.
_BACKGROUND_FRAMES, _LATEST_FRAMES = 250, 40


class SoundMoment(NamedTuple):
    """One frame, cleaned."""

    sound: Floats
    raw: Floats
    """With only the echo taken out."""
    power: float
    speech: float
    """The probability that a player is speaking."""
    background: float
    """The mean power of the room, of late, when nobody was speaking."""
    echo_power: float | None
    """As much of `power` as the caller's voice could account for; None if no echo is due."""
    cancelled: bool = False
    """Whether the canceller was seen to take most of an echo out."""


class FrontEnd:
    def __init__(self) -> None:
        self._canceller = EchoCanceller()
        self._enhancer = RestingEnhancer(Enhancer())
        self._leakage = Leakage()
        self._background, self._quiet_frames = 0.0, 0
        self._latest: deque[float] = deque(maxlen=_LATEST_FRAMES)

    @property
    def cancelling_poorly(self) -> bool:
        return self._leakage.poor

    def clean(self, frame: Frame) -> SoundMoment:
        """The moment of enhancer.DELAY_SECONDS ago."""
        microphone = frame.microphone.astype(np.float32)
        loudspeaker = frame.loudspeaker.astype(np.float32)
        if frame.realigned:
            self._canceller.realign()
        left, echo = self._canceller.cancel(microphone, loudspeaker)
        clean, raw, speech = self._enhancer.enhance(left, echo)
        power, raw_power = _power(clean), _power(raw)
        leak = self._leakage.follow(left, echo, self._canceller.unsure, clean)
        if power < _QUIETEST_POWER or (leak and leak.share > _ALL_LEAK):
            speech = 0.0
        if speech < _NOBODY and _power(echo) <= self._background:
            self._follow_background(raw_power)
        echo_power, cancelled = (leak.share * power, leak.cancelled) if leak else (None, False)
        sound = clean + RAW_SHARE * raw
        return SoundMoment(sound, raw, power, speech, self._background, echo_power, cancelled)

    def _follow_background(self, power: float) -> None:
        """A slow average of the room's noise, which drops at once when a loud noise stops."""
        self._quiet_frames = min(self._quiet_frames + 1, _BACKGROUND_FRAMES)
        self._background += (power - self._background) / self._quiet_frames
        self._latest.append(power)
        self._background = min(self._background, max(self._latest))


def _power(samples: Floats) -> float:
    return float(samples @ samples) / FRAME_SAMPLES
