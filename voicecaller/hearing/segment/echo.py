"""Takes the caller's own voice out of what the microphone hears."""

import numpy as np

from voicecaller.hearing.segment.clock import Clock
from voicecaller.hearing.segment.delay import (
    LONGEST_SAMPLES,
    SLIP_SPAN_SAMPLES,
    STRETCH_SAMPLES,
    DelayFinder,
    slip,
)
from voicecaller.hearing.segment.echo_path import BLOCK_SAMPLES, TAIL_FRAMES, EchoPath
from voicecaller.hearing.segment.spectra import Floats
from voicecaller.hearing.segment.tape import Tape
from voicecaller.sound import FRAME_SAMPLES

_AUDIBLE_POWER = 100.0**2  # Playback below this is silence, as measured on real devices.
_LEAD_SAMPLES = 480  # The filter starts this long before the loudest echo, often a reflection.
# Frames of the caller's speech after which the path is learnt again, with the drift then known.
# That cancels 3 dB more between the second and the fourth second.
_REVISIONS = (25, 70)
_FIRST_LOOK_FRAMES, _REVISED_FRAMES = 60, 170
_TAPE_SAMPLES = LONGEST_SAMPLES + (_REVISED_FRAMES + 2) * FRAME_SAMPLES
_STRETCH_FRAMES = STRETCH_SAMPLES // FRAME_SAMPLES
_SEARCH_EVERY_FRAMES = _STRETCH_FRAMES // 2
# The power that is left after cancelling, as a multiple of the microphone's.
_FITTING = 0.1  # Below this the delay must be right, and no time is spent on checking it.
_MOST_HARM = 4.0
_NOTHING = np.zeros(FRAME_SAMPLES, np.float32)


class EchoCanceller:
    def __init__(self) -> None:
        self._lessons = 0  # Frames of the caller's speech, since it last started afresh.
        self._heard, self._played = Tape(_TAPE_SAMPLES), Tape(_TAPE_SAMPLES)
        self._expected = Tape(SLIP_SPAN_SAMPLES)
        self._finder = DelayFinder()
        self._clock = Clock(0, 0)
        self._path: EchoPath | None = None
        self._lead = 0
        self._frames = 0  # Since the delay last jumped: what came before it is out of step.
        self._until_search = _SEARCH_EVERY_FRAMES
        self._silent_samples = _TAPE_SAMPLES
        self._heard_energy = self._left_energy = 0.0

    @property
    def delay(self) -> int | None:
        """In samples, once an echo has been found."""
        return max(0, round(self._clock.lag) + self._lead) if self._path else None

    @property
    def unsure(self) -> Floats | None:
        """As EchoPath.unsure, or None if no echo is due."""
        return self._path.unsure if self._path and self._may_echo else None

    @property
    def _may_echo(self) -> bool:
        reach = LONGEST_SAMPLES if self.delay is None else self.delay + TAIL_FRAMES * FRAME_SAMPLES
        return self._silent_samples <= reach + BLOCK_SAMPLES

    def realign(self) -> None:
        """See Frame.realigned."""
        self._clock.rewind()

    def cancel(self, microphone: Floats, loudspeaker: Floats) -> tuple[Floats, Floats]:
        """What is left of a frame, and the echo that was taken out of it."""
        self._heard.record(microphone)
        self._played.record(loudspeaker)
        self._clock.tick()
        self._frames += 1
        self._silent_samples = 0 if loudspeaker.any() else self._silent_samples + FRAME_SAMPLES
        if not self._may_echo:
            return microphone, _NOTHING
        self._until_search -= 1
        if not self._until_search:
            self._follow_delay()
        echo = self._follow_echo(self._path, microphone) if self._path else _NOTHING
        left = microphone - echo
        heard_energy, left_energy = float(microphone @ microphone), float(left @ left)
        self._heard_energy += heard_energy
        self._left_energy += left_energy
        if left_energy > _MOST_HARM * heard_energy:  # The echo has moved, or gone.
            return microphone, _NOTHING
        return left, echo

    def _follow_echo(self, path: EchoPath, microphone: Floats) -> Floats:
        block = self._block(0)
        if block @ block > _AUDIBLE_POWER * BLOCK_SAMPLES:
            self._lessons += 1
            if self._lessons in _REVISIONS and self._frames >= _REVISIONS[0]:
                path = self._rehearse(_REVISED_FRAMES, draft=path)
                block = self._block(0)
        path.play(block)
        echo = path.expected()
        self._expected.record(echo)
        left = microphone - echo
        if left @ left > _FITTING * (microphone @ microphone) and self._follow_slip(path):
            echo = path.expected()
        path.learn(microphone - echo, echo, self._clock)
        return echo

    def _follow_slip(self, path: EchoPath) -> bool:
        """Whether a sound card has dropped or repeated some samples. The room is still the same."""
        if self._lessons <= _REVISIONS[0]:
            return False
        samples = slip(self._heard.last(SLIP_SPAN_SAMPLES), self._expected.last(SLIP_SPAN_SAMPLES))
        if samples:
            self._clock.lag, self._frames = self._clock.lag + samples, 0
            self._expected, self._finder = Tape(SLIP_SPAN_SAMPLES), DelayFinder()
            self._until_search = _STRETCH_FRAMES  # Past the slip.
            for ago in reversed(range(TAIL_FRAMES)):
                path.play(self._block(ago))
        return bool(samples)

    def _follow_delay(self) -> None:
        self._until_search = _SEARCH_EVERY_FRAMES
        fitting = self._left_energy < _FITTING * self._heard_energy
        self._heard_energy = self._left_energy = 0.0
        if fitting:
            self._finder = DelayFinder()
            return
        found = self._finder.find(self._heard.last(_TAPE_SAMPLES), self._played.last(_TAPE_SAMPLES))
        if found is None:
            return
        if self._path is None or not 0 <= found - max(0, self._clock.lag) <= 2 * _LEAD_SAMPLES:
            if self._path:
                self._frames = _STRETCH_FRAMES
            self._lead = min(_LEAD_SAMPLES, found * 3 // 4)  # The lag needs room to drift down.
            self._clock.lag, self._lessons = found - self._lead, 0
            self._rehearse(_FIRST_LOOK_FRAMES, draft=None)

    def _rehearse(self, frames: int, draft: EchoPath | None) -> EchoPath:
        """Forget the room, then learn it again from the last moments, which are still to hand."""
        frames = min(frames, self._frames)
        lag, drift = self._clock.lag, self._clock.drift
        heard = self._heard.last(frames * FRAME_SAMPLES)
        played = self._played.between(len(heard), lag + self._lead)
        gain = min(float(heard @ heard) / (float(played @ played) + 1), 100.0)
        self._path = path = EchoPath(gain, self._lead // FRAME_SAMPLES, draft)
        self._clock = Clock(lag - frames * drift, drift)
        for ago in range(frames, 0, -1):
            path.play(self._block(ago))
            echo = path.expected()
            microphone = self._heard.last(FRAME_SAMPLES, ago * FRAME_SAMPLES)
            path.learn(microphone - echo, echo, self._clock)
            self._clock.tick()
        return path

    def _block(self, ago: int) -> Floats:
        """What was played just early enough to echo in a frame, and in the one before."""
        return self._played.between(BLOCK_SAMPLES, ago * FRAME_SAMPLES + self._clock.lag)
