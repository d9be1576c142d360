"""Tracks how much of the caller's voice survives cancelling, so that it is not taken for speech."""

from collections import deque

import numpy as np

from voicecaller.hearing.delay import LONGEST_SAMPLES
from voicecaller.hearing.enhancer import LOOK_AHEAD_FRAMES
from voicecaller.sound import FRAME_SAMPLES

_LONGEST_FRAMES = LONGEST_SAMPLES // FRAME_SAMPLES + LOOK_AHEAD_FRAMES + 2
_RING = 0.6  # A room's power after one frame, if it rings for 0.55 s.
_AUDIBLE = 100.0**2
_MEMORY_FRAMES = 200
_LEAST_FRAMES = 45
PERCENTILE = 70  # Players talk over the caller less than three tenths of the time.
MARGIN = 8.0
POOR = 0.004


class Leakage:
    def __init__(self) -> None:
        self._played = deque([0.0] * _LONGEST_FRAMES, _LONGEST_FRAMES)
        self._ratios: deque[tuple[float, float]] = deque(maxlen=_MEMORY_FRAMES)
        self._ringing = 0.0
        self._frames_since_first_sound = 0
        self._leak = 0.0
        self._coupling = 0.0

    @property
    def caller_audible(self) -> bool:
        """Whether the frame just given may hold the caller's voice."""
        return self._ringing > _AUDIBLE

    @property
    def settled(self) -> bool:
        return self._frames_since_first_sound >= _LEAST_FRAMES

    @property
    def poor(self) -> bool:
        """Whether so much survives that a shout over the caller would be lost in it."""
        return len(self._ratios) == _MEMORY_FRAMES and self._leak > POOR * self._coupling

    def explains(self, played: float, heard: float, left: float, delay: int | None) -> bool:
        """Whether the power `left` of a frame is no more than the caller's voice would leave."""
        self._played.appendleft(played)
        if delay is None:
            due = max(self._played)
        else:
            at = delay // FRAME_SAMPLES + LOOK_AHEAD_FRAMES
            due = max(self._played[at - 1], self._played[at], self._played[at + 1])
        self._ringing = max(due, self._ringing * _RING)
        self._frames_since_first_sound += bool(self._frames_since_first_sound or due > _AUDIBLE)
        if due > _AUDIBLE:
            self._ratios.append((left / self._ringing, heard / self._ringing))
            if len(self._ratios) < _MEMORY_FRAMES or self._frames_since_first_sound % 5 == 0:
                ordered = np.sort(self._ratios, axis=0)
                self._leak, self._coupling = ordered[len(ordered) * PERCENTILE // 100].tolist()
        if not self.settled:
            return self.caller_audible
        return left < MARGIN * self._leak * self._ringing
