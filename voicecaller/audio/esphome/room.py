"""Finds where a clip starts, and where it was cut off, in what the microphone heard."""

import numpy as np
from numpy.typing import NDArray

from voicecaller.sound import HEARING_RATE

Floats = NDArray[np.float32]

LEAD_SAMPLES = 640
"""A clip is placed this long before its echo, which leaves the canceller room."""
OPENING_SAMPLES = HEARING_RATE
"""The part of a clip that is looked for, and learnt from. Later, the two clocks have parted."""

_SIZE = 1 << 16
_RESPONSE_SAMPLES = 4096
_SPEECH = slice(200 * _SIZE // HEARING_RATE, 5000 * _SIZE // HEARING_RATE)
_MEMORY = 0.8  # Of what was learnt before each clip.
_CLEAR = 12.0  # The height of a peak, in standard deviations of its neighbours.
_NEIGHBOURS = 1200
_CUT_STEP = 80
_MOST_DRIFT_SAMPLES = 24


class Room:
    """Learns roughly what the room does to a clip, so that each is placed as the last was."""

    def __init__(self) -> None:
        self._cross = np.zeros(_SIZE // 2 + 1, np.complex64)
        self._power = np.zeros(_SIZE // 2 + 1, np.float32)
        self._response: Floats = np.zeros(_RESPONSE_SAMPLES, np.float32)
        self._response[LEAD_SAMPLES] = 1

    def echo_of(self, sound: Floats) -> Floats:
        size = 1 << (sound.shape[-1] + _RESPONSE_SAMPLES).bit_length()
        echo = np.fft.irfft(np.fft.rfft(sound, size) * np.fft.rfft(self._response, size))
        return np.asarray(echo[..., : sound.shape[-1]], np.float32)

    def learn(self, heard: Floats, played: Floats) -> None:
        """From a clip's opening as it was placed, and the microphone from the same moment."""
        spectrum = np.fft.rfft(played, _SIZE)
        self._cross = _MEMORY * self._cross + np.fft.rfft(heard, _SIZE) * spectrum.conj()
        self._power = _MEMORY * self._power + np.square(np.abs(spectrum))
        ratio = self._cross / (self._power + 1e-3 * self._power.mean() + 1)
        self._response = np.fft.irfft(ratio)[:_RESPONSE_SAMPLES].astype(np.float32)

    def cut(self, heard: Floats, played: Floats, earliest: int) -> int:
        """The sample from which `played` fell silent, for its echo to be most like `heard`."""
        heard, played = np.diff(heard), np.diff(played)  # Low notes ring on, and so mislead.
        whole = self.echo_of(played)
        lags = range(-_MOST_DRIFT_SAMPLES, _MOST_DRIFT_SAMPLES + 1)
        heard = np.roll(heard, max(lags, key=lambda lag: float(np.roll(heard, lag) @ whole)))
        cuts = np.arange(earliest, len(played), _CUT_STEP)
        dropped = played[earliest:] * (np.arange(earliest, len(played)) >= cuts[:, None])
        left = (heard - whole)[earliest:] + self.echo_of(dropped)
        return int(cuts[np.square(left).sum(axis=1).argmin()])


def find(echo: Floats, heard: Floats) -> float | None:
    """Where an echo starts in what was heard, to a fraction of a sample, if that is clear."""
    echo = echo[: len(heard)]
    size = 1 << (len(heard) + len(echo)).bit_length()
    fade = np.minimum(1, np.minimum(np.arange(len(heard)), np.arange(len(heard))[::-1]) / 160)
    cross = np.fft.rfft(heard * fade, size) * np.fft.rfft(echo, size).conj()
    cross[: _SPEECH.start * size // _SIZE] = cross[_SPEECH.stop * size // _SIZE :] = 0
    likeness = np.abs(np.fft.irfft(cross / (np.abs(cross) + 1)))[: len(heard)]
    at = int(likeness[1:-1].argmax()) + 1
    around = likeness[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
    if likeness[at] <= _CLEAR * np.sqrt(np.mean(np.square(around))):
        return None
    before, peak, after = likeness[at - 1 : at + 2]
    return at + float((after - before) / (2 * (2 * peak - before - after)))


def delayed(sound: Floats, fraction: float) -> Floats:
    """Later by part of a sample."""
    size = 1 << len(sound).bit_length()
    turn = np.exp(-2j * np.pi * np.fft.rfftfreq(size) * fraction)
    return np.fft.irfft(np.fft.rfft(sound, size) * turn)[: len(sound)].astype(np.float32)
