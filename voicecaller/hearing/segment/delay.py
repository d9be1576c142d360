"""Finds the loudspeaker's sound in the microphone's, by cross-correlation.

Each frequency is given equal weight (the phase transform), so that reverberation hardly blurs the
peak and another voice at the same pitch does not make one.
"""

import numpy as np
from numpy.typing import NDArray

from voicecaller.hearing.segment.spectra import Floats
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE

LONGEST_SAMPLES = 20_000  # 1.25 s: a network speaker can take 0.8 s.
STRETCH_SAMPLES = 8_000
SLIP_SPAN_SAMPLES = 2048

_MEMORY = 0.7  # Of the evidence so far, at each new stretch.
_SPEECH_HERTZ = (200, 4000)
_FADE = np.hanning(1600)
_NEIGHBOURS = 1200
_SLIP_FRAMES = 3  # A slip is judged on these, which leaves 68 ms of the span for its size.
_SLIPPED = 0.35  # A slip must cut the misfit to this share. It found 8 of 8, and no false one.
_CREEP_SAMPLES = 2  # From one stretch to the next, if the clocks are 500 ppm apart.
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
        again = self._candidate is not None and abs(delay - self._candidate) <= _CREEP_SAMPLES
        confirmed = clarity > (_LIKELY if again else _CERTAIN)
        self._candidate = delay if clarity > _LIKELY else None
        return delay if confirmed else None


def likeness(heard: Floats, played: Floats) -> float:
    """How clearly one sound holds the other, which must be longer and end at the same moment."""
    return _peak(_by_delay(heard, played))[1]


def dominance(heard: Floats, played: Floats) -> float:
    """As `likeness`, but going by what is loudest in `heard`, so a faint trace counts little."""
    return _peak(_by_delay(heard, played, evens_heard=False))[1]


def slip(heard: Floats, expected: Floats) -> int:
    """By how many samples the latest echo is clearly late, or early if negative."""
    heard, expected = np.diff(heard), np.diff(expected)  # Low notes match at too many lags.
    late, early = _unexplained(heard, expected), _unexplained(expected, heard)
    best = min(late.min(), early.min())
    if best > _SLIPPED * late[0]:
        return 0
    return int(late.argmin()) if best == late.min() else -int(early.argmin())


def _unexplained(later: Floats, earlier: Floats) -> NDArray[np.float64]:
    """For each lag, the share of the end of one sound that is not a copy of the other."""
    end = later[-_SLIP_FRAMES * FRAME_SAMPLES :]
    cross = np.fft.rfft(earlier, SLIP_SPAN_SAMPLES) * np.fft.rfft(end, SLIP_SPAN_SAMPLES).conj()
    shared = np.fft.irfft(cross)[len(earlier) - len(end) :: -1]
    energy = np.cumsum(np.square(np.append(0, earlier[::-1]), dtype=np.float64))
    both = energy[len(end) :] - energy[: -len(end)] + float(end @ end)
    return np.asarray(1 - 2 * shared / (both + len(end)))


def _by_delay(heard: Floats, played: Floats, evens_heard: bool = True) -> NDArray[np.float64]:
    size = 1 << len(played).bit_length()
    spectrum = np.fft.rfft(_faded(played), size)
    cross = spectrum * np.fft.rfft(_faded(heard), size).conj()
    low, high = (hertz * size // HEARING_RATE for hertz in _SPEECH_HERTZ)
    cross[:low] = cross[high:] = 0
    scale = np.abs(cross if evens_heard else spectrum) + 1e-3
    return np.fft.irfft(cross / scale)[len(played) - len(heard) :: -1]


def _peak(by_delay: NDArray[np.float64]) -> tuple[int, float]:
    at = int(np.abs(by_delay).argmax())
    around = by_delay[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
    return at, float(abs(by_delay[at]) / (around.std() + 1e-12))


def _faded(sound: Floats) -> NDArray[np.float64]:
    """Fade both ends, as the phase transform would match two sounds by their abrupt edges."""
    half = len(_FADE) // 2
    return np.asarray(sound * np.insert(_FADE, half, np.ones(len(sound) - len(_FADE))))
