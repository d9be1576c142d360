"""Synthetic household noise, for runs that have no recordings."""

import numpy as np

from bench.store import Wave
from voicecaller.sound import HEARING_RATE


def coloured(random: np.random.Generator, samples: int, slope: float = 1.0) -> Wave:
    """Noise of unit power that falls as frequency to the power `slope`: 0 is white, 1 is pink."""
    hertz = np.maximum(np.fft.rfftfreq(samples, 1 / HEARING_RATE), 60)
    spectrum = np.fft.rfft(random.standard_normal(samples)) * hertz ** (-slope / 2)
    return unit(np.fft.irfft(spectrum, samples))


def clatter(random: np.random.Generator, samples: int) -> Wave:
    """Crockery and cutlery: about three ringing knocks a second."""
    wave = np.zeros(samples)
    time = np.arange(HEARING_RATE // 3) / HEARING_RATE
    for start in random.integers(0, samples, 1 + 3 * samples // HEARING_RATE):
        knock = random.standard_normal(len(time)) * np.exp(-time / random.uniform(0.002, 0.03))
        for hertz in random.uniform(500, 7000, 4):
            knock += np.sin(2 * np.pi * hertz * time) * np.exp(-time / random.uniform(0.01, 0.08))
        wave[start : start + len(time)] += random.lognormal(0, 0.7) * knock[: samples - start]
    return unit(wave)


def household(random: np.random.Generator, samples: int) -> Wave:
    """A fan or tap, with washing up going on."""
    steady = coloured(random, samples, random.uniform(0.3, 1.3))
    return unit(steady + random.uniform(0.2, 1.0) * clatter(random, samples))


def unit(wave: np.ndarray) -> Wave:
    scaled: Wave = (wave / np.sqrt(np.mean(np.square(wave)) + 1e-12)).astype(np.float32)
    return scaled
