"""Tracks how much of the caller's voice survives cancelling, so that it is not taken for speech."""

import math
import statistics
from collections import deque

import numpy as np

from voicecaller.hearing.delay import LONGEST_SAMPLES
from voicecaller.hearing.enhancer import LOOK_AHEAD_FRAMES
from voicecaller.sound import FRAME_SAMPLES

_LONGEST_FRAMES = LONGEST_SAMPLES // FRAME_SAMPLES + LOOK_AHEAD_FRAMES + 2
_RING = 0.6  # A room's power after one frame, if it rings for 0.55 s.
_AUDIBLE = 100.0**2
# Counted in frames of the caller's speech, since its echo was found.
_MEMORY_FRAMES = 200
_DEAF_FRAMES = 25
_WARY_FRAMES = 100
_POOR = 0.08  # Of the echo's power. One clock leaves under 0.02; two, 100 ppm apart, leave 0.2.
# Sound counts as a player's above this many times the usual leak.
_MARGIN_IF_GOOD = 0.5  # The enhancer removes most of a small leak.
_MARGIN_IF_POOR = 4.0


class Leakage:
    """Compares powers, frame by frame: what was played, what came back, and what was left.

    Until an echo is found there is taken to be none, as with a speakerphone that cancels its own.
    """

    def __init__(self) -> None:
        self._played = deque([0.0] * _LONGEST_FRAMES, _LONGEST_FRAMES)
        self._powers: deque[tuple[float, float, float]] = deque(maxlen=_MEMORY_FRAMES)
        self._background = deque([0.0], 50)
        self._delay: int | None = None
        self._frames = 0
        self._ringing = self._leak = self._coupling = 0.0

    @property
    def poor(self) -> bool:
        """Whether so much survives that a shout over the caller would be lost in it."""
        return self._frames >= _WARY_FRAMES and self._is_leaky

    @property
    def _is_leaky(self) -> bool:
        return self._leak > _POOR * self._coupling

    def follow(self, played: float, heard: float, left: float, delay: int | None) -> None:
        self._played.appendleft(played)
        if delay is not None and (self._delay is None or abs(delay - self._delay) > FRAME_SAMPLES):
            self._delay, self._frames = delay, 0
            self._powers.clear()
        due = 0.0
        if delay is not None:
            at = delay // FRAME_SAMPLES + LOOK_AHEAD_FRAMES
            due = max(self._played[at - 1], self._played[at], self._played[at + 1])
        self._ringing = max(due, self._ringing * _RING)
        if self._ringing <= _AUDIBLE:
            self._background.append(left)
        elif due > _AUDIBLE:
            self._frames += 1
            self._powers.append((self._ringing, left, heard))
            if self._frames % 5 == 0:
                self._measure()

    def explains(self, cleaned: float) -> bool:
        """Whether the caller's voice alone could leave this much in the latest frame."""
        if self._frames < _DEAF_FRAMES:
            return self._ringing > _AUDIBLE
        margin = _MARGIN_IF_POOR if self._is_leaky else _MARGIN_IF_GOOD
        return cleaned < margin * self._leak * self._ringing

    def echo_power(self, cancelled: float) -> float | None:
        """How loud the caller was: None if silent, and infinite if a leak might be of any size."""
        if self._ringing <= _AUDIBLE:
            return None
        return math.inf if self._frames < _WARY_FRAMES or self.poor else cancelled

    def _measure(self) -> None:
        """Medians, so that a shout or a clatter does not count, over the caller's louder half."""
        powers = np.array(sorted(self._powers)[len(self._powers) // 2 :])
        above_noise = np.maximum(0, powers[:, 1:] - statistics.median(self._background))
        self._leak, self._coupling = np.median(above_noise / powers[:, :1], axis=0).tolist()
