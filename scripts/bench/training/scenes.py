"""Batches of scenes to train on: a speaker, a room, noise, other voices and leftover echo."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import torch
from scipy.fft import next_fast_len
from torch.nn.functional import interpolate

from bench.store import Wave
from bench.training.phone_loop import PAUSE
from bench.training.surroundings import NOISE_SAMPLES, ROOM_SAMPLES
from bench.training.takes import LAUGHS, Take
from bench.training.transforms import level
from voicecaller.hearing.segment.spectra import HOP_SAMPLES
from voicecaller.sound import HEARING_RATE

_STEPS_A_SECOND = HEARING_RATE // HOP_SAMPLES
_CHATTERERS = 6
_LEVELS_DB = (32, 77)  # Of the speech, on the scale of 16-bit samples.


@dataclass(frozen=True)
class Material:
    takes: list[Take]
    rooms: Wave
    noises: Wave


class Batch(NamedTuple):
    """Its sounds are [clip, sample], and are to be multiplied by `level`."""

    mixture: torch.Tensor
    echo: torch.Tensor
    """As the canceller estimated it."""
    dry: torch.Tensor
    level: torch.Tensor
    phones: torch.Tensor
    """For each 10 ms."""
    has_others: bool
    """Whether somebody else can be made out."""
    takes: list[Take | None]


class Scenes:
    def __init__(self, material: Material, seed: int) -> None:
        self._random, self._takes = np.random.default_rng(seed), material.takes
        self._rooms, self._noises = map(torch.as_tensor, (material.rooms, material.noises))
        self._steps = np.array([len(take.phones) for take in material.takes])
        self._starts = np.cumsum(self._steps) - self._steps
        self._is_laugh = np.array([take.group == LAUGHS for take in material.takes])
        self._phones = torch.as_tensor(np.concatenate([take.phones for take in material.takes]))
        self._sound = torch.as_tensor(np.concatenate([take.wave for take in material.takes]))
        self._sound = self._sound.view(-1, HOP_SAMPLES)

    def lasting(self, shortest: float, longest: float) -> np.ndarray:
        """The takes whose length in seconds is in this range."""
        seconds = self._steps / _STEPS_A_SECOND
        return np.flatnonzero((shortest < seconds) & (seconds <= longest) & ~self._is_laugh)

    @torch.no_grad()
    def draw(self, among: np.ndarray, clips: int, seconds: float, empty: float) -> Batch:
        """A share `empty` of them has no speaker."""
        self._clips, self._length = clips, round(seconds * _STEPS_A_SECOND)
        chosen, is_spoken = self._random.choice(among, clips), self._random.random(clips) > empty
        dry, phones = self._placed(chosen, is_spoken)
        dry = self._through(dry, rooms=0.0, colour=0.5)
        speech = self._through(dry, rooms=0.88, colour=0.25)
        has_others, has_echo = self._random.random(2) < (0.14, 0.18)
        echo, residue = self._echo() if has_echo else torch.zeros(2, *dry.shape)
        mixture = speech + self._noise() + residue + (self._others() if has_others else 0)
        first = (dry.abs() > 0.01).int().argmax(1, keepdim=True) - self._between(0, 3000)
        is_gated = self._sometimes(0.08) * (torch.arange(dry.shape[1]) < first)
        loudness = self._gain(*_LEVELS_DB)
        mixture = (mixture * ~is_gated * loudness).clamp(-32768, 32767).round() / loudness
        takes = [
            self._takes[at] if said else None for at, said in zip(chosen, is_spoken, strict=True)
        ]
        return Batch(mixture, echo, dry, loudness, phones, bool(has_others), takes)

    def _placed(self, chosen: np.ndarray, is_spoken: np.ndarray) -> tuple[torch.Tensor, ...]:
        steps = self._steps[chosen]
        lead = (self._length - steps - 8).clip(0) * self._random.uniform(0.05, 1, len(chosen))
        start, lead, steps = (
            torch.as_tensor(each).long()[:, None]
            for each in (self._starts[chosen], lead, steps * is_spoken)
        )
        at = torch.arange(self._length) - lead
        inside = (at >= 0) & (at < steps)
        at = start + at * inside
        sound = (self._sound[at] * inside[..., None]).flatten(1).float()
        return sound, torch.where(inside, self._phones[at], PAUSE).long()

    def _talk(self) -> torch.Tensor:
        """Unbroken, as the takes lie end to end."""
        at = torch.randint(len(self._sound) - self._length, (self._clips, 1))
        return self._sound[at + torch.arange(self._length)].flatten(1).float()

    def _others(self) -> torch.Tensor:
        """Somebody talks farther off, or laughs close by."""
        laughs = self._random.choice(np.flatnonzero(self._is_laugh), self._clips)
        is_laugh = self._sometimes(0.35)
        sound = torch.where(is_laugh, self._placed(laughs, laughs >= 0)[0], self._talk())
        gain = torch.where(is_laugh, self._gain(-12, 0), self._gain(-22, -8))
        return self._through(sound, rooms=0.9, colour=0.5) * gain

    def _noise(self) -> torch.Tensor:
        noise = self._some_noise() + self._sometimes(0.3) * self._some_noise() * self._gain(-12, 0)
        if self._random.random() < 0.07:
            noise = sum(self._talk() for _ in range(_CHATTERERS))
        noise = self._through(noise, rooms=0.5, colour=1.0)
        # A tap is turned on. Untaught, the enhancer takes that for speech.
        is_before = torch.arange(noise.shape[1]) < self._between(0, noise.shape[1])
        before = self._some_noise() * self._gain(-15, 3)
        noise = torch.where(is_before * self._sometimes(0.2), before, noise)
        return noise * torch.where(self._sometimes(0.78), self._gain(-18, -3), self._gain(-60, -18))

    def _some_noise(self) -> torch.Tensor:
        which = torch.randint(len(self._noises), (self._clips, 1))
        start = torch.randint(NOISE_SAMPLES, (self._clips, 1))
        return self._noises[which, (start + torch.arange(self._samples)) % NOISE_SAMPLES]

    def _echo(self) -> tuple[torch.Tensor, torch.Tensor]:
        """The canceller's estimate, and what it missed: another path, distorted, and unsteady."""
        played = self._talk()
        played = played / level(played)
        distorted = (played * self._gain(-20, 0)).tanh() + self._gain(-40, -10) * played.square()
        unsteady = interpolate(torch.randn(self._clips, 1, 8), self._samples, mode="linear")[:, 0]
        residue = self._through(distorted, rooms=0.9, colour=1.2) * (0.4 * unsteady).exp()
        loudness = self._gain(-3, 22)
        left = (loudness * self._gain(-32, -5)).clamp(max=1.8)
        return self._through(played, rooms=0.8, colour=0.3) * loudness, residue * left

    def _through(self, sound: torch.Tensor, rooms: float, colour: float) -> torch.Tensor:
        """Through an uneven microphone and, with the chance `rooms`, a room. Its level is 1."""
        size = 2 * next_fast_len((self._samples + ROOM_SAMPLES) // 2, real=True)
        hertz = torch.fft.rfftfreq(size, 1 / HEARING_RATE)
        uneven = interpolate(torch.randn(self._clips, 1, 9), 1000, mode="linear")[:, 0]
        response = (0.6 * colour * uneven).exp()[:, ((hertz / 300).log1p() * 300).long()]
        highest = torch.where(self._sometimes(0.06), self._between(3400, 6500), HEARING_RATE)
        response = response * (hertz < highest) / (1 + (self._between(20, 200) / (hertz + 1)) ** 2)
        if rooms:
            taps = self._rooms[torch.randint(len(self._rooms), (self._clips,))]
            response = response * torch.where(self._sometimes(rooms), torch.fft.rfft(taps, size), 1)
        heard = torch.fft.irfft(torch.fft.rfft(sound, size) * response)[:, : self._samples]
        return heard / level(heard)

    @property
    def _samples(self) -> int:
        return self._length * HOP_SAMPLES

    def _sometimes(self, chance: float) -> torch.Tensor:
        return torch.rand(self._clips, 1) < chance

    def _between(self, low: float, high: float) -> torch.Tensor:
        return torch.empty(self._clips, 1).uniform_(low, high)

    def _gain(self, low_db: float, high_db: float) -> torch.Tensor:
        return 10 ** (self._between(low_db, high_db) / 20)
