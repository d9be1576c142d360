"""Finds where a clip starts, and where it was cut off, in what the microphone heard."""

import numpy as np
from numpy.typing import NDArray

from voicecaller.sound import HEARING_RATE

Floats = NDArray[np.float32]

LEAD_SAMPLES = 640
"""A clip is placed this long before its echo, which leaves the canceller room."""

_SIZE = 1 << 16
_RESPONSE_SAMPLES = 4096
_SPEECH_HERTZ = (200, 5000)
_FADE_SAMPLES = 160
_MEMORY = 0.8  # Of what was learnt before each clip.
_CLEAR = 9.0  # A peak's height, in standard deviations of its neighbours. Other speech reaches 6.
_NEIGHBOURS = 1200
_MISSING = 0.005  # Of the energy of the echo that was due.
_MOST_DRIFT_SAMPLES = 24


class Locator:
    """Learns roughly what the room does to a clip, so that each is placed as the last was."""

    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self._cross = np.zeros(_SIZE // 2 + 1, np.complex64)
        self._power = np.zeros(_SIZE // 2 + 1, np.float32)
        self._response: Floats = np.zeros(_RESPONSE_SAMPLES, np.float32)
        self._response[LEAD_SAMPLES] = 1

    def echo_of(self, sound: Floats) -> Floats:
        return _filtered(sound, self._response)

    def learn(self, heard: Floats, played: Floats) -> None:
        """From a clip's opening as it was placed, and the microphone from the same moment."""
        spectrum = np.fft.rfft(played, _SIZE)
        self._cross = _MEMORY * self._cross + np.fft.rfft(heard, _SIZE) * spectrum.conj()
        self._power = _MEMORY * self._power + np.square(np.abs(spectrum))
        ratio = self._cross / (self._power + 1e-3 * self._power.mean() + 1)
        self._response = np.fft.irfft(ratio)[:_RESPONSE_SAMPLES].astype(np.float32)
        if abs(int(np.abs(self._response).argmax()) - LEAD_SAMPLES) > LEAD_SAMPLES // 2:
            self._forget()  # The speaker stuttered, and every later clip would be placed amiss.

    def cut(self, heard: Floats, played: Floats, earliest: int) -> int | None:
        """The sample from which `played` fell silent, if its echo is missing from `heard`."""
        heard, played = np.diff(heard), np.diff(played)  # Low notes ring on, and so mislead.
        echo = self.echo_of(played)
        lags = range(-_MOST_DRIFT_SAMPLES, _MOST_DRIFT_SAMPLES + 1)
        heard = np.roll(heard, max(lags, key=lambda lag: float(np.roll(heard, lag) @ echo)))
        # How much better each sample's echo makes the fit, summed from each sample to the end.
        worth = played * _filtered((2 * heard - echo)[::-1], self._response)[::-1]
        from_here = np.cumsum(worth[::-1])[::-1][earliest:]
        is_missing = from_here.min() < -_MISSING * float(echo @ echo)
        return earliest + int(from_here.argmin()) if is_missing else None


def find(echo: Floats, heard: Floats) -> float | None:
    """Where an echo starts in what was heard, to a fraction of a sample, if that is clear."""
    echo = echo[: len(heard)]
    size = 1 << (len(heard) + len(echo)).bit_length()
    ramp = np.minimum(1, np.arange(len(heard)) / _FADE_SAMPLES)  # A cut end would match anything.
    cross = np.fft.rfft(heard * ramp * ramp[::-1], size) * np.fft.rfft(echo, size).conj()
    low, high = (hertz * size // HEARING_RATE for hertz in _SPEECH_HERTZ)
    cross[:low] = cross[high:] = 0
    # Every frequency has the same weight, so that the room's ringing hardly blurs the peak.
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


def _filtered(sound: Floats, response: Floats) -> Floats:
    size = 1 << (len(sound) + len(response)).bit_length()
    spectrum = np.fft.rfft(sound, size) * np.fft.rfft(response, size)
    return np.fft.irfft(spectrum)[: len(sound)].astype(np.float32)
