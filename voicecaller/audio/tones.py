"""Sounds that are not speech."""

import functools

import numpy as np

from voicecaller.sound import HEARING_RATE, Clip

_NOTES_HERTZ = (660, 880)
_NOTE_SECONDS = 0.06
_PEAK = 5000  # 16 dB below full scale.


@functools.cache
def listening_tone() -> Clip:
    """Two soft rising notes that mean "I'm listening"."""
    time = np.arange(round(_NOTE_SECONDS * HEARING_RATE)) / HEARING_RATE
    swell = np.hanning(len(time))
    notes = [np.sin(2 * np.pi * hertz * time) * swell for hertz in _NOTES_HERTZ]
    return Clip((np.concatenate(notes) * _PEAK).astype(np.int16), HEARING_RATE)
