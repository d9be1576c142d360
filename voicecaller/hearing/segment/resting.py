"""Saves CPU by not running the enhancer while a room's sound is steady, as it mostly is."""

import statistics
from collections import deque
from itertools import islice

import numpy as np

from voicecaller.hearing.segment.enhancer import DELAY_SECONDS, SPEAKING, Enhancer
from voicecaller.hearing.segment.spectra import Floats
from voicecaller.sound import FRAME_SAMPLES, FRAME_SECONDS

_SPEECH_BINS = slice(round(300 * FRAME_SECONDS), round(3000 * FRAME_SECONDS))  # Not hum or clinks.
_WINDOW = np.hanning(FRAME_SAMPLES).astype(np.float32)
_SILENCE = np.zeros(FRAME_SAMPLES, np.float32)
_RISE = 2.0  # Times the room's usual power. An utterance has to be louder still.
_FALL, _FALL_FRAMES = 0.05, 10
_USUAL_FRAMES = 50
_DELAY_FRAMES = round(DELAY_SECONDS / FRAME_SECONDS)
_AFTER_RISE_FRAMES = _DELAY_FRAMES + 2
_AFTER_VOICE_FRAMES = 100
_CATCH_UP_FRAMES = 8


class RestingEnhancer:
    """Any rise in the sound wakes it, so the level of the microphone makes no difference."""

    def __init__(self, enhancer: Enhancer) -> None:
        self._enhancer = enhancer
        self._powers = deque([0.0], _USUAL_FRAMES)
        self._recent = deque[Floats](maxlen=_DELAY_FRAMES + 1)
        self._missed: deque[Floats] = deque(maxlen=_CATCH_UP_FRAMES)
        self._awake_frames = _AFTER_VOICE_FRAMES

    def enhance(self, sound: Floats, echo: Floats) -> tuple[Floats, Floats, float]:
        """As Enhancer.enhance."""
        self._recent.append(sound)
        if self._is_rising(sound):
            self._awake_frames = max(self._awake_frames, _AFTER_RISE_FRAMES)
        if echo.any() or self._has_fallen():
            self._awake_frames = _AFTER_VOICE_FRAMES
        if not self._awake_frames:
            self._missed.append(sound)
            return _SILENCE, self._recent[0], 0.0
        while self._missed:  # A word often starts too softly to count as a rise.
            self._enhancer.enhance(self._missed.popleft(), _SILENCE)
        clean, raw, speech = self._enhancer.enhance(sound, echo)
        self._awake_frames = _AFTER_VOICE_FRAMES if speech > SPEAKING else self._awake_frames - 1
        return clean, raw, speech

    def _has_fallen(self) -> bool:
        """Whether the room has just gone quiet. The enhancer must run then, to adjust to it."""
        earliest, latest = self._powers[0], islice(reversed(self._powers), _FALL_FRAMES)
        return max(latest) < _FALL * earliest

    def _is_rising(self, sound: Floats) -> bool:
        """Whether two frames running are louder than usual. One alone may be a click."""
        spectrum = np.fft.rfft(sound * _WINDOW)[_SPEECH_BINS]
        before, now = self._powers[-1], float(np.vdot(spectrum, spectrum).real)
        self._powers.append(now)
        return min(before, now) > _RISE * statistics.median(self._powers)
