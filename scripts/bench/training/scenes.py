"""Random scenes to train on: a speaker, a room, noise, and what an echo canceller leaves."""

import numpy as np
import scipy.fft
import soxr
from numpy.lib.stride_tricks import sliding_window_view

from bench import noises, rooms
from bench.store import Wave
from voicecaller.hearing import spectra
from voicecaller.sound import HEARING_RATE

SAMPLES = 38_400
_PADDED = 49_152  # Room for the longest reverberation.
_HERTZ = scipy.fft.rfftfreq(_PADDED, 1 / HEARING_RATE).astype(np.float32)
_TIME = np.arange(SAMPLES, dtype=np.float32) / HEARING_RATE


class Scenes:
    def __init__(self, corpus: list[tuple[float, list[Wave]]], recorded: list[Wave], seed: int):
        self._random = np.random.default_rng(seed)
        self._corpus, self._recorded = corpus, recorded
        self._rooms = [scipy.fft.rfft(self._room(n), _PADDED) for n in range(600)]
        self._colours = [self._colour() for _ in range(500)]
        self._noises = [self._noise() for _ in range(700)]

    def draw(self) -> tuple[Wave, Wave, Wave, float]:
        """Power spectra of the mixture, the estimated echo and the dry speech; then the level."""
        random = self._random
        dry = self._speech() if random.random() < 0.85 else np.zeros(SAMPLES, np.float32)
        voice = scipy.fft.rfft(dry, _PADDED) * self._pick(self._colours) ** 0.5
        dry = _wave(voice)
        heard = _wave(voice * self._pick(self._rooms)) if random.random() < 0.87 else dry
        dry, heard = dry / _level(dry), heard / _level(heard)
        decibels = random.uniform(2, 17) if random.random() < 0.8 else random.uniform(17, 60)
        noise = np.roll(self._pick(self._noises), random.integers(SAMPLES))
        if random.random() < 0.3:
            noise = noises.unit(noise + random.uniform(0.2, 1) * self._pick(self._noises))
        if (
            random.random() < 0.5
        ):  # A tap is turned on. Untaught, the network takes that for speech.
            before = np.roll(self._pick(self._noises), random.integers(SAMPLES))
            change = random.integers(3000, 24_000)
            noise[:change] = before[:change] * _gain(random.uniform(-15, 3))
        mixture = heard + noise * _gain(-decibels)
        echo = np.zeros(SAMPLES, np.float32)
        if random.random() < 0.22:
            echo, residue = self._echo()
            mixture = mixture + residue
        if random.random() < 0.1:  # A noise gate, or the start of a file.
            mixture[: max(0, int(np.argmax(dry**2 > 1e-4)) - random.integers(3000))] = 0
        level = float(np.exp(random.uniform(np.log(40), np.log(7000))))
        mixture = np.clip(mixture * level, -32768, 32767)
        return _power(mixture), _power(echo * level), _power(dry * level), level

    def _pick(self, options: list[Wave]) -> Wave:
        return options[self._random.integers(len(options))]

    def _clip(self) -> Wave:
        weights, groups = zip(*self._corpus, strict=True)
        clip = self._pick(groups[self._random.choice(len(groups), p=weights)])
        start = self._random.integers(max(1, len(clip) - SAMPLES))
        rate = HEARING_RATE + 160 * int(self._random.integers(-14, 19))
        return soxr.resample(clip[start : start + SAMPLES], rate, HEARING_RATE, "LQ") / _level(clip)

    def _speech(self) -> Wave:
        random = self._random
        wave = np.zeros(SAMPLES, np.float32)
        at = random.integers(800) if random.random() < 0.25 else random.integers(11_000)
        while at < SAMPLES - 5000:
            clip = self._clip()[: SAMPLES - at]
            wave[at : at + len(clip)] = clip * _gain(random.uniform(-3, 3))
            at += len(clip) + random.integers(1000, 14_000)
        return wave

    def _room(self, number: int) -> Wave:
        """Its direct sound comes at time zero, in step with the dry speech."""
        random = self._random
        direct_db = random.uniform(-5, 5) if random.random() < 0.8 else random.uniform(5, 20)
        if number % 2:
            key = number // 2 % 40
            return rooms.response(("training", key), 0.25 + 0.01 * key, direct_db)[38:]
        rt60 = random.uniform(0.2, 0.7)
        time = _TIME[: int(min(rt60, 0.6) * HEARING_RATE)]
        tail = random.standard_normal(len(time)) * 10 ** (-3 * time / rt60)
        tail[: random.integers(16, 200)] = 0
        tail *= _gain(-direct_db) / np.linalg.norm(tail)
        tail[0] = 1
        return tail.astype(np.float32)

    def _colour(self) -> Wave:
        """A microphone's uneven response. Some are as narrow as a telephone."""
        decibels = np.interp(
            np.log1p(_HERTZ / 300), np.linspace(0, 3.4, 8), self._random.normal(0, 5, 8)
        )
        if self._random.random() < 0.08:
            decibels[self._random.uniform(3500, 6000) < _HERTZ] = -120
        return (10 ** (decibels / 20)).astype(np.float32)

    def _noise(self) -> Wave:
        random = self._random
        kind = random.choice(6, p=(0.34, 0.2, 0.16, 0.1, 0.1, 0.1))
        if kind == 0:
            recording = self._pick(self._recorded)
            start = random.integers(len(recording) - 2 * SAMPLES)
            rate = HEARING_RATE * random.uniform(0.75, 1.3)
            wave = soxr.resample(recording[start : start + 2 * SAMPLES], rate, HEARING_RATE)
        elif kind == 1:
            wave = noises.coloured(random, SAMPLES, random.uniform(-0.3, 2))
        elif kind == 2:
            wave = noises.household(random, SAMPLES)
        elif kind == 3:
            swell = np.interp(
                _TIME, np.linspace(0, 2.4, n := random.integers(4, 40)), random.random(n)
            )
            wave = noises.coloured(random, SAMPLES, random.uniform(0, 2)) * (0.2 + swell**2)
        elif kind == 4:
            chatter = sum(
                np.roll(self._speech(), random.integers(SAMPLES))
                for _ in range(random.integers(4, 10))
            )
            wave = _wave(scipy.fft.rfft(chatter, _PADDED) * self._pick(self._rooms))
        else:
            pitch = np.exp(random.uniform(np.log(50), np.log(1200)))
            hum = sum(
                random.random() / n * np.sin(2 * np.pi * n * pitch * _TIME) for n in range(1, 7)
            )
            wave = noises.unit(hum) + random.uniform(0.1, 2) * noises.household(random, SAMPLES)
        colour = self._pick(self._colours) ** random.uniform(0, 1.3)
        return noises.unit(_wave(scipy.fft.rfft(wave[:SAMPLES], _PADDED) * colour))

    def _echo(self) -> tuple[Wave, Wave]:
        """The canceller's estimate of the echo, and the part of the echo that it missed."""
        random = self._random
        played = scipy.fft.rfft(np.roll(self._speech(), random.integers(SAMPLES)), _PADDED)
        echo = _wave(played * self._pick(self._rooms))
        residue = _wave(played * self._pick(self._rooms) * self._pick(self._colours))
        loudness = random.uniform(-3, 20)
        left = min(3.0, loudness - random.uniform(8, 32))
        return echo * (_gain(loudness) / _level(echo)), residue * (_gain(left) / _level(residue))


def _gain(decibels: float) -> float:
    return float(10 ** (decibels / 20))


def _level(wave: Wave) -> float:
    """The RMS of the part that is sounding."""
    power = np.square(wave[: len(wave) // 320 * 320]).reshape(-1, 320).mean(axis=1)
    return float(np.sqrt(power[power >= power.max() / 100].mean())) or 1.0


def _wave(spectrum: np.ndarray) -> Wave:
    return scipy.fft.irfft(spectrum, _PADDED)[:SAMPLES].astype(np.float32)


def _power(wave: Wave) -> Wave:
    if not wave.any():
        return np.zeros((SAMPLES // spectra.HOP_SAMPLES, spectra.BINS), np.float32)
    padded = np.pad(wave.astype(np.float32), (spectra.WINDOW_SAMPLES - spectra.HOP_SAMPLES, 0))
    windows = sliding_window_view(padded, spectra.WINDOW_SAMPLES)[:: spectra.HOP_SAMPLES]
    spectrum = scipy.fft.rfft(windows * spectra.WINDOW, spectra.FFT_SAMPLES)
    return np.square(spectrum.real) + np.square(spectrum.imag)
