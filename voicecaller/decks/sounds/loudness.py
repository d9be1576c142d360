"""Bringing recordings to one loudness, as ITU-R BS.1770 measures it."""

import math

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Wave = NDArray[np.float32]
"""Mono sound, with full scale at 1."""

LOUDNESS = -19.0
"""In LUFS: as loud as the caller's usual voice, whose sentences measured -15 to -20."""
_PEAK = 0.88  # 1 dB of headroom, as resampling overshoots.
_SILENCE = -70.0  # LUFS.
_GATE = 10.0  # Decibels under the mean, below which a stretch is a pause and is not counted.
_STEP_SECONDS, _STEPS_IN_BLOCK = 0.1, 4
_LIMITER_SECONDS = 0.01
# The standard's K-weighting, a shelf and a high-pass: numerators and denominators at 48 kHz.
_WEIGHTING_RATE = 48_000
_WEIGHTING = (
    ((1.53512486, -2.69169619, 1.19839281), (1.0, -1.69065929, 0.73248077)),
    ((1.0, -2.0, 1.0), (1.0, -1.99004745, 0.99007225)),
)
_OFFSET = -0.691  # Decibels: cancels the weighting at 1 kHz.


def loudness(wave: Wave, rate: int) -> float | None:
    """In LUFS, or None for silence. The rate must be at most 48 kHz."""
    step = min(round(_STEP_SECONDS * rate), len(wave))
    if not step:
        return None
    squares = np.square(_weighted(wave, rate))
    steps = squares[: len(wave) // step * step].reshape(-1, step).mean(axis=1)
    blocks = sliding_window_view(steps, min(_STEPS_IN_BLOCK, len(steps))).mean(axis=1)
    blocks = blocks[blocks > 10 ** ((_SILENCE - _OFFSET) / 10)]
    if not len(blocks):
        return None
    return _OFFSET + 10 * math.log10(blocks[blocks > blocks.mean() / 10 ** (_GATE / 10)].mean())


def levelled(wave: Wave, rate: int) -> Wave | None:
    """At LOUDNESS, with any peak that would clip turned down. None for silence."""
    if (measured := loudness(wave, rate)) is None:
        return None
    return _limited(wave * np.float32(10 ** ((LOUDNESS - measured) / 20)), rate)


def _weighted(wave: Wave, rate: int) -> NDArray[np.float64]:
    size = 1 << len(wave).bit_length()
    turn = np.exp(2j * np.pi * np.fft.rfftfreq(size, 1 / rate) / _WEIGHTING_RATE)
    spectrum = np.fft.rfft(wave, size)
    for numerator, denominator in _WEIGHTING:
        spectrum = spectrum * np.polyval(numerator, turn) / np.polyval(denominator, turn)
    return np.fft.irfft(spectrum)[: len(wave)]


def _limited(wave: Wave, rate: int) -> Wave:
    """The gain dips smoothly round each peak, so that one click does not quieten the whole."""
    edges = np.arange(0, len(wave), round(_LIMITER_SECONDS * rate))
    allowed = _PEAK / np.maximum(np.maximum.reduceat(np.abs(wave), edges), _PEAK)
    at_edges = np.minimum(allowed, np.append(1, allowed[:-1]))
    return np.asarray(wave * np.interp(np.arange(len(wave)), edges, at_edges), np.float32)
