"""Shouts through an ESPHome speaker's uncertain delays, on a simulated clock.

No load on the machine disturbs this. It leaves out the protocol, which bench.speakers tries.
"""

import math
import tempfile
from collections import deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soxr

from bench.report import Row, share
from bench.stage import Setting, Stage, to_samples
from bench.table import Acoustics, Table, callers_voice, from_a_seat
from voicecaller.audio.esphome.timeline import Timeline
from voicecaller.dialogue.state import Options
from voicecaller.hearing.ears import Ears
from voicecaller.runtime.keeper import Keeper
from voicecaller.simulation.room import Room
from voicecaller.sound import HEARING_RATE, Clip, Frame, Samples

_START_SECONDS, _STOP_SECONDS, _JITTER_SECONDS = (0.2, 0.6), 0.06, 0.1
_CLOCK_ERROR = 100e-6
_SHOUTS_A_GAME = 10


class _UntimedRoom(Room):
    def __init__(self, stage: Stage) -> None:
        super().__init__(Acoustics(stage, Setting.KITCHEN, "untimed"))
        self._random = stage.chance("untimed")
        self._timeline, self._ticket = Timeline(self._order, lambda: self._order(None)), 0
        self._clock = soxr.ResampleStream(
            HEARING_RATE, HEARING_RATE * (1 + _CLOCK_ERROR), 1, "float32", "LQ"
        )
        self._stop_at, self._start_at, self._clip = math.inf, math.inf, None
        self._on_the_way: deque[tuple[float, Samples]] = deque()
        self._arrived: deque[Frame] = deque()

    def play(self, clip: Clip) -> int:
        self._ticket += 1
        self._timeline.play(self._ticket, clip)
        return self._ticket

    def hush(self) -> None:
        self._timeline.hush()

    def read(self, timeout: float) -> Frame | None:
        if not self._arrived:
            self._obey()
            heard = self._clock.resample_chunk(super().read(0).microphone.astype(np.float32))
            self._on_the_way.append((self._after_jitter(), to_samples(heard)))
            while self._on_the_way and self._on_the_way[0][0] <= self.now:
                self._arrived += self._timeline.heard(self._on_the_way.popleft()[1])
        return self._arrived.popleft() if self._arrived else None

    def _order(self, clip: Clip | None) -> None:
        arrival, self._clip = self._after_jitter(), clip
        self._stop_at = min(self._stop_at, arrival + _STOP_SECONDS)
        self._start_at = arrival + self._random.uniform(*_START_SECONDS) if clip else math.inf

    def _obey(self) -> None:
        if self.now >= self._stop_at:
            self._stop_at = math.inf
            super().hush()
        if self.now >= self._start_at:
            self._start_at = math.inf
            late = np.zeros(self._random.integers(self._clip.rate // 50), np.int16)
            super().play(Clip(np.append(late, self._clip.samples), self._clip.rate))

    def _after_jitter(self) -> float:
        return self.now + self._random.uniform(0, _JITTER_SECONDS)


def rows(ears: Ears, stage: Stage, count: int = 40) -> Iterator[Row]:
    """Each shout comes while the caller is speaking, at a random moment of a call."""
    random, hushes, mistakes, lines = stage.chance("untimed shouts"), [], 0, 0
    with callers_voice() as voice, tempfile.TemporaryDirectory() as home:
        room = _UntimedRoom(stage)
        table = Table(room, ears, voice, Keeper(Path(home)))

        def run(seconds: float, until=lambda: False) -> None:
            end = room.now + seconds
            while room.now < end and not until():
                table.play.advance()

        def type_and_wait(line: str) -> None:
            table.inbox.offer(line)
            run(0.5)
            run(60, lambda: table.events[-1]["event"] == "waiting")

        def acted_on() -> list[str]:
            heard = (event for event in table.all("heard") if event["text"] not in typed)
            return [event["intent"] for event in heard if event["intent"]]

        typed = ("ready", "help", "next", "cancel")
        for seat in range(count):
            if seat % _SHOUTS_A_GAME == 0:
                table.set(Options("logo", ("green", "red"), rounds=1), seat)
                table.play.start()
                table.skip("ready", *["next"] * 4)
                type_and_wait("help")
            shout = stage.speaker(stage.voices[seat % len(stage.voices)], seat).say("Bingo!")
            table.inbox.offer("next")
            run(random.uniform(0.3, 2.5))
            run(2, lambda: room.caller_quiet_from == room.now)
            ended = room.now + len(shout) / HEARING_RATE
            room.speak(from_a_seat(shout, stage, Setting.KITCHEN, seat))
            run(ended - room.now + 2, lambda: "bingo" in acted_on())
            if is_heard := "bingo" in acted_on():
                run(0.18)  # A stop is then carried out, and the reply has not begun.
                hushes.append(room.caller_quiet_from - ended)
                run(60, lambda: table.events[-1]["event"] == "waiting")
            type_and_wait("cancel")
            mistakes += len(acted_on()) - is_heard
            lines += len(table.all("said"))
            table.events.clear()
    name = "ESPHome's delays on a simulated clock"
    result = f"{share(len(hushes), count)}; acted on {mistakes} of its own {lines} lines"
    yield Row(f"Shout over the caller, {name}", result, "90%")
    median, slow, slowest = np.percentile(hushes, [50, 90, 100]) * 1000
    result = f"{median:.0f} ms median; 90% within {slow:.0f}; {slowest:.0f} at most"
    yield Row("End of that shout to silence", result, "600 ms")
