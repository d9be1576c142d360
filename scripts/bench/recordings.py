"""Single words, talk, rooms and noise, from the folder given as --recordings.

docs/benchmark.md has the layout.
"""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import soundfile
import soxr

from bench.splits import Split, split_of
from bench.store import Wave
from voicecaller.sound import HEARING_RATE

_HELD_OUT_ROOMS = ("cinema-diningroom", "living-bedroom")
_HELD_OUT_NOISES = ("doing_the_dishes",)


@dataclass(frozen=True)
class Recordings:
    folder: Path
    split: Split

    @cached_property
    def vocabulary(self) -> list[str]:
        return sorted(path.name for path in self.folder.glob("*words/*/"))

    def words(self, word: str) -> list[Wave]:
        paths = sorted(self.folder.glob(f"*words/{word}/*.flac"))
        mine = (path for path in paths if split_of(path.stem.split("_")[0]) is self.split)
        return [trimmed(read(path)) for path in mine]

    def talk(self) -> list[Path]:
        """Its speakers are not named, so it is split by file."""
        paths = [*self.folder.glob("talk/*.flac"), *self.folder.glob("meeting/*.flac")]
        return sorted(path for path in paths if split_of(path.stem) is self.split)

    @cached_property
    def noises(self) -> list[Wave]:
        """The first release's weights, which training starts from, met the first half of each."""
        found = self._mine("noise", _HELD_OUT_NOISES)
        return [wave[len(wave) // 2 :] for wave in found] if self.split is Split.HELD_OUT else found

    @cached_property
    def rooms(self) -> list[Wave]:
        return [*map(as_response, self._mine("rooms", _HELD_OUT_ROOMS))]

    def _mine(self, part: str, held_out: tuple[str, ...]) -> list[Wave]:
        """Training and tuning share what is not held out."""
        paths = sorted(self.folder.glob(f"{part}/*.flac"))
        return [read(p) for p in paths if (p.stem in held_out) == (self.split is Split.HELD_OUT)]


def read(path: Path) -> Wave:
    channels, rate = soundfile.read(path, dtype="float32", always_2d=True)
    wave: Wave = soxr.resample(channels.mean(axis=1), rate, HEARING_RATE) * 32768
    return wave - wave.mean()  # Padding would turn an offset into a step.


def as_response(taps: Wave) -> Wave:
    """Of unit energy, starting with the first sound to arrive."""
    cut = taps[np.argmax(np.abs(taps) > 0.1 * np.abs(taps).max()) :][:HEARING_RATE]
    return cut / np.linalg.norm(cut)


def trimmed(wave: Wave, decibels: float = 35) -> Wave:
    """Without the ends that are this far below its loudest 10 ms."""
    power = np.square(wave[: len(wave) // 160 * 160]).reshape(-1, 160).mean(axis=1)
    loud = np.flatnonzero(power >= power.max() / 10 ** (decibels / 10))
    return wave[max(0, loud[0] - 2) * 160 : (loud[-1] + 3) * 160]
