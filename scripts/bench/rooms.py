"""Rooms' impulse responses. A simulated kitchen rings for 0.45 s, as loudly as the direct sound."""

import functools

import numpy as np
import pyroomacoustics
from scipy.signal import fftconvolve

from bench.store import Wave, cached, chance
from voicecaller.sound import HEARING_RATE

KITCHEN_RT60 = 0.45
_DIRECT_SAMPLES = 40  # 2.5 ms either side of the first arrival.


@functools.cache
def response(key: object, rt60: float = KITCHEN_RT60, direct_db: float = 0.0) -> Wave:
    """One room's impulse response."""
    return with_direct_sound(cached(("room", key, rt60), lambda: _simulate(key, rt60)), direct_db)


def with_direct_sound(taps: Wave, decibels: float) -> Wave:
    """With its first 5 ms this far above the rest."""
    direct, ringing = np.split(taps, [2 * _DIRECT_SAMPLES])
    ringing = ringing * np.linalg.norm(direct) / np.linalg.norm(ringing) * 10 ** (-decibels / 20)
    taps = np.concatenate([direct, ringing]).astype(np.float32)
    return taps / np.linalg.norm(taps)


def from_close_by(taps: Wave) -> Wave:
    """Its ringing, 3 dB below a single direct impulse."""
    impulse = np.eye(1, 2 * _DIRECT_SAMPLES)[0]
    return with_direct_sound(np.concatenate([impulse, taps[len(impulse) :]]), 3)


def is_a_hall(taps: Wave) -> bool:
    """Whether it rings for longer than any kitchen: over about 0.85 s."""
    late, ringing = taps[HEARING_RATE // 2 :], taps[2 * _DIRECT_SAMPLES :]
    return bool(late @ late > 10**-3.5 * (ringing @ ringing))


def through(wave: Wave, taps: Wave) -> Wave:
    heard: Wave = fftconvolve(wave, taps).astype(np.float32)
    return heard


def _simulate(key: object, rt60: float) -> Wave:
    random = chance("room", key)
    size = random.uniform((3.5, 3.0, 2.3), (6.0, 5.0, 2.8))
    microphone = np.array([*random.uniform(1.3, size[:2] - 1.3), 0.9])
    angle = random.uniform(0, 2 * np.pi)
    mouth = microphone + np.array([np.cos(angle), np.sin(angle), 0.35])
    # Sabine's formula is only a first guess for a shoebox, so measure and correct it once.
    asked = rt60
    for _ in range(2):
        absorption, order = pyroomacoustics.inverse_sabine(asked, size)
        room = pyroomacoustics.ShoeBox(
            size, HEARING_RATE, materials=pyroomacoustics.Material(absorption), max_order=order
        )
        room.add_source(mouth).add_microphone(microphone).compute_rir()
        taps = room.rir[0][0]
        asked *= rt60 / pyroomacoustics.experimental.measure_rt60(taps, HEARING_RATE, decay_db=30)
    first = int(np.argmax(np.abs(taps) > 0.5 * np.abs(taps).max()))
    return np.asarray(taps[first - _DIRECT_SAMPLES :][: int(rt60 * HEARING_RATE)], np.float32)
