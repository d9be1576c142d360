"""Finds the loudspeaker's sound in the microphone's, by cross-correlation.

Each frequency is given equal weight (the phase transform), so that reverberation hardly blurs the
peak and another voice at the same pitch does not make one.
"""

import numpy as np
from numpy.typing import NDArray

from voicecaller.hearing.spectra import Floats
from voicecaller.sound import HEARING_RATE

LONGEST_SAMPLES = 20_000  # 1.25 s: a network speaker can take 0.8 s.
STRETCH_SAMPLES = 8_000

_MEMORY = 0.7  # Of the evidence so far, at each new stretch.
_SPEECH_HERTZ = (200, 4000)
_FADE = np.hanning(1600)
_NEIGHBOURS = 1200
# Clarity is the height of a peak, in standard deviations of its neighbours.
_LIKELY, _CERTAIN = 8.0, 12.0  # Unrelated speech measured 6 at most.


class DelayFinder:
    def __init__(self) -> None:
        self._evidence: NDArray[np.float64] = np.zeros(LONGEST_SAMPLES + 1)
        self._candidate: int | None = None

    def find(self, microphone: Floats, loudspeaker: Floats) -> int | None:
        """The delay in samples, if it is clear. Both histories end at the same moment."""
        heard = microphone[-STRETCH_SAMPLES:]
        played = loudspeaker[-STRETCH_SAMPLES - LONGEST_SAMPLES :]
        self._evidence = _MEMORY * self._evidence + _by_delay(heard, played)
        delay, clarity = _peak(self._evidence)
        confirmed = clarity > (_LIKELY if delay == self._candidate else _CERTAIN)
        self._candidate = delay if clarity > _LIKELY else None
        return delay if confirmed else None


def likeness(heard: Floats, played: Floats) -> float:
    """How clearly one sound holds the other, which must be longer and end at the same moment."""
    return _peak(_by_delay(heard, played))[1]


def _by_delay(heard: Floats, played: Floats) -> NDArray[np.float64]:
    size = 1 << len(played).bit_length()
    cross = np.fft.rfft(_faded(played), size) * np.fft.rfft(_faded(heard), size).conj()
    low, high = (hertz * size // HEARING_RATE for hertz in _SPEECH_HERTZ)
    cross[:low] = cross[high:] = 0
    return np.fft.irfft(cross / (np.abs(cross) + 1e-3))[len(played) - len(heard) :: -1]


def _peak(by_delay: NDArray[np.float64]) -> tuple[int, float]:
    at = int(np.abs(by_delay).argmax())
    around = by_delay[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
    return at, float(abs(by_delay[at]) / (around.std() + 1e-12))


def _faded(sound: Floats) -> NDArray[np.float64]:
    """Whitened, the cut ends of two sounds would match each other."""
    half = len(_FADE) // 2
    return np.asarray(sound * np.insert(_FADE, half, np.ones(len(sound) - len(_FADE))))
