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
from bench.recordings import Recordings, as_response, read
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
    TABLE = "on the table"
    """A real room's ringing, 3 dB below a single direct impulse, and noise 18 dB below."""
    ACROSS = "across the room"
    """A real room, its direct sound 1 to 10 dB below the ringing, and noise 10 dB below."""
    HARSH = "harsh rooms"
    """Two real rooms whose direct sound is 15 and 24 dB below the ringing, and the same noise."""
    ANY = "any"
    """One of the first four for each clip, to calibrate on."""

    @property
    def noise_gain(self) -> float:
        return 10 ** (-{Setting.QUIET: 45, Setting.TABLE: 18}.get(self, 10) / 20)


BOTH = (Setting.TABLE, Setting.ACROSS)
_SHARES = {Setting.QUIET: 0.12, Setting.KITCHEN: 0.13, Setting.TABLE: 0.25, Setting.ACROSS: 0.5}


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
        if setting in (Setting.QUIET, Setting.KITCHEN):
            return rooms.through(wave, self.room(random)) if setting is Setting.KITCHEN else wave
        measured = self.recordings.rooms if setting is Setting.HARSH else self._houses
        taps = measured[random.integers(len(measured))]
        if setting is Setting.TABLE:
            taps = rooms.from_close_by(taps)
        elif setting is Setting.ACROSS:
            taps = rooms.with_direct_sound(taps, random.uniform(-10, -1))
        return rooms.through(wave, taps)

    def noise(self, random: np.random.Generator, samples: int) -> Wave:
        """Of unit power. Tuning has only a tap, so most of its noise is synthetic."""
        if not self.recordings or (self.split is not Split.HELD_OUT and random.random() < 0.65):
            return noises.household(random, samples)
        recording = self.recordings.noises[random.integers(len(self.recordings.noises))]
        start = random.integers(len(recording))
        return noises.unit(recording.take(np.arange(start, start + samples), mode="wrap"))

    def place(self, speech: Wave, setting: Setting, *key: object) -> Samples:
        """A short clip at a random level."""
        random = self.chance("place", *key)
        if setting is Setting.ANY:
            setting = [*_SHARES][random.choice(len(_SHARES), p=[*_SHARES.values()])]
        lead_in = int(random.uniform(0, _LONGEST_LEAD_IN) * HEARING_RATE)
        is_simulated = setting in (Setting.QUIET, Setting.KITCHEN)
        padding = (
            (lead_in, int(_TAIL_SECONDS * HEARING_RATE)) if is_simulated else _MEASURED_PADDING
        )
        wave = np.pad(speech, padding)
        wave = self.reverberated(wave, setting, random)[: len(wave)]
        wave = wave / speech_level(wave) + self.noise(random, len(wave)) * setting.noise_gain
        return to_samples(wave * np.exp(random.uniform(*np.log(_LEVELS))))

    @cached_property
    def _houses(self) -> list[Wave]:
        found = [*self.recordings.rooms, *(as_response(read(p)) for p in self.corpora.houses())]
        return [taps for taps in found if not rooms.is_a_hall(taps)]


def speech_level(wave: Wave) -> float:
    """The RMS of those 20 ms frames that are within 20 dB of the loudest."""
    power = np.square(wave[: len(wave) // 320 * 320]).reshape(-1, 320).mean(axis=1)
    return float(np.sqrt(power[power >= power.max() / 100].mean())) or 1.0


def to_samples(wave: Wave) -> Samples:
    return np.rint(wave).clip(-32768, 32767).astype(np.int16)
