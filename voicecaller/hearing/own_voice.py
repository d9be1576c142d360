"""The last defences against the caller obeying itself: it knows its own sound, and its words."""

from collections import deque

import numpy as np

from voicecaller.hearing.delay import LONGEST_SAMPLES, likeness
from voicecaller.hearing.utterance import Utterance
from voicecaller.sound import FRAME_SAMPLES, Samples
from voicecaller.words import normalise, spoken

_COMPARED_FRAMES = 150
_DELAY_FRAMES = LONGEST_SAMPLES // FRAME_SAMPLES + 4
_ECHO_LIKENESS = 8.5  # Shouts over the caller measured 3 to 6, and its uncancelled echo 12 to 24.
_LINGER_SECONDS = 2.5  # The longest delay, and the time it takes an utterance to end.
_HUSHED_FRAMES = 30
_MOSTLY = 0.75
_STANDS_OUT = 0.03  # Of the cancelled echo's power: 15 dB down, where leaks are 25 dB down or more.


class OwnVoice:
    def __init__(self) -> None:
        frames = _COMPARED_FRAMES + _DELAY_FRAMES
        self._played = deque([np.zeros(FRAME_SAMPLES, np.int16)] * frames, frames)
        self._sentences: list[tuple[float, frozenset[str]]] = []
        self._busy_until = 0.0
        self._silent_frames = 0

    def will_say(self, text: str, seconds: float, now: float) -> None:
        self._busy_until, self._silent_frames = max(now, self._busy_until) + seconds, 0
        self._sentences = [(end, words) for end, words in self._sentences if end > now]
        words = frozenset(spoken(normalise(text)))
        self._sentences.append((self._busy_until + _LINGER_SECONDS, words))

    def played(self, frame: Samples, now: float) -> None:
        self._played.append(frame)
        self._silent_frames = 0 if frame.any() else self._silent_frames + 1
        if self._silent_frames > _HUSHED_FRAMES and self._busy_until > now:
            # Whatever was still queued will never be said.
            self._busy_until = now
            self._sentences = [(now + _LINGER_SECONDS, words) for _, words in self._sentences]

    def explains(self, text: str, utterance: Utterance) -> bool:
        """Whether an utterance that has lasted until now was the caller's."""
        return self._has_its_words(text, utterance) or self._has_its_sound(utterance)

    def _has_its_sound(self, utterance: Utterance) -> bool:
        """This catches an echo that is not being cancelled, however loud."""
        heard = utterance.sound(_COMPARED_FRAMES)
        played = np.concatenate(self._played)[-len(heard) - _DELAY_FRAMES * FRAME_SAMPLES :]
        return bool(played.any()) and likeness(heard, played.astype(np.float32)) > _ECHO_LIKENESS

    def _has_its_words(self, text: str, utterance: Utterance) -> bool:
        """This catches the faint, smeared trace that good cancelling leaves."""
        moments = utterance.spoken
        echoes = [moment.echo_power for moment in moments if moment.echo_power is not None]
        if len(echoes) < _MOSTLY * len(moments):
            return False
        if sum(moment.power for moment in moments) > _STANDS_OUT * sum(echoes):
            return False
        said = {word for end, words in self._sentences if end > utterance.began for word in words}
        return not said.isdisjoint(normalise(text))
