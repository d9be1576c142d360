"""The last few seconds of a sound, to be read at any lag."""

import numpy as np

from voicecaller.hearing.segment.spectra import Floats

_REACH = 12  # Samples on either side that a value between two samples is made from.
_STEPS = 256  # Between one sample and the next.
_OFFSETS = np.arange(-_REACH, _REACH + 1) - np.arange(_STEPS)[:, None] / _STEPS
_KERNELS = (np.sinc(_OFFSETS) * np.cos(np.pi * _OFFSETS / (2 * _REACH + 2)) ** 2).astype(np.float32)


class Tape:
    def __init__(self, samples: int) -> None:
        self._kept = samples + _REACH
        self._sound = np.zeros(2 * self._kept + _REACH, np.float32)
        self._end = self._kept

    def record(self, sound: Floats) -> None:
        if self._end + len(sound) > 2 * self._kept:
            self._sound[: self._kept] = self._sound[self._end - self._kept : self._end]
            self._sound[self._kept :] = 0
            self._end = self._kept
        self._sound[self._end : self._end + len(sound)] = sound
        self._end += len(sound)

    def last(self, samples: int, lag: int = 0) -> Floats:
        """A view of the latest samples, which is valid until the next `record`."""
        return self._sound[self._end - lag - samples : self._end - lag]

    def between(self, samples: int, lag: float) -> Floats:
        """As `last`, for a lag that need not be whole. It is held within the tape."""
        whole, step = divmod(
            round(min(max(lag, 0), self._kept - _REACH - samples) * _STEPS), _STEPS
        )
        around = self.last(samples + 2 * _REACH, whole - _REACH)
        return np.asarray(np.convolve(around, _KERNELS[step], "valid"), np.float32)
