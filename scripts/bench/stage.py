"""Puts a voice in a room, as the microphone would hear it."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import TypeVar

import numpy as np

from bench import noises, rooms
from bench.corpora import Corpora
from bench.recordings import Recordings
from bench.splits import Split
from bench.store import Wave, chance
from bench.voices import PLAIN_VOICES, Speaker
from voicecaller.sound import HEARING_RATE, Samples

_Text = TypeVar("_Text")

_ROOMS = 12
_LEVELS = (300, 4000)  # RMS: from a murmur across the room to a raised voice close by.
_LONGEST_LEAD_IN = 0.4
_TAIL_SECONDS = 0.35
_MEASURED_PADDING = (HEARING_RATE, 3 * HEARING_RATE // 4)


class Setting(StrEnum):
    QUIET = "quiet"
    """No reverberation, and noise 45 dB below the speech."""
    KITCHEN = "simulated kitchen"
    """Reverberation of 0.45 s, as strong as the direct sound, and noise 10 dB below the speech."""
    MEASURED = "measured kitchen"
    """A room of a real house, which rings far louder than the direct sound, and the same noise."""

    @property
    def noise_gain(self) -> float:
        return 10 ** (-(45 if self is Setting.QUIET else 10) / 20)


@dataclass(frozen=True)
class Stage:
    """One split's speakers, rooms and noise. docs/benchmark.md says what the splits share."""

    split: Split
    folder: Path | None = None
    """Of recordings. Without it the noise is synthetic, and no room is measured."""
    corpora_folder: Path | None = None
    voices: Sequence[str] = PLAIN_VOICES
    is_sparing: bool = False
    """Each text is said by a few of the voices, in rotation, as Kokoro takes seconds a word."""
    retake: tuple[int, ...] = ()
    """Another value puts the same speech in other places."""

    @cached_property
    def recordings(self) -> Recordings | None:
        return Recordings(self.folder, self.split) if self.folder else None

    @cached_property
    def corpora(self) -> Corpora | None:
        return Corpora(self.corpora_folder, self.split) if self.corpora_folder else None

    def chance(self, *key: object) -> np.random.Generator:
        return chance(self.split.value, *self.retake, *key)

    def cast(self, texts: Iterable[_Text], each: int) -> Iterator[tuple[str, _Text]]:
        """Who says what. `each` voices say a text, or all of them unless it `is_sparing`."""
        count = each if self.is_sparing else len(self.voices)
        for turn, (text, _) in enumerate(product(texts, range(count))):
            yield self.voices[turn % len(self.voices)], text

    def speaker(self, voice: str, *key: object) -> Speaker:
        return Speaker.varied(voice, self.split.value, *key)

    def room(self, random: np.random.Generator, direct_db: float = 0.0) -> Wave:
        """A simulated one."""
        return rooms.response((self.split.value, int(random.integers(_ROOMS))), direct_db=direct_db)

    def reverberated(self, wave: Wave, setting: Setting, random: np.random.Generator) -> Wave:
        if setting is Setting.MEASURED:
            measured = self.recordings.rooms
            return rooms.through(wave, measured[random.integers(len(measured))])
        return rooms.through(wave, self.room(random)) if setting is Setting.KITCHEN else wave

    def noise(self, random: np.random.Generator, samples: int) -> Wave:
        """Of unit power. Tuning has only a tap, so half of its noise is synthetic."""
        if not self.recordings or (self.split is not Split.HELD_OUT and random.random() < 0.5):
            return noises.household(random, samples)
        recording = self.recordings.noises[random.integers(len(self.recordings.noises))]
        start = random.integers(len(recording))
        return noises.unit(recording.take(np.arange(start, start + samples), mode="wrap"))

    def place(self, speech: Wave, setting: Setting, *key: object) -> Samples:
        """A short clip at a random level."""
        random = self.chance("place", *key)
        lead_in = int(random.uniform(0, _LONGEST_LEAD_IN) * HEARING_RATE)
        padding = (lead_in, int(_TAIL_SECONDS * HEARING_RATE))
        wave = np.pad(speech, _MEASURED_PADDING if setting is Setting.MEASURED else padding)
        wave = self.reverberated(wave, setting, random)[: len(wave)]
        wave = wave / speech_level(wave) + self.noise(random, len(wave)) * setting.noise_gain
        return to_samples(wave * np.exp(random.uniform(*np.log(_LEVELS))))


def speech_level(wave: Wave) -> float:
    """The RMS of those 20 ms frames that are within 20 dB of the loudest."""
    power = np.square(wave[: len(wave) // 320 * 320]).reshape(-1, 320).mean(axis=1)
    return float(np.sqrt(power[power >= power.max() / 100].mean())) or 1.0


def to_samples(wave: Wave) -> Samples:
    return np.rint(wave).clip(-32768, 32767).astype(np.int16)
