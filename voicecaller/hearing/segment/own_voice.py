"""The last defence against the caller obeying itself: it knows its own sound."""

from collections import deque
from collections.abc import Callable

import numpy as np

from voicecaller.hearing.segment.delay import LONGEST_SAMPLES, dominance, likeness
from voicecaller.hearing.segment.spectra import Floats
from voicecaller.hearing.segment.utterance import Utterance
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE, Samples
from voicecaller.words import normalise, spoken

_COMPARED_FRAMES = 150
_DELAY_FRAMES = LONGEST_SAMPLES // FRAME_SAMPLES + 4
# Likeness to what was played. With no echo, 70 prompt answers measured up to 10. An echo not yet
# found measured 7.7 to 29, and one that had jumped 17 or more.
_PLAIN_LIKENESS, _SUSPICIOUS_LIKENESS = 12.0, 7.5
# Over music, shouts mostly measure under 5, and up to 10 if the echo jumps meanwhile. Sung words
# that would have been obeyed, after a jump or a move of the speaker, measured 8.3 or more.
_RECORDING_DOMINANCE = 7.0
_LINGER_SECONDS = 2.5  # The longest delay, and the time it takes an utterance to end.
_ECHO_SECONDS = LONGEST_SAMPLES / HEARING_RATE
_HUSHED_FRAMES = 30
# The share of an utterance that may be leftover echo. Of 144 shouts, one was over 0.5.
_MOSTLY_LEAK, _SUSPICIOUS_LEAK = 0.75, 0.5
_LEAST_FRAMES_OVER_ECHO = 7  # The shortest of those shouts had 13.


class OwnVoice:
    def __init__(self) -> None:
        frames = _COMPARED_FRAMES + _DELAY_FRAMES
        self._played = deque([np.zeros(FRAME_SAMPLES, np.int16)] * frames, frames)
        self._sentences: list[tuple[float, frozenset[str]]] = []
        self._busy_until = 0.0
        self._silent_frames = 0
        self._is_recording = False
        self._recording_until = 0.0

    def will_say(self, text: str, seconds: float, now: float) -> None:
        """With no text it is a recording, which may have any words in it."""
        self._is_recording = not text
        self._busy_until, self._silent_frames = max(now, self._busy_until) + seconds, 0
        self._sentences = [(end, words) for end, words in self._sentences if end > now]
        words = frozenset(spoken(normalise(text)))
        self._sentences.append((self._busy_until + _LINGER_SECONDS, words))

    def played(self, frame: Samples, now: float) -> None:
        self._played.append(frame)
        self._silent_frames = 0 if frame.any() else self._silent_frames + 1
        if self._is_recording and not self._silent_frames:
            self._recording_until = now + _ECHO_SECONDS
        if self._silent_frames > _HUSHED_FRAMES and self._busy_until > now:
            # Whatever was still queued will never be said.
            self._busy_until = now
            self._sentences = [(now + _LINGER_SECONDS, words) for _, words in self._sentences]

    def explains(self, text: str, utterance: Utterance) -> bool:
        """Whether an utterance that has lasted until now was the caller's.

        This goes by the sound, as a faint echo may be heard as any word. If the text shares a word
        with what the caller was saying, less evidence is needed.
        """
        moments = utterance.spoken
        if len(moments) < _LEAST_FRAMES_OVER_ECHO and all(m.cancelled for m in moments):
            return True
        if self.echoes(text, utterance):
            return True
        # Held notes are cancelled even when the path has changed, and so hide that words are not.
        if utterance.began < self._recording_until:
            return self._compared(utterance, dominance) > _RECORDING_DOMINANCE
        # Where the echo was cancelled, `echoes` has decided. Likeness would mislead here, as what
        # is left of an echo resembles what was played even under a real shout.
        if 2 * sum(moment.cancelled for moment in moments) > len(moments):
            return False
        found = all(moment.echo_power is not None for moment in moments)
        is_suspect = self._was_saying(text, utterance.began)
        limit = _SUSPICIOUS_LIKENESS if is_suspect and not found else _PLAIN_LIKENESS
        return self._compared(utterance, likeness) > limit

    def echoes(self, text: str, utterance: Utterance) -> bool:
        """Whether too much of it is what the canceller left of the caller's voice."""
        moments = utterance.spoken
        limit = _SUSPICIOUS_LEAK if self._was_saying(text, utterance.began) else _MOSTLY_LEAK
        return sum(m.echo_power or 0 for m in moments) > limit * sum(m.power for m in moments)

    def _compared(self, utterance: Utterance, by: Callable[[Floats, Floats], float]) -> float:
        """How closely it matches what was played, which catches an echo that is not cancelled."""
        heard = utterance.sound(_COMPARED_FRAMES)
        played = np.concatenate(self._played)[-len(heard) - _DELAY_FRAMES * FRAME_SAMPLES :]
        return by(heard, played.astype(np.float32)) if played.any() else 0.0

    def _was_saying(self, text: str, since: float) -> bool:
        said = {word for end, words in self._sentences if end > since for word in words}
        return not said.isdisjoint(normalise(text))
