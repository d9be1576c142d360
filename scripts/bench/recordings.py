"""Human speech and household noise from a folder, split into two halves that share no speaker.

The folder holds `words/{yes,no,stop,go}/SPEAKER_*.flac`, `talk/*.flac` and `noise/*.flac`.
"""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from pathlib import Path

import soundfile
import soxr

from bench.store import Wave, chance
from voicecaller.sound import HEARING_RATE


class Half(StrEnum):
    TUNING = auto()
    HELD_OUT = auto()


@dataclass(frozen=True)
class Recordings:
    folder: Path
    half: Half

    def words(self, word: str) -> list[Wave]:
        return self._mine(f"words/{word}")

    def talk(self) -> list[Wave]:
        return self._mine("talk")

    @cached_property
    def noises(self) -> list[Wave]:
        """The first half of each recording for tuning, and the second half for reporting."""
        waves = [read(path) for path in sorted(self.folder.glob("noise/*.flac"))]
        first = self.half is Half.TUNING
        return [wave[: len(wave) // 2] if first else wave[len(wave) // 2 :] for wave in waves]

    def _mine(self, part: str) -> list[Wave]:
        paths = sorted(self.folder.glob(f"{part}/*.flac"))
        return [read(path) for path in paths if half_of(path.stem.split("_")[0]) is self.half]


def half_of(speaker: str) -> Half:
    return Half.TUNING if chance("half", speaker).random() < 0.5 else Half.HELD_OUT


def read(path: Path) -> Wave:
    channels, rate = soundfile.read(path, dtype="float32", always_2d=True)
    wave: Wave = soxr.resample(channels.mean(axis=1), rate, HEARING_RATE) * 32768
    return wave
