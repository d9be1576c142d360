"""Sounds that are not speech."""

import functools

import numpy as np

from voicecaller.sound import HEARING_RATE, Clip

_NOTES_HERTZ = (660, 880)
_NOTE_SECONDS = 0.06
_PEAK = 5000  # 16 dB below full scale.
_DINGS_HERTZ = (1047, 784, 1319, 587)
_DING_SECONDS = 0.25
_STRIKE_SECONDS = 0.005  # Any quicker, and it clicks.
_DING_PEAK = 12000


@functools.cache
def listening_tone() -> Clip:
    """Two soft rising notes that mean "I'm listening"."""
    time = np.arange(round(_NOTE_SECONDS * HEARING_RATE)) / HEARING_RATE
    swell = np.hanning(len(time))
    notes = [np.sin(2 * np.pi * hertz * time) * swell for hertz in _NOTES_HERTZ]
    return Clip((np.concatenate(notes) * _PEAK).astype(np.int16), HEARING_RATE)


@functools.cache
def dings(count: int) -> Clip:
    """Like a small bell. Each count has its own pitch, so that two players' are told apart."""
    time = np.arange(round(_DING_SECONDS * HEARING_RATE)) / HEARING_RATE
    hertz = _DINGS_HERTZ[(count - 1) % len(_DINGS_HERTZ)]
    fade = np.minimum(time / _STRIKE_SECONDS, (1 - time / _DING_SECONDS) ** 2)
    ding = np.sin(2 * np.pi * hertz * time) * fade * _DING_PEAK
    return Clip(np.tile(ding, count).astype(np.int16), HEARING_RATE)
