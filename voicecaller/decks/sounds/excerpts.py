"""The part of a sound file that is played: cut out, levelled, and packed as FLAC."""

import io
from typing import BinaryIO, NamedTuple

import numpy as np
import soundfile
import soxr

from voicecaller.decks.sounds.files import SoundError
from voicecaller.decks.sounds.loudness import Wave, levelled
from voicecaller.rules.deck import LONGEST_RECORDING
from voicecaller.sound import Clip

_RATE = 32_000  # All that a kitchen speaker gives, in two thirds of the space.
_RATES = range(4_000, 384_001)
_BLOCK_SAMPLES = 1 << 18  # Of all channels together.
_SILENCE_LEVEL = 0.003  # 50 dB below the peak.
_FADE_IN_SECONDS, _FADE_OUT_SECONDS = 0.005, 0.5
_PAUSE_SECONDS = 0.25
_FULL_SCALE = 32_767


class Excerpt(NamedTuple):
    flac: bytes
    start: float
    """As asked, or 0 if the file ends before that."""


def excerpt(file: BinaryIO, start: float) -> Excerpt:
    """Raises SoundError."""
    try:
        with soundfile.SoundFile(file) as sound:
            if sound.samplerate not in _RATES:
                raise SoundError(f"has a sample rate of {sound.samplerate:,} Hz, not 4 to 384 kHz")
            start = start if round(start * sound.samplerate) < sound.frames else 0
            sound.seek(round(start * sound.samplerate))
            wave = soxr.resample(_mono(sound), sound.samplerate, _RATE)
            is_cut_short = sound.tell() < sound.frames
    except (soundfile.SoundFileError, ValueError, TypeError) as error:
        raise SoundError("is damaged, or is not WAV, FLAC, Ogg or MP3") from error
    if (level := levelled(_trimmed(wave), _RATE)) is None:
        raise SoundError("is silent there" if start else "is silent")
    is_cut_short = is_cut_short and len(wave) > (LONGEST_RECORDING - 1) * _RATE
    _fade(level, _FADE_IN_SECONDS)
    _fade(level[::-1], _FADE_OUT_SECONDS if is_cut_short else _FADE_IN_SECONDS)
    samples = np.rint(level * _FULL_SCALE).astype(np.int16)
    soundfile.write(packed := io.BytesIO(), samples, _RATE, format="FLAC")
    return Excerpt(packed.getvalue(), start)


def playable(flac: bytes, seconds: float) -> Clip:
    """Up to that much of an excerpt, with a short pause after it."""
    with soundfile.SoundFile(io.BytesIO(flac)) as sound:
        wave = sound.read(round(seconds * _RATE), "float32")
        if len(wave) < sound.frames:
            _fade(wave[::-1], _FADE_OUT_SECONDS)
    samples = np.rint(wave * _FULL_SCALE).astype(np.int16)
    return Clip(np.pad(samples, (0, round(_PAUSE_SECONDS * _RATE))), _RATE)


def _mono(sound: soundfile.SoundFile) -> Wave:
    """Read a block at a time, so that a file of many channels takes little memory."""
    pieces, left = [np.zeros(0, np.float32)], LONGEST_RECORDING * sound.samplerate
    while len(block := sound.read(min(left, _BLOCK_SAMPLES // sound.channels), "float32", True)):
        pieces.append(np.nan_to_num(block).clip(-1, 1).mean(axis=1))
        left -= len(block)
    return np.concatenate(pieces)


def _trimmed(wave: Wave) -> Wave:
    """Without the silence at either end, which would only hold up the game."""
    level = np.abs(wave)
    loud = np.flatnonzero(level > _SILENCE_LEVEL * level.max(initial=0))
    return wave[loud[0] : loud[-1] + 1] if len(loud) else wave[:0]


def _fade(wave: Wave, seconds: float) -> None:
    """Fade its beginning, in place."""
    length = min(round(seconds * _RATE), len(wave) // 2)
    wave[:length] *= np.linspace(0, 1, length, dtype=np.float32)
