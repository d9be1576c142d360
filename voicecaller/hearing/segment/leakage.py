"""Tracks how much of the caller's voice survives cancelling, so that it is not taken for speech.

Two voices seldom fill the same frequencies at once, so a shout shows between the caller's
harmonics even when it is the quieter. The margins were chosen together on 136 shouts and 16
troubled echoes: they lose about 3 shouts, and let nothing by when the speaker is moved.
"""

from collections import deque
from typing import NamedTuple

import numpy as np

from voicecaller.hearing.segment.echo_path import BLOCK_SAMPLES
from voicecaller.hearing.segment.enhancer import LOOK_AHEAD_FRAMES
from voicecaller.hearing.segment.spectra import Floats
from voicecaller.sound import FRAME_SAMPLES

_BINS = slice(4, 200)  # 100 Hz to 5 kHz.
_BAND_EDGES = np.array([0, 6, 12, 18, 26, 36, 48, 64, 84, 108, 140, 180])
_BAND_WIDTHS = np.diff(_BAND_EDGES, append=_BINS.stop - _BINS.start)
_WINDOW = (np.hanning(BLOCK_SAMPLES) * (4 / 3) ** 0.5).astype(np.float32)  # A frame's energy.
_RING = 0.7  # A room's power after one frame, if it rings for 0.8 s.
_SPREAD = 0.02  # Of the echo's power: a loudspeaker's distortion reaches every band.
_STRONGEST_BINS = 24
_MEMORY_FRAMES, _MEASURE_EVERY_FRAMES = 240, 10
# Safety factors, by which each estimate of the leak's power is multiplied.
_USUAL_MARGIN, _UNSURE_MARGIN, _SUDDEN_MARGIN = 4.0, 2.0, 10.0
_POOR = 0.25  # Of the echo's power. A shout 5 dB under the echo would be no louder than the leak.


class Leak(NamedTuple):
    share: float
    """Of a cleaned frame's power, as much as the caller's voice could account for."""
    cancelled: bool
    """Whether most of the echo was seen to go."""


class Leakage:
    """Until an echo is found there is taken to be none, as with a speakerphone that cancels it."""

    def __init__(self) -> None:
        self.poor = False
        """Whether so much survives that a shout over the caller would be lost in it."""
        self._blocks = np.zeros((3, BLOCK_SAMPLES), np.float32)
        self._history = np.zeros((2, _MEMORY_FRAMES, len(_BAND_EDGES)), np.float32)
        self._ringing = np.zeros(_BINS.stop - _BINS.start, np.float32)
        self._usual = np.zeros(len(_BAND_EDGES), np.float32)
        self._waiting: deque[tuple[Floats, bool]] = deque(maxlen=LOOK_AHEAD_FRAMES + 1)
        self._frames = 0

    def follow(
        self, left: Floats, echo: Floats, unsure: Floats | None, clean: Floats
    ) -> Leak | None:
        """The leak in `clean`, if an echo is due. It lags the rest by the enhancer's delay."""
        if unsure is None:
            self._waiting.clear()
            return None
        self._blocks[:, :FRAME_SAMPLES] = self._blocks[:, FRAME_SAMPLES:]
        self._blocks[:, FRAME_SAMPLES:] = left, echo, clean
        powers = np.square(np.abs(np.fft.rfft(self._blocks * _WINDOW)[:, _BINS]))
        left_power, echo_power, clean_power = powers
        self._waiting.append(self._shares(left_power, echo_power, unsure[_BINS]))
        shares, cancelled = self._waiting[0]
        return Leak(float(shares @ clean_power / (clean_power.sum() + 1)), cancelled)

    def _shares(self, left: Floats, echo: Floats, unsure: Floats) -> tuple[Floats, bool]:
        """How much of each bin may be leak, and whether the echo was cancelled."""
        self._ringing = np.maximum(echo, _RING * self._ringing)
        ringing_bands, left_bands = _bands(self._ringing), _bands(left)
        ringing_bands += _SPREAD * ringing_bands.mean()
        self._remember(ringing_bands, left_bands)
        expected = _USUAL_MARGIN * self._usual * ringing_bands + _UNSURE_MARGIN * _bands(unsure)
        # A moved speaker leaks at once in all of the echo's strongest bins; a shout fills a few.
        strongest = echo.argpartition(-_STRONGEST_BINS)[-_STRONGEST_BINS:]
        leaks = np.sort(left[strongest] / (self._ringing[strongest] + 1))
        sudden = min(float(leaks[_STRONGEST_BINS // 2]), 4.0)  # At worst, the echo is doubled.
        shares = np.maximum(
            np.repeat(expected / (left_bands + 1), _BAND_WIDTHS),
            _SUDDEN_MARGIN * sudden * self._ringing / (left + 1),
        )
        return np.minimum(1, shares), sudden < _POOR

    def _remember(self, ringing: Floats, left: Floats) -> None:
        self._history[:, self._frames % _MEMORY_FRAMES] = ringing, left
        self._frames += 1
        if self._frames % _MEASURE_EVERY_FRAMES == 0:
            self._measure()

    def _measure(self) -> None:
        """The leak is the extra power that is left when the echo is loud, against when it is faint.

        That leaves out steady noise and talk, and medians leave out a shout or a clatter.
        """
        history = self._history[:, : self._frames]
        history = np.take_along_axis(history, history[:1].argsort(axis=1), axis=1)
        third = history.shape[1] // 3
        echo, left = np.median(history[:, -third:], axis=1)
        leaked = np.maximum(0, left - np.median(history[1, :third], axis=0))
        self._usual = leaked / (echo + 1)
        self.poor = self._frames >= _MEMORY_FRAMES // 2 and bool(leaked.sum() > _POOR * echo.sum())


def _bands(power: Floats) -> Floats:
    return np.asarray(np.add.reduceat(power, _BAND_EDGES))
