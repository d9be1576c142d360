"""Pairs the microphone with clips whose timing the speaker does not tell.

A clip starts 0.2 to 0.6 s after it is ordered, differently each time, and the echo canceller
needs a steady delay. So each clip is looked for in the microphone's sound, and placed just before
its echo. Meanwhile that sound is held back a little. A hush is timed in the same way.

Positions are in samples of the microphone, counted from its first.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from voicecaller.audio.esphome.room import (
    LEAD_SAMPLES,
    OPENING_SAMPLES,
    Floats,
    Room,
    delayed,
    find,
)
from voicecaller.audio.resampling import resample
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE, Clip, Frame, Samples

_MILLISECONDS = HEARING_RATE // 1000
_LATEST_START = 1200 * _MILLISECONDS
_OVERRUN = 800 * _MILLISECONDS  # How late a clip may end, if nothing tells when it did.
_LATEST_STOP = 400 * _MILLISECONDS
_HELD_BACK = 300 * _MILLISECONDS
_LOOK_EVERY = 60 * _MILLISECONDS
_BEFORE_HUSH = 500 * _MILLISECONDS
_KEPT = 4 * HEARING_RATE
_MISSES_WITH_NO_ECHO = 2
_AUDIBLE = 100


@dataclass
class _Playing:
    ticket: int
    sound: Floats
    echo: Floats
    """What its opening should sound like."""
    ordered: int
    looked: int
    start: int | None = None
    """Where it has been placed. That is a guess unless it `is_found`."""
    candidate: float | None = None
    is_found: bool = False
    is_sought: bool = True
    is_learnt: bool = False
    hushed: int | None = None


class Timeline:
    def __init__(self, start: Callable[[Clip], None], stop: Callable[[], None]) -> None:
        """The two functions give the speaker its orders."""
        self._start, self._stop = start, stop
        self._room = Room()
        self._heard: Floats = np.zeros(_KEPT, np.float32)
        self._now = self._framed = 0
        self._waiting: deque[tuple[int, Clip]] = deque()
        self._playing: _Playing | None = None
        self._placed: deque[tuple[int, Floats]] = deque(maxlen=2)
        self._endings: deque[tuple[int, int]] = deque()  # Position and ticket.
        self._finished = self._misses = 0

    def play(self, ticket: int, clip: Clip) -> None:
        self._waiting.append((ticket, clip))
        self._order_next()

    def hush(self) -> None:
        if playing := self._playing:
            playing.ticket = self._waiting[-1][0] if self._waiting else playing.ticket
            self._waiting.clear()
            if playing.hushed is None:
                playing.hushed = self._now
                self._stop()

    def fell_idle(self) -> None:
        """With no echo, this is the only sign of a clip's end. Too soon, it is about the last."""
        playing = self._playing
        if playing and not playing.is_found and self._now >= playing.ordered + len(playing.sound):
            self._finish(playing, self._now)

    def heard(self, samples: Samples) -> list[Frame]:
        self._heard = np.append(self._heard[len(samples) :], samples)
        self._now += len(samples)
        settled = self._follow(self._playing) if self._playing else self._now
        frames = []
        while self._framed + FRAME_SAMPLES <= settled:
            frames.append(self._frame(self._framed, self._framed + FRAME_SAMPLES))
            self._framed += FRAME_SAMPLES
        return frames

    def _order_next(self) -> None:
        if self._playing or not self._waiting:
            return
        ticket, clip = self._waiting.popleft()
        self._start(clip)
        sound = resample(clip, HEARING_RATE).samples.astype(np.float32)
        echo = self._room.echo_of(sound[:OPENING_SAMPLES])
        self._playing = playing = _Playing(ticket, sound, echo, self._now, self._now)
        if self._misses >= _MISSES_WITH_NO_ECHO:
            self._place(playing, playing.ordered)

    def _follow(self, playing: _Playing) -> int:
        """Returns the position up to which it is known what was played."""
        if playing.is_sought and self._now >= playing.looked + _LOOK_EVERY:
            self._look(playing)
        if playing.hushed is not None:
            return self._follow_hush(playing, playing.hushed)
        if not playing.is_found and self._now >= playing.ordered + len(playing.sound) + _OVERRUN:
            self._finish(playing, self._now)
        if playing.start is None:
            return max(playing.ordered, self._now - _HELD_BACK)
        if not playing.is_found:
            return self._now
        # The pause after a sentence is left out, as the next is slow enough to start.
        audible = len(np.trim_zeros(np.abs(playing.sound) > _AUDIBLE, "b"))
        end = playing.start + LEAD_SAMPLES + audible
        if not playing.is_learnt and self._now >= min(end, playing.start + OPENING_SAMPLES):
            playing.is_learnt = True
            self._learn(playing.start)
        if self._now >= end:
            self._finish(playing, end)
        return self._now

    def _look(self, playing: _Playing) -> None:
        playing.looked = self._now
        since = playing.ordered - LEAD_SAMPLES
        at, earlier = find(playing.echo, self._heard_since(since)), playing.candidate
        playing.candidate = at
        if at is not None and earlier is not None and abs(at - earlier) < 1:
            playing.is_found, playing.is_sought, self._misses = True, False, 0
            playing.sound = delayed(playing.sound, at % 1)
            self._place(playing, since + int(at))
        elif self._now >= playing.ordered + _LATEST_START + _HELD_BACK:
            playing.is_sought = False
            self._place(playing, playing.ordered)

    def _follow_hush(self, playing: _Playing, hushed: int) -> int:
        if playing.start is not None and not playing.is_found:
            cut = hushed
        elif self._now < hushed + _LATEST_STOP:
            return hushed if playing.is_found else max(playing.ordered, self._now - _HELD_BACK)
        elif playing.start is None:
            cut = hushed
        else:
            since = hushed - _BEFORE_HUSH
            heard, played = self._heard_since(since), self._played(since, self._now)
            cut = since + self._room.cut(heard, played, _BEFORE_HUSH - LEAD_SAMPLES)
        if playing.start is not None:
            playing.sound = playing.sound[: max(0, cut - playing.start)]
            self._place(playing, playing.start)
        self._finish(playing, cut)
        return self._now

    def _place(self, playing: _Playing, start: int) -> None:
        if playing.start is not None:
            self._placed.pop()
        playing.start = start
        self._placed.append((start, playing.sound))

    def _learn(self, start: int) -> None:
        heard = self._heard_since(start)
        played = self._played(start, self._now - LEAD_SAMPLES)
        self._room.learn(heard, played)

    def _finish(self, playing: _Playing, position: int) -> None:
        self._misses += not playing.is_found and playing.hushed is None
        self._endings.append((position, playing.ticket))
        self._playing = None
        self._order_next()

    def _frame(self, start: int, end: int) -> Frame:
        while self._endings and self._endings[0][0] <= end:
            self._finished = self._endings.popleft()[1]
        sides = self._heard_since(start)[:FRAME_SAMPLES], self._played(start, end)
        heard, played = (np.rint(side).clip(-32768, 32767).astype(np.int16) for side in sides)
        return Frame(heard, played, self._finished)

    def _heard_since(self, position: int) -> Floats:
        return self._heard[len(self._heard) - (self._now - position) :]

    def _played(self, start: int, end: int) -> Floats:
        played = np.zeros(end - start, np.float32)
        for at, sound in self._placed:
            part = sound[max(0, start - at) : max(0, end - at)]
            played[max(0, at - start) :][: len(part)] += part
        return played
