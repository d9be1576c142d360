"""Pairing what the microphone heard with what the loudspeaker was given."""

from collections import deque

import numpy as np

from voicecaller.audio.resampling import StreamResampler
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE, Frame, Samples

# One duplex stream never parts. Two devices on their own clocks are pulled together at this gap.
_MOST_APART_SAMPLES = HEARING_RATE // 4


class Framer:
    """Turns blocks of any size, at the device's rates, into Frames."""

    def __init__(self, microphone_rate: int, loudspeaker_rate: int) -> None:
        self._from_microphone = StreamResampler(microphone_rate, HEARING_RATE)
        self._from_loudspeaker = StreamResampler(loudspeaker_rate, HEARING_RATE)
        self._loudspeaker_rate = loudspeaker_rate
        self._microphone: Samples = np.zeros(0, np.int16)
        self._loudspeaker: Samples = np.zeros(0, np.int16)
        self._played_samples = 0  # At the loudspeaker's rate.
        self._framed_samples = 0
        self._endings: deque[tuple[int, int]] = deque()  # Position in the frames, and ticket.
        self._finished = 0

    def played(self, block: bytes, finished: int) -> None:
        """Note a block sent to the loudspeaker, by the end of which clip `finished` was over."""
        samples = np.frombuffer(block, np.int16)
        self._loudspeaker = np.append(self._loudspeaker, self._from_loudspeaker.feed(samples))
        self._played_samples += len(samples)
        if finished > (self._endings[-1][1] if self._endings else self._finished):
            position = self._played_samples * HEARING_RATE // self._loudspeaker_rate
            self._endings.append((position, finished))

    def heard(self, samples: Samples) -> list[Frame]:
        self._microphone = np.append(self._microphone, self._from_microphone.feed(samples))
        frames = []
        while len(self._microphone) >= FRAME_SAMPLES:
            shortfall = FRAME_SAMPLES - len(self._loudspeaker)
            if shortfall > 0 and len(self._microphone) <= _MOST_APART_SAMPLES:
                break
            loudspeaker = self._next_played(FRAME_SAMPLES)
            if shortfall > 0:
                loudspeaker = np.pad(loudspeaker, (0, shortfall))
            frames.append(Frame(self._microphone[:FRAME_SAMPLES], loudspeaker, self._finished))
            self._microphone = self._microphone[FRAME_SAMPLES:]
        if len(self._loudspeaker) > _MOST_APART_SAMPLES:
            self._next_played(len(self._loudspeaker) - _MOST_APART_SAMPLES // 2)
        return frames

    def _next_played(self, count: int) -> Samples:
        taken, self._loudspeaker = self._loudspeaker[:count], self._loudspeaker[count:]
        self._framed_samples += len(taken)
        while self._endings and self._endings[0][0] <= self._framed_samples:
            self._finished = self._endings.popleft()[1]
        return taken
