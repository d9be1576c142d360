"""Takes the caller's own voice out of what the microphone hears."""

import numpy as np

from voicecaller.hearing.delay import LONGEST_SAMPLES, STRETCH_SAMPLES, DelayFinder
from voicecaller.hearing.spectra import Floats
from voicecaller.sound import FRAME_SAMPLES

_TAIL_FRAMES = 20
_LEAD_SAMPLES = 160  # The filter starts this long before the loudest echo.
_REHEARSAL_FRAMES = 60
_HISTORY_SAMPLES = LONGEST_SAMPLES + (_REHEARSAL_FRAMES + 1) * FRAME_SAMPLES
_SEARCH_EVERY_FRAMES = STRETCH_SAMPLES // FRAME_SAMPLES // 2
_MOST_SLIP_SAMPLES = FRAME_SAMPLES
_MOST_HARM = 4.0  # Times the microphone's power.
# The share of the path's power that may change in a frame, and more for each unit of misfit. These
# cancel 25 dB in a kitchen, where SpeexDSP cancels 22, and regain 19 dB after the speaker is moved.
_DRIFT, _ALARM = 3e-5, 0.3
_SLIPPED = 0.01  # Misfit.
# What is kept of running averages from one frame to the next.
_SMOOTHING, _MISFIT_MEMORY = 0.7, 0.95
_NOTHING = np.zeros(FRAME_SAMPLES, np.float32)


class EchoCanceller:
    def __init__(self) -> None:
        self.delay: int | None = None
        """In samples, once an echo has been found."""
        self._finder = DelayFinder()
        self._filter: _EchoPath | None = None
        self._history = np.zeros((2, 2 * _HISTORY_SAMPLES), np.float32)
        self._end = _HISTORY_SAMPLES
        self._frames = 0
        self._silent_samples = _HISTORY_SAMPLES

    def cancel(self, microphone: Floats, loudspeaker: Floats) -> tuple[Floats, Floats]:
        """What is left of a frame, and the echo that was taken out of it."""
        self._remember(microphone, loudspeaker)
        self._frames += 1
        self._silent_samples = 0 if loudspeaker.any() else self._silent_samples + FRAME_SAMPLES
        reach = LONGEST_SAMPLES if self.delay is None else self.delay + _TAIL_FRAMES * FRAME_SAMPLES
        if self._silent_samples > reach + 2 * FRAME_SAMPLES:
            return microphone, _NOTHING
        if self._frames % _SEARCH_EVERY_FRAMES == 0:
            self._follow_delay()
        if self._filter is None:
            return microphone, _NOTHING
        echo = self._filter.learn(*self._frame(0))
        left = microphone - echo
        if left @ left > _MOST_HARM * (microphone @ microphone):  # The echo has moved, or gone.
            return microphone, _NOTHING
        return left, echo

    def _start_afresh(self) -> None:
        """Forget the room, then learn it again from the last moments, which are still to hand."""
        frames = [self._frame(ago) for ago in range(_REHEARSAL_FRAMES, 0, -1)]
        heard, played = (sum(float(f[side] @ f[side]) for f in frames) for side in (0, 1))
        self._filter = _EchoPath(min(heard / (played + 1), 100.0))
        for frame in frames:
            self._filter.learn(*frame)

    def _remember(self, microphone: Floats, loudspeaker: Floats) -> None:
        if self._end + FRAME_SAMPLES > self._history.shape[1]:
            self._history[:, :_HISTORY_SAMPLES] = self._recent()
            self._end = _HISTORY_SAMPLES
        self._history[:, self._end : self._end + FRAME_SAMPLES] = microphone, loudspeaker
        self._end += FRAME_SAMPLES

    def _recent(self) -> Floats:
        return self._history[:, self._end - _HISTORY_SAMPLES : self._end]

    def _follow_delay(self) -> None:
        found = self._finder.find(*self._recent())
        if found is None:
            return
        if self._filter is None or abs(found - (self.delay or 0)) > _MOST_SLIP_SAMPLES:
            self.delay = found
            self._start_afresh()
        elif self._filter.misfit > _SLIPPED:
            self.delay = found  # A sound card has dropped a few samples, but the room is the same.

    def _frame(self, ago: int) -> tuple[Floats, Floats]:
        """A frame of the microphone, and what was played just early enough to echo in it."""
        end = self._end - ago * FRAME_SAMPLES
        played = end - max(0, (self.delay or 0) - _LEAD_SAMPLES)
        microphone, loudspeaker = self._history
        return microphone[end - FRAME_SAMPLES : end], loudspeaker[played - FRAME_SAMPLES : played]


class _EchoPath:
    """A partitioned frequency-domain Kalman filter.

    It tracks how unsure it is of each part of the path, and so learns fast at first, then
    hardly at all from frames in which a player is talking too.
    """

    def __init__(self, power_gain: float) -> None:
        shape = (_TAIL_FRAMES, FRAME_SAMPLES + 1)
        self._played = np.zeros(shape, np.complex64)
        self._path = np.zeros(shape, np.complex64)
        decay = 0.6 ** np.arange(_TAIL_FRAMES, dtype=np.float32)[:, None]
        self._doubt = np.broadcast_to(power_gain * decay, shape).astype(np.float32)
        self._near_power = np.zeros(shape[1], np.float32)
        self._previous = _NOTHING
        self._overlap = self._power = 0.0

    def learn(self, microphone: Floats, loudspeaker: Floats) -> Floats:
        """The echo expected in this frame, before learning from it."""
        self._played[1:] = self._played[:-1]
        self._played[0] = np.fft.rfft(np.concatenate([self._previous, loudspeaker]))
        self._previous = loudspeaker.copy()
        expected_echo = np.fft.irfft((self._path * self._played).sum(axis=0))
        echo = np.asarray(expected_echo[FRAME_SAMPLES:], np.float32)
        error = np.fft.rfft(np.concatenate([_NOTHING, microphone - echo]))
        self._near_power += (1 - _SMOOTHING) * (np.square(np.abs(error)) - self._near_power)
        unsure = self._doubt * np.square(np.abs(self._played))
        expected = 0.5 * unsure.sum(axis=0) + self._near_power + 1e3
        step = np.fft.irfft(self._doubt * self._played.conj() * (error / expected))
        self._path += np.fft.rfft(step[:, :FRAME_SAMPLES], 2 * FRAME_SAMPLES)
        self._doubt *= 1 - 0.25 * unsure / expected
        self._compare(echo, microphone - echo)
        self._doubt += (_DRIFT + _ALARM * self.misfit) * np.square(np.abs(self._path))
        return echo

    @property
    def misfit(self) -> float:
        """Near 0 unless what is left resembles the echo, as it does once the speaker is moved."""
        return (self._overlap / (self._power + 1)) ** 2

    def _compare(self, echo: Floats, left: Floats) -> None:
        self._overlap = _MISFIT_MEMORY * self._overlap + float(echo @ left)
        self._power = _MISFIT_MEMORY * self._power + float(echo @ echo + left @ left)
