"""Changing the sample rate. The work is in floats, as soxr would dither integers at random."""

import numpy as np
import soxr
from numpy.typing import NDArray

from voicecaller.sound import Clip, Samples


def resample(clip: Clip, rate: int) -> Clip:
    if clip.rate == rate:
        return clip
    return Clip(_rounded(soxr.resample(clip.samples.astype(np.float32), clip.rate, rate)), rate)


class StreamResampler:
    """Resamples sound that comes in pieces, with no seam between them."""

    def __init__(self, source_rate: int, target_rate: int) -> None:
        same = source_rate == target_rate
        self._stream = None if same else soxr.ResampleStream(source_rate, target_rate, 1)

    def feed(self, samples: Samples, last: bool = False) -> Samples:
        """As much as is ready: the filter holds a few milliseconds back until the last."""
        if self._stream is None:
            return samples
        return _rounded(self._stream.resample_chunk(samples.astype(np.float32), last))


def _rounded(samples: NDArray[np.float32]) -> Samples:
    return np.rint(samples).clip(-32768, 32767).astype(np.int16)
