"""Makes plain speech sound as shouts do: stretched, sung, shrieked, or a child's."""

from enum import StrEnum, auto

import numpy as np
import parselmouth
import soxr
from parselmouth.praat import call
from scipy.ndimage import gaussian_filter1d
from scipy.signal import find_peaks, lfilter

from bench.store import Wave
from voicecaller.sound import HEARING_RATE

_STEP = 0.01  # Seconds between the points of a contour.
_MOST_SLOWER = 2.8  # Praat cuts off what is over three times as long.
_MARGIN = 800  # Samples of silence at each end, which Praat needs to find a pitch.


class Manner(StrEnum):
    STRETCHED = auto()
    SUNG = auto()
    SHRIEKED = auto()
    CHILD = auto()


_FORMANTS = {Manner.CHILD: (1.12, 1.35), Manner.SHRIEKED: (1.0, 1.2)}
_HERTZ = {Manner.CHILD: (250, 420), Manner.SHRIEKED: (330, 620), Manner.SUNG: (140, 420)}


def perform(wave: Wave, manner: Manner, random: np.random.Generator) -> tuple[Wave, Wave]:
    """The new sound, and for each 10 ms of it the second of the old sound that it came from."""
    formants = random.uniform(*_FORMANTS.get(manner, (0.92, 1.12)))
    shifted = soxr.resample(np.pad(wave, _MARGIN), HEARING_RATE * formants, HEARING_RATE)
    sound = parselmouth.Sound(shifted / 32768, HEARING_RATE)
    times = np.arange(0, sound.duration, _STEP)
    pitch = sound.to_pitch(_STEP, 65, 600)
    own = np.interp(times, pitch.xs(), pitch.selected_array["frequency"])
    vowels = _vowels(shifted, own > 60)
    slowness = formants * _slowness(len(times), vowels, manner, random)
    slowness *= min(1, _MOST_SLOWER / slowness.mean())
    elapsed = np.cumsum(slowness) * _STEP
    hertz = _tune(own, elapsed, vowels, manner, random)
    made = _resynthesised(sound, times, slowness, hertz)
    if manner is Manner.SHRIEKED or random.random() < 0.4:
        made = _with_effort(made, random)
    source = np.interp(np.arange(len(made) // 160) * _STEP, elapsed, times)
    made *= 20_000 / max(np.abs(made).max(), 1e-6)
    return made.astype(np.float32), source * formants - _MARGIN / HEARING_RATE


def _vowels(wave: Wave, is_voiced: np.ndarray) -> np.ndarray:
    """The steps at which loudness peaks."""
    power = np.square(np.resize(wave, (len(is_voiced), 160))).mean(axis=1)
    loudness = gaussian_filter1d(power**0.3 * is_voiced, 2)
    peaks, _ = find_peaks(loudness, height=0.35 * loudness.max(), distance=14)
    return peaks if len(peaks) else loudness.argmax(keepdims=True)


def _slowness(
    steps: int, vowels: np.ndarray, manner: Manner, random: np.random.Generator
) -> np.ndarray:
    slowness = np.full(steps, random.uniform(0.85, 1.3))
    is_long = manner in (Manner.STRETCHED, Manner.SUNG)
    for vowel, most in ((vowels[0], 0.55), (vowels[-1], 1.0)):
        if random.random() < (0.8 if is_long else 0.4):
            hump = np.exp(-0.5 * ((np.arange(steps) - vowel - 2) / random.uniform(2.5, 5)) ** 2)
            slowness += hump / hump.sum() * most * random.uniform(0.2, 1) ** 2 / _STEP
    return slowness


def _tune(
    own: np.ndarray,
    elapsed: np.ndarray,
    vowels: np.ndarray,
    manner: Manner,
    random: np.random.Generator,
) -> np.ndarray:
    voiced = np.flatnonzero(own > 60)
    steps = np.arange(len(own))
    own = np.interp(steps, voiced, own[voiced]) if len(voiced) else np.full(len(own), 150.0)
    usual = float(np.median(own))
    middle = random.uniform(*_HERTZ.get(manner, (0.9 * usual, 1.7 * usual)))
    if manner is Manner.SUNG:
        nearest = np.abs(steps[:, None] - vowels).argmin(axis=1)
        semitones = gaussian_filter1d(random.uniform(-5, 5, len(vowels))[nearest], 2)
    else:
        glide = np.interp(elapsed, np.linspace(0, elapsed[-1], 4), random.normal(0, 3, 4))
        semitones = 12 * np.log2(own / usual).clip(-0.5, 0.5) * random.uniform(0, 1.3) + glide
    wobble = random.uniform(0, 0.5) * np.sin(2 * np.pi * random.uniform(4, 7) * elapsed)
    jitter = random.normal(0, 0.15, len(own))
    return (middle * 2 ** ((semitones + wobble + jitter) / 12)).clip(65, 850)


def _resynthesised(
    sound: parselmouth.Sound, times: np.ndarray, slowness: np.ndarray, hertz: np.ndarray
) -> np.ndarray:
    manipulation = call(sound, "To Manipulation", _STEP, 65, 600)
    _set(manipulation, "Duration", times, slowness)
    _set(manipulation, "Pitch", times, hertz)
    return call(manipulation, "Get resynthesis (overlap-add)").values[0]


def _set(manipulation: object, kind: str, times: np.ndarray, values: np.ndarray) -> None:
    tier = call(f"Create {kind}Tier", "tier", 0, times[-1] + _STEP)
    for time, value in zip(times[::2], values[::2], strict=True):
        call(tier, "Add point", time, value)
    call([manipulation, tier], f"Replace {kind.lower()} tier")


def _with_effort(wave: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """A raised voice is brighter, more even in loudness, and rough."""
    brighter = lfilter([1, -random.uniform(0.4, 0.95)], 1, wave)
    return np.tanh(brighter * random.uniform(0.7, 4) / max(np.abs(brighter).max(), 1e-6))
