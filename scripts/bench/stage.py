"""Puts a voice in a quiet room or a kitchen, as the microphone would hear it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from pathlib import Path

import numpy as np

from bench import noises, rooms
from bench.recordings import Half, Recordings
from bench.store import Wave, chance
from bench.voices import VOICES, Speaker
from voicecaller.sound import HEARING_RATE, Samples

_ROOMS = 12
_LEVELS = (300, 4000)  # RMS: from a murmur across the room to a raised voice close by.
_LONGEST_LEAD_IN = 0.4
_TAIL_SECONDS = 0.35


class Setting(StrEnum):
    QUIET = auto()
    """No reverberation, and noise 45 dB below the speech."""
    KITCHEN = auto()
    """Reverberation of 0.45 s, as strong as the direct sound, and noise 10 dB below the speech."""

    @property
    def noise_gain(self) -> float:
        return 10 ** (-(10 if self is Setting.KITCHEN else 45) / 20)


@dataclass(frozen=True)
class Stage:
    """The two halves share no room, stretch of noise, human speaker, or pitch and speed."""

    half: Half
    folder: Path | None = None
    """Of recordings. Without it the noise is synthetic."""
    voices: tuple[str, ...] = VOICES

    @cached_property
    def recordings(self) -> Recordings | None:
        return Recordings(self.folder, self.half) if self.folder else None

    def chance(self, *key: object) -> np.random.Generator:
        return chance(self.half.value, *key)

    def speaker(self, voice: str, *key: object) -> Speaker:
        return Speaker.varied(voice, self.half.value, *key)

    def room(self, random: np.random.Generator, direct_db: float = 0.0) -> Wave:
        return rooms.response((self.half.value, int(random.integers(_ROOMS))), direct_db=direct_db)

    def noise(self, random: np.random.Generator, samples: int) -> Wave:
        """Of unit power."""
        if not self.recordings:
            return noises.household(random, samples)
        recording = self.recordings.noises[random.integers(len(self.recordings.noises))]
        start = random.integers(len(recording))
        return noises.unit(recording.take(np.arange(start, start + samples), mode="wrap"))

    def place(self, speech: Wave, setting: Setting, *key: object) -> Samples:
        """A short clip at a random level, with between none and 0.4 s before the speech."""
        random = self.chance("place", *key)
        lead_in = int(random.uniform(0, _LONGEST_LEAD_IN) * HEARING_RATE)
        wave = np.pad(speech, (lead_in, int(_TAIL_SECONDS * HEARING_RATE)))
        room = self.room(random)
        if setting is Setting.KITCHEN:
            wave = rooms.through(wave, room)[: len(wave)]
        wave = wave / speech_level(wave) + self.noise(random, len(wave)) * setting.noise_gain
        return to_samples(wave * np.exp(random.uniform(*np.log(_LEVELS))))


def speech_level(wave: Wave) -> float:
    """The RMS of those 20 ms frames that are within 20 dB of the loudest."""
    power = np.square(wave[: len(wave) // 320 * 320]).reshape(-1, 320).mean(axis=1)
    return float(np.sqrt(power[power >= power.max() / 100].mean())) or 1.0


def to_samples(wave: Wave) -> Samples:
    return np.rint(wave).clip(-32768, 32767).astype(np.int16)
