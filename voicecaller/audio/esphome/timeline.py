"""Pairs the microphone with clips whose timing the speaker does not tell.

A clip starts 0.2 to 0.6 s after it is ordered, differently each time, and the echo canceller
needs a steady delay. So each clip is looked for in the microphone's sound, and placed just before
its echo. Meanwhile that sound is held back a little. A hush is timed in the same way.

A speaker that cancels its own echo gives nothing to look for. Its clips are placed where they
were ordered, and nothing is held back.

Positions are in samples of the microphone, counted from its first.
"""

from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np

from voicecaller.audio.esphome.locating import LEAD_SAMPLES, Floats, Locator, delayed, find
from voicecaller.audio.resampling import resample
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE, Clip, Frame, Samples

_MS = HEARING_RATE // 1000
_OPENING = 1000 * _MS  # The part of a clip that is looked for. Later, the two clocks have parted.
_HELD_FOR_START = 450 * _MS  # In a simulated kitchen, clips were found after 160 to 400 ms.
_HELD_FOR_CUT = 300 * _MS
_LOOK_EVERY = 60 * _MS
_LONGEST_SEARCH = 1500 * _MS
_OVERRUN = 800 * _MS  # How late a clip may end, if nothing tells when it did.
_BEFORE_HUSH = 500 * _MS
_AFTER_CUT = 150 * _MS
_KEPT = 5000 * _MS  # The longest search, and the longest chunk, with some to spare.
_MISSES_WITH_NO_ECHO = 2
_AUDIBLE = 100


@dataclass
class _Take:
    """One playing of a clip."""

    ticket: int
    sound: Floats
    opening_echo: Floats
    ordered: int
    start: int | None
    """Where it has been placed. That is a guess unless it `is_found`."""
    candidate: float | None = None
    is_sought: bool = True
    is_found: bool = False
    is_learnt: bool = False
    hushed: int | None = None
    """When it was told to stop, for as long as it is not known where it did."""


class Timeline:
    def __init__(self, start: Callable[[Clip], None], stop: Callable[[], None]) -> None:
        """The two functions give the speaker its orders."""
        self._start, self._stop = start, stop
        self._locator = Locator()
        self._heard: Floats = np.zeros(_KEPT, np.float32)
        self._now = self._framed = self._looked = 0
        self._waiting: deque[tuple[int, Clip]] = deque()
        self._playing: _Take | None = None
        self._takes: deque[_Take] = deque(maxlen=3)
        self._endings: deque[tuple[int, int]] = deque()  # Position and ticket.
        self._finished = self._misses = 0
        self._realigned: int | None = None

    def play(self, ticket: int, clip: Clip) -> None:
        self._waiting.append((ticket, clip))
        self._order_next()

    def hush(self) -> None:
        if take := self._playing:
            self._stop()
            self._endings.append(
                (self._now, self._waiting[-1][0] if self._waiting else take.ticket)
            )
            self._waiting.clear()
            self._playing, take.hushed = None, self._now

    def fell_idle(self) -> None:
        """With no echo, this is the only sign of a clip's end. Too soon, it is about the last."""
        take = self._playing
        if take and not take.is_found and self._now >= take.ordered + len(take.sound):
            self._finish(take)

    def heard(self, samples: Samples) -> list[Frame]:
        self._heard = np.append(self._heard[len(samples) :], samples)
        self._now += len(samples)
        if self._now >= self._looked + _LOOK_EVERY:
            self._looked = self._now
            for take in self._takes:
                if take.is_sought:
                    self._seek_start(take)
                if take.hushed is not None:
                    self._seek_cut(take, take.hushed)
        if self._playing:
            self._follow(self._playing)
        settled, frames = min([self._now, *map(self._known_until, self._takes)]), []
        while self._framed + FRAME_SAMPLES <= settled:
            frames.append(self._frame(self._framed, self._framed + FRAME_SAMPLES))
            self._framed += FRAME_SAMPLES
        return frames

    def _order_next(self) -> None:
        if self._playing or not self._waiting:
            return
        ticket, clip = self._waiting.popleft()
        self._start(clip)
        for earlier in self._takes:
            earlier.is_sought = False  # This may be the same sentence again.
        sound = resample(clip, HEARING_RATE).samples.astype(np.float32)
        guess = self._now if self._misses >= _MISSES_WITH_NO_ECHO else None
        self._playing = _Take(
            ticket, sound, self._locator.echo_of(sound[:_OPENING]), self._now, guess
        )
        self._takes.append(self._playing)

    def _seek_start(self, take: _Take) -> None:
        """It has to be seen in the same place twice."""
        since = take.ordered - LEAD_SAMPLES
        earlier = take.candidate
        take.candidate = at = find(take.opening_echo, self._heard_since(since))
        if at is not None and earlier is not None and abs(at - earlier) < 1:
            take.is_found, take.is_sought, self._misses = True, False, 0
            take.sound = delayed(take.sound, at % 1)
            take.start = self._realigned = since + int(at)
        elif self._now >= take.ordered + _LONGEST_SEARCH:
            take.is_sought, take.start = False, take.ordered

    def _seek_cut(self, take: _Take, hushed: int) -> None:
        cut = hushed if self._now >= hushed + _OVERRUN else None
        if take.start is None:
            take.is_sought &= cut is None
        elif not take.is_found:
            cut = hushed
        elif cut is None:
            since = hushed - _BEFORE_HUSH
            heard, played = self._heard_since(since), _played([take], since, self._now)
            at = self._locator.cut(heard, played, _BEFORE_HUSH - LEAD_SAMPLES)
            cut = since + at if at is not None and len(heard) - at >= _AFTER_CUT else None
        if cut is not None:
            take.hushed, take.is_sought = None, False
            take.sound = take.sound[: max(0, cut - (take.start or cut))]

    def _follow(self, take: _Take) -> None:
        if take.start is None or not take.is_found:
            if self._now >= take.ordered + len(take.sound) + _OVERRUN:
                self._finish(take)
            return
        # The pause after a sentence is left out, as the next is slow enough to start.
        audible = len(take.sound) - int(np.argmax(np.abs(take.sound[::-1]) > _AUDIBLE))
        is_over = self._now >= take.start + LEAD_SAMPLES + audible
        if not take.is_learnt and (is_over or self._now >= take.start + _OPENING):
            take.is_learnt = True
            played = _played([take], take.start, self._now - LEAD_SAMPLES)
            self._locator.learn(self._heard_since(take.start), played)
        if is_over:
            self._finish(take)

    def _finish(self, take: _Take) -> None:
        self._misses += not take.is_found
        self._endings.append((self._now, take.ticket))
        self._playing = None
        self._order_next()

    def _known_until(self, take: _Take) -> int:
        """Up to where it can be told what this take added to the sound."""
        if take.is_sought and take.start is None:
            return max(take.ordered, self._now - _HELD_FOR_START)
        if take.is_found and take.hushed is not None:
            return max(take.hushed - LEAD_SAMPLES, self._now - _HELD_FOR_CUT)
        return self._now

    def _frame(self, start: int, end: int) -> Frame:
        while self._endings and self._endings[0][0] <= end:
            self._finished = self._endings.popleft()[1]
        is_realigned = self._realigned is not None and self._realigned < end
        if is_realigned:
            self._realigned = None
        sides = self._heard_since(start)[:FRAME_SAMPLES], _played(self._takes, start, end)
        heard, played = (np.rint(side).clip(-32768, 32767).astype(np.int16) for side in sides)
        return Frame(heard, played, self._finished, is_realigned)

    def _heard_since(self, position: int) -> Floats:
        return self._heard[_KEPT - (self._now - position) :]


def _played(takes: Iterable[_Take], start: int, end: int) -> Floats:
    played = np.zeros(end - start, np.float32)
    for take in takes:
        if take.start is not None:
            part = take.sound[max(0, start - take.start) : max(0, end - take.start)]
            played[max(0, take.start - start) :][: len(part)] += part
    return played
