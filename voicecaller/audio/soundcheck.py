"""Playing a clip through a device and measuring what comes back."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from voicecaller.audio.device import SoundDevice
from voicecaller.sound import FRAME_SECONDS, HEARING_RATE, Clip, Frame

LONGEST_DELAY_SECONDS = 1.2

_ROOM_SECONDS = 1.0
_PATIENCE_SECONDS = 5
_FULL_SCALE = 32768
_CLIPPED_LEVEL = 32_000
_CLIPPED_SHARE = 0.001
# Unrelated sound peaks at 4 to 6 standard deviations over this many delays.
_ECHO_DEVIATIONS = 10


@dataclass(frozen=True)
class Echo:
    gain: float
    """The microphone's level against the loudspeaker's, in decibels."""
    delay: float
    """In seconds."""


@dataclass(frozen=True)
class Soundcheck:
    """Levels are in decibels below full scale; a microphone that gives only zeros has -inf."""

    room_level: float
    phrase_level: float
    clipped: bool
    echo: Echo | None
    frames: list[Frame]


def soundcheck(device: SoundDevice, phrase: Clip) -> Soundcheck | None:
    """None if the device is lost meanwhile."""
    room = record(device, _ROOM_SECONDS)
    device.play(phrase)
    frames = room and record(device, phrase.seconds + LONGEST_DELAY_SECONDS)
    if not room or not frames:
        return None
    microphone = np.concatenate([frame.microphone for frame in frames]).astype(np.float64)
    loudspeaker = np.concatenate([frame.loudspeaker for frame in frames]).astype(np.float64)
    delay = _delay(microphone, loudspeaker)
    span = round(phrase.seconds * HEARING_RATE)
    level = _level(microphone[delay or 0 :][:span])
    return Soundcheck(
        room_level=_level(np.concatenate([frame.microphone for frame in room]).astype(np.float64)),
        phrase_level=level,
        clipped=bool(np.mean(np.abs(microphone) >= _CLIPPED_LEVEL) > _CLIPPED_SHARE),
        echo=None
        if delay is None
        else Echo(level - _level(loudspeaker[:span]), delay / HEARING_RATE),
        frames=[*room, *frames],
    )


def record(device: SoundDevice, seconds: float) -> list[Frame] | None:
    """None if the device is lost meanwhile."""
    frames: list[Frame] = []
    while len(frames) < seconds / FRAME_SECONDS:
        frame = device.read(_PATIENCE_SECONDS)
        if not isinstance(frame, Frame):
            return None
        frames.append(frame)
    return frames


def _level(samples: NDArray[np.float64]) -> float:
    power = float(np.mean(samples**2)) / _FULL_SCALE**2
    return 10 * math.log10(power) if power else -math.inf


def _delay(microphone: NDArray[np.float64], loudspeaker: NDArray[np.float64]) -> int | None:
    """In samples, by cross-correlation with a flattened spectrum (GCC-PHAT)."""
    size = 2 * len(microphone)
    spectrum = np.fft.rfft(microphone, size) * np.fft.rfft(loudspeaker, size).conj()
    likeness = np.abs(np.fft.irfft(spectrum / (np.abs(spectrum) + 1), size))
    likeness = likeness[: round(LONGEST_DELAY_SECONDS * HEARING_RATE)]
    best = int(likeness.argmax())
    return best if likeness[best] > _ECHO_DEVIATIONS * np.sqrt(np.mean(likeness**2)) else None
