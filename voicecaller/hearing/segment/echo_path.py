"""Learns what the loudspeaker and the room do to the caller's voice."""

import numpy as np
from numpy.typing import NDArray

from voicecaller.hearing.segment.clock import Clock
from voicecaller.hearing.segment.spectra import Floats
from voicecaller.sound import FRAME_SAMPLES

TAIL_FRAMES = 20
BLOCK_SAMPLES = 2 * FRAME_SAMPLES

# Each bin's phase per sample.
_RADIANS = np.linspace(0, np.pi, FRAME_SAMPLES + 1, dtype=np.float32)
_RING = 0.6  # A room's power after one frame, if it rings for 0.55 s.
# The share of the path's power that may change in a frame, and more for each unit of misfit. These
# cancel 25 dB in a kitchen, where SpeexDSP cancels 22, and regain 19 dB after the speaker is moved.
_CHANGE, _ALARM = 3e-5, 0.3
# What is kept of running averages from one frame to the next.
_SMOOTHING, _MISFIT_MEMORY = 0.8, 0.95
# An earlier estimate's power, doubled and smoothed over 0.8 kHz, seeds the doubt: 3 dB better in
# the first seconds. Some of the default doubt is kept, for frequencies not yet played.
_NEIGHBOURS, _UNPLAYED = np.full(31, 2 / 31, np.float32), 0.1
# The share of bins counted as independent. At 1, one real device's drift of three was lost.
_INDEPENDENT = 0.25


class EchoPath:
    """A partitioned frequency-domain Kalman filter.

    It tracks how unsure it is of each part of the path, and so learns fast at first, then
    hardly at all from frames in which a player is talking too.
    """

    def __init__(self, power_gain: float, loudest: int, draft: "EchoPath | None" = None) -> None:
        """The echo is expected to be at its loudest in frame `loudest`, and to resemble a draft."""
        shape = (TAIL_FRAMES, FRAME_SAMPLES + 1)
        self._played = np.zeros(shape, np.complex64)
        self._played_power = np.zeros(shape, np.float32)
        self._path = np.zeros(shape, np.complex64)
        decay = _RING ** np.abs(np.arange(TAIL_FRAMES) - loudest)[:, None]
        self._doubt = np.broadcast_to(power_gain * decay, shape).astype(np.float32)
        if draft:
            self._doubt *= _UNPLAYED
            self._doubt += [np.convolve(part, _NEIGHBOURS, "same") for part in _power(draft._path)]
        self.unsure = np.zeros(shape[1], np.float32)
        """The power in each bin by which the latest echo may have been wrongly expected."""
        self._near_power = np.zeros(shape[1], np.float32)
        self._padded = np.zeros((2, BLOCK_SAMPLES), np.float32)
        self._overlap = self._power = 0.0

    def play(self, block: Floats) -> None:
        """Take the next frame of the loudspeaker, with the one before it."""
        self._played[1:], self._played_power[1:] = self._played[:-1], self._played_power[:-1]
        self._played[0] = np.fft.rfft(block)
        self._played_power[0] = _power(self._played[0])

    def expected(self) -> Floats:
        """The echo of what has been played, in the latest frame."""
        block = np.fft.irfft((self._path * self._played).sum(axis=0))
        return np.asarray(block[FRAME_SAMPLES:], np.float32)

    def learn(self, left: Floats, echo: Floats, clock: Clock) -> None:
        """Correct the path and the clock by what the expected echo left of the microphone."""
        self._padded[:, FRAME_SAMPLES:] = left, echo
        error, estimate = np.fft.rfft(self._padded)
        self._near_power += (1 - _SMOOTHING) * (_power(error) - self._near_power)
        unsure = self._doubt * self._played_power
        self.unsure = 0.5 * unsure.sum(axis=0)
        weight = 1 / (self.unsure + self._near_power + 1e3)
        # If the echo is slightly late, the error looks like minus the echo's derivative.
        slope = 1j * _RADIANS * estimate
        if certainty := float(_power(slope) @ weight):
            late = -float(np.vdot(slope, error * weight).real) / certainty
            clock.correct(late, _INDEPENDENT * certainty)
        step = np.fft.irfft(self._doubt * self._played.conj() * (error * weight))
        step[:, FRAME_SAMPLES:] = 0
        self._path += np.fft.rfft(step)
        self._doubt *= 1 - unsure * (0.25 * weight)
        self._overlap = _MISFIT_MEMORY * self._overlap + float(echo @ left)
        self._power = _MISFIT_MEMORY * self._power + float(echo @ echo + left @ left)
        self._doubt += (_CHANGE + _ALARM * self.misfit) * _power(self._path)

    @property
    def misfit(self) -> float:
        """Near 0 unless what is left resembles the echo, as it does once the speaker is moved."""
        return (self._overlap / (self._power + 1)) ** 2


def _power(spectrum: NDArray[np.complexfloating]) -> Floats:
    return np.asarray(np.square(np.abs(spectrum)), np.float32)
