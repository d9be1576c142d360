"""Cuts the training speech into short takes, each in a voice and manner of its own."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import soxr

from bench.manners import Manner, perform
from bench.store import Wave, chance
from bench.training.alignment import states_of
from bench.training.corpus import Word
from bench.training.phone_loop import PAUSE
from voicecaller.hearing.segment.spectra import HOP_SAMPLES
from voicecaller.sound import HEARING_RATE

LONGEST_SECONDS = 7.0
LAUGHS = "laughs"
# For each group: its share of the takes, and how many of its short ones are made lively.
_GROUPS = {
    "learners": (0.09, 0.1),
    "spellers": (0.08, 0.15),
    "readers": (0.28, 0.15),
    "volunteers": (0.04, 0.15),
    "wake words": (0.025, 0.3),
    "digits": (0.015, 0.2),
    "spliced calls": (0.08, 0.15),
    "shouts": (0.04, 0.75),
    "near shouts": (0.02, 0.55),
    "calls": (0.02, 0.2),
    "numbers": (0.04, 0.15),
    "requests": (0.11, 0.1),
    "names": (0.025, 0.15),
    "phrases": (0.055, 0.15),
    "any words": (0.07, 0.2),
    LAUGHS: (0.01, 0.7),
}
_RUNNING_SPEECH = ("learners", "spellers", "readers", "volunteers")
_TRAILING_OFF = 0.25  # People often drop their voice at the end, as in "seventy-three".
_SHORT_SAMPLES = 24_000
_ENDING_SAMPLES = 6000
_LEAST_STEPS = 24  # A word cut shorter than this out of running speech is a mumble.
_FADE = np.linspace(0, 1, 160, dtype=np.float32)


class Aligned(NamedTuple):
    wave: Wave
    words: tuple[Word, ...]
    places: np.ndarray


class Take(NamedTuple):
    group: str
    wave: np.ndarray
    phones: np.ndarray
    """For each 10 ms."""
    words: tuple[Word, ...]


@dataclass(frozen=True)
class Studio:
    speech: dict[str, list[Aligned]]

    def take(self, number: int) -> Take:
        random = chance("take", number)
        group = str(random.choice(list(_GROUPS), p=[share for share, _ in _GROUPS.values()]))
        clip = self.speech[group][random.integers(len(self.speech[group]))]
        wave, phones, words = _excerpt(clip, group in _RUNNING_SPEECH, random)
        if len(wave) < _SHORT_SAMPLES and random.random() < _GROUPS[group][1]:
            wave, seconds = perform(wave, random.choice(np.array(list(Manner), object)), random)
            steps = seconds * HEARING_RATE / HOP_SAMPLES
        else:
            speed = random.integers(86, 120) / 100
            wave = soxr.resample(wave, HEARING_RATE * speed, HEARING_RATE)
            steps = np.arange(len(wave) // HOP_SAMPLES) * speed
        if random.random() < _TRAILING_OFF:
            ending = np.linspace(1, random.uniform(0.1, 0.5), min(len(wave) // 2, _ENDING_SAMPLES))
            wave = wave * np.pad(ending, (len(wave) - len(ending), 0), constant_values=1)
        phones = np.pad(phones, 1, constant_values=PAUSE).take(steps.astype(int) + 1, mode="clip")
        wave = wave[: len(phones) * HOP_SAMPLES] * (30_000 / max(np.abs(wave).max(), 1))
        return Take(group, wave.astype(np.int16), phones.astype(np.int8), words)


def _excerpt(
    clip: Aligned, is_running: bool, random: np.random.Generator
) -> tuple[Wave, np.ndarray, tuple[Word, ...]]:
    """Most of what the caller hears is a word or two."""
    phones = np.array(states_of([word.phones for word in clip.words]))[clip.places]
    if not is_running:
        edges, first, last = [0, sum(len(word.phones) + 1 for word in clip.words)], 0, 1
        words = clip.words
    else:
        edges = np.cumsum([0, *(len(word.phones) + 1 for word in clip.words)])
        first = random.integers(len(clip.words))
        count = random.choice([1, 2, 3, 5, 8, 14], p=(0.22, 0.2, 0.18, 0.2, 0.14, 0.06))
        last = min(first + count, len(clip.words))
        while np.ptp(_steps(clip, edges[first], edges[last])) < _LEAST_STEPS:
            if (first, last) == (0, len(clip.words)):
                break
            first, last = (first - 1, last) if first else (first, last + 1)
        words = clip.words[first:last]
    start, end = _steps(clip, edges[first], edges[last])
    if (end - start) * HOP_SAMPLES <= 2 * len(_FADE):
        start, end, words = 0, len(phones), clip.words
    wave = clip.wave[start * HOP_SAMPLES : end * HOP_SAMPLES].copy()
    wave[: len(_FADE)] *= _FADE
    wave[-len(_FADE) :] *= _FADE[::-1]
    return wave, phones[start:end], words


def _steps(clip: Aligned, pause_before: int, pause_after: int) -> tuple[int, int]:
    """The stretch between two places, with up to 0.1 s of any pause at each."""
    before, start, end, after = np.searchsorted(
        clip.places, [pause_before, pause_before + 1, pause_after, pause_after + 1]
    )
    return max(before, start - 10), min(after, end + 10)
