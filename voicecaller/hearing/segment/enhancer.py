"""Takes noise, reverberation and leftover echo out of speech, and says when someone is speaking.

A small recurrent network sets a gain for each band every 10 ms. It was trained by
scripts/bench/training to suit Vosk's acoustic model, not a human ear.
"""

import functools
from collections import deque
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from voicecaller.hearing.segment import spectra
from voicecaller.hearing.segment.spectra import (
    FFT_SAMPLES,
    HOP_SAMPLES,
    WINDOW,
    WINDOW_SAMPLES,
    Floats,
)
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE

WEIGHTS = Path(__file__).with_name("enhancer.npz")
LOOK_AHEAD_FRAMES = 3
MOST_GAIN = 3.0
SPEAKING = 0.4  # Probability.
RAW_SHARE = 0.15
"""The share of uncleaned sound that is added back, as gaps in speech hurt Vosk more than noise."""
SPEECH_RMS = 2500.0
"""The level at which Vosk is given speech. 26 dB below it, brands right fell from 84% to 31%."""

_OVERLAP = WINDOW_SAMPLES - HOP_SAMPLES
DELAY_SECONDS = (LOOK_AHEAD_FRAMES * FRAME_SAMPLES + _OVERLAP) / HEARING_RATE
_TWO_WINDOWS = np.arange(WINDOW_SAMPLES) + np.array([[0], [HOP_SAMPLES]])


class Enhancer:
    def __init__(self, weights: Path = WEIGHTS) -> None:
        self._weights = _load(weights)
        width = len(self._weights["first.bias"])
        self._memory = {name: np.zeros((2, width), np.float32) for name in ("lower", "upper")}
        self._input = np.zeros((2, _OVERLAP + FRAME_SAMPLES), np.float32)
        self._unfinished = np.zeros(_OVERLAP, np.float32)
        self._waiting: deque[tuple[NDArray[np.complex64], Floats, Floats]] = deque()

    def enhance(self, sound: Floats, echo: Floats) -> tuple[Floats, Floats, float]:
        """The frame of DELAY_SECONDS ago: cleaned, as it was, and the probability of speech."""
        self._input[:, :_OVERLAP] = self._input[:, FRAME_SAMPLES:]
        self._input[0, _OVERLAP:], self._input[1, _OVERLAP:] = sound, echo
        spectrum = np.fft.rfft(self._input[:, _TWO_WINDOWS] * WINDOW, FFT_SAMPLES)
        power = np.square(np.abs(spectrum))
        seen = np.maximum(0, self._dense("first", spectra.features(power[0], power[1]).ravel()))
        state = seen + self._recur("lower", seen)
        state = state + self._recur("upper", state)
        self._waiting.append((spectrum[0], seen, self._input[0, :FRAME_SAMPLES].copy()))
        if len(self._waiting) <= LOOK_AHEAD_FRAMES:
            return np.zeros_like(sound), np.zeros_like(sound), 0.0
        earlier, seen, raw = self._waiting.popleft()
        joint = np.maximum(0, self._dense("joint", np.concatenate([state, seen])))
        out = _sigmoid(self._dense("last", joint))
        gains = (MOST_GAIN * np.square(out[1:])).reshape(2, -1) @ spectra.TO_BINS
        return self._overlap_add(earlier * gains), raw, float(out[0])

    def _overlap_add(self, spectrum: NDArray[np.complex64]) -> Floats:
        first, second = np.fft.irfft(spectrum)[:, :WINDOW_SAMPLES] * spectra.SYNTHESIS_WINDOW
        wave = np.zeros(_OVERLAP + FRAME_SAMPLES, np.float32)
        wave[:_OVERLAP] = self._unfinished
        wave[:WINDOW_SAMPLES] += first
        wave[HOP_SAMPLES:] += second
        self._unfinished = wave[FRAME_SAMPLES:]
        return wave[:FRAME_SAMPLES]

    def _dense(self, name: str, x: Floats) -> Floats:
        return self._weights[f"{name}.weight"] @ x + self._weights[f"{name}.bias"]

    def _recur(self, name: str, x: Floats) -> Floats:
        """One step of an LSTM."""
        output, cell = self._memory[name]
        gates = self._dense(name, np.concatenate([x, output])).reshape(4, -1)
        admit, keep, _, show = _sigmoid(gates)
        cell[:] = keep * cell + admit * np.tanh(gates[2])
        output[:] = show * np.tanh(cell)
        return np.asarray(output)


def _sigmoid(x: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(0.5 * x))


@functools.cache
def _load(path: Path) -> dict[str, Floats]:
    with np.load(path) as file:
        weights = {name: file[name].astype(np.float32) for name in file}
    for name in ("lower", "upper"):
        matrices = weights.pop(f"{name}.weight_ih_l0"), weights.pop(f"{name}.weight_hh_l0")
        weights[f"{name}.weight"] = np.hstack(matrices)
        weights[f"{name}.bias"] = weights[f"{name}.bias_ih_l0"] + weights[f"{name}.bias_hh_l0"]
    return weights
