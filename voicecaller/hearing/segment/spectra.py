"""Short-time spectra, cut as Vosk cuts them, and the features the enhancer sees."""

import numpy as np
from numpy.typing import NDArray

from voicecaller.sound import HEARING_RATE

Floats = NDArray[np.float32]

WINDOW_SAMPLES, HOP_SAMPLES, FFT_SAMPLES = 400, 160, 512
BINS = FFT_SAMPLES // 2 + 1
BANDS = 40
PITCH_BINS = slice(2, 50)  # Up to 1.5 kHz, where a voice's harmonics stand clear of one another.
FLOOR = 50.0  # About the power of 16-bit rounding in one bin.
FEATURES = 2 * BANDS + 48 + 2

WINDOW = (np.hanning(WINDOW_SAMPLES) ** 0.85).astype(np.float32)
_OVERLAID = np.pad(WINDOW**2, (0, 80)).reshape(-1, HOP_SAMPLES).sum(axis=0)
SYNTHESIS_WINDOW = WINDOW / np.resize(_OVERLAID, WINDOW_SAMPLES)


def _mel_bands() -> Floats:
    def mel(hertz: NDArray[np.floating]) -> NDArray[np.floating]:
        return 1127 * np.log1p(hertz / 700)

    low, high = mel(np.array([20.0, 7600.0]))
    centres, width = np.linspace(low, high, BANDS + 2, retstep=True)
    bins = mel(np.fft.rfftfreq(FFT_SAMPLES, 1 / HEARING_RATE))
    return np.asarray(np.maximum(0, 1 - np.abs(bins[:, None] - centres[1:-1]) / width), np.float32)


TO_BANDS = _mel_bands()
"""[bin, band]: triangles on the mel scale."""
TO_BINS = np.ascontiguousarray((TO_BANDS / np.maximum(TO_BANDS.sum(1, keepdims=True), 1e-3)).T)
"""[band, bin]: spreads a value for each band over the bins."""


def features(power: Floats, echo_power: Floats) -> Floats:
    """Log spectra of the sound and of the echo taken out of it, with the level set apart."""
    bands = np.log(power @ TO_BANDS + FLOOR)
    pitch = np.log(power[..., PITCH_BINS] + FLOOR)
    echo = np.log1p(echo_power @ TO_BANDS * np.exp(3 - bands))
    level = bands.mean(-1, keepdims=True)
    parts = (bands - level, pitch - level, echo, level - 14, pitch.mean(-1, keepdims=True) - 14)
    return np.asarray(np.concatenate(parts, axis=-1) / 3, np.float32)
