"""Rooms and noises to train in, most of them made up, and none of them held out."""

import numpy as np
import scipy.fft
import soxr

from bench import noises
from bench.store import Wave, chance
from voicecaller.sound import HEARING_RATE

ROOM_SAMPLES = 14_400
NOISE_SAMPLES = 4 * HEARING_RATE
_TIME = np.arange(NOISE_SAMPLES) / HEARING_RATE
_BANDS = 6


def room(measured: list[Wave], number: int) -> Wave:
    """Of unit energy. Its direct sound comes at time zero, in step with the dry speech."""
    random = chance("training room", number)
    if random.random() < 0.5:
        taps = _varied(measured[random.integers(len(measured))], random)
    else:
        taps = _made_up(random)
    return (taps / np.linalg.norm(taps)).astype(np.float32)


def noise(recorded: list[Wave], number: int) -> Wave:
    """Of unit power. The first recording is of a kitchen, and the rest are of anything."""
    random = chance("training noise", number)
    steady = noises.coloured(random, NOISE_SAMPLES, random.uniform(-0.3, 2))
    match random.choice(7, p=(0.14, 0.12, 0.2, 0.12, 0.12, 0.2, 0.1)):
        case 0:
            wave = _played(recorded[0], random)
        case 1:
            wave = steady
        case 2:
            wave = noises.clatter(random, NOISE_SAMPLES) + random.uniform(0.1, 2) * steady
        case 3:
            swell = random.random(random.integers(4, 80))
            wave = steady * (0.2 + np.interp(_TIME, np.linspace(0, 4, len(swell)), swell) ** 2)
        case 4:
            wave = _motor(random) + random.uniform(0.1, 2) * steady
        case 5:
            under = _played(recorded[0], random) if random.random() < 0.4 else steady
            wave = _knocks(recorded, random) + random.uniform(0.1, 1.5) * under
        case _:
            wave = _played(recorded[random.integers(len(recorded))], random) + 0.2 * steady
    return noises.unit(np.resize(wave, NOISE_SAMPLES))


def _varied(taps: Wave, random: np.random.Generator) -> np.ndarray:
    """A larger or smaller room of the same shape, more or less damped, from nearer or farther."""
    taps = soxr.resample(taps, HEARING_RATE * random.uniform(0.8, 1.25), HEARING_RATE)
    taps = np.pad(taps, (0, ROOM_SAMPLES))[:ROOM_SAMPLES]
    taps = taps * np.exp(random.uniform(-5, 2) * _TIME[:ROOM_SAMPLES])
    taps[0] += np.linalg.norm(taps) * random.uniform(0, 0.9) ** 2
    return taps


def _made_up(random: np.random.Generator) -> np.ndarray:
    """Echoes that thicken and fade, the highest fastest."""
    time, seconds = _TIME[:ROOM_SAMPLES], np.exp(random.uniform(np.log(0.2), np.log(0.85)))
    density = ((time + 0.002) / random.uniform(0.01, 0.07)).clip(0, 1) ** 2
    echoes = random.standard_normal(len(time)) * (random.random(len(time)) < density)
    spectrum = scipy.fft.rfft(echoes / density.clip(0.03) ** 0.5)
    places = np.linspace(0, 1, len(spectrum)) ** 0.5 * (_BANDS - 1)
    taps = np.zeros(len(time))
    for band, tilt in enumerate(np.linspace(1, -1, _BANDS) * random.uniform(0, 0.4)):
        part = scipy.fft.irfft(spectrum * (1 - np.abs(places - band)).clip(0))
        taps += part * 10 ** (-3 * time / (seconds * np.exp(tilt + random.normal(0, 0.1))))
    taps *= 1 - random.random() * np.exp(-time / random.uniform(0.003, 0.03))
    direct_db = random.uniform(-14, 3) if random.random() < 0.8 else random.uniform(3, 20)
    taps[0] = np.linalg.norm(taps) * 10 ** (direct_db / 20)
    return taps


def _played(recording: Wave, random: np.random.Generator) -> Wave:
    start = random.integers(len(recording))
    stretch = recording.take(np.arange(start, start + 2 * NOISE_SAMPLES), mode="wrap")
    wave = soxr.resample(stretch, HEARING_RATE * random.uniform(0.6, 1.5), HEARING_RATE)
    return noises.unit(wave[:NOISE_SAMPLES])


def _knocks(recorded: list[Wave], random: np.random.Generator) -> Wave:
    wave = np.zeros(NOISE_SAMPLES, np.float32)
    for start in random.integers(NOISE_SAMPLES, size=random.integers(3, 25)):
        sample = recorded[random.integers(1, len(recorded))][: HEARING_RATE // 2]
        knock = soxr.resample(sample, HEARING_RATE * random.uniform(0.7, 3), HEARING_RATE)
        knock = knock * np.linspace(1, 0, len(knock)) * random.lognormal(0, 0.7)
        wave[start : start + len(knock)] += knock[: NOISE_SAMPLES - start]
    return noises.unit(wave)


def _motor(random: np.random.Generator) -> Wave:
    hertz = np.exp(random.uniform(np.log(50), np.log(1200)))
    wander = 1 + random.uniform(0, 0.05) * np.sin(random.uniform(1, 12) * _TIME)
    phase = 2 * np.pi * np.cumsum(hertz * wander) / HEARING_RATE
    return noises.unit(sum(random.random() / n * np.sin(n * phase) for n in range(1, 7)))
