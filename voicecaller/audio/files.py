"""Sound files."""

import io
from pathlib import Path

import numpy as np
import soundfile

from voicecaller.audio.resampling import StreamResampler
from voicecaller.errors import UserError
from voicecaller.sound import Clip, Samples

RATES = range(4_000, 384_001)
LONGEST_MINUTES = 30
_BLOCK_SAMPLES = 1 << 18  # Of all channels together.


def read_clip(path: Path, rate: int | None = None) -> Clip:
    """A WAV, FLAC, Ogg or MP3 file mixed down to mono, at the given rate or else at its own."""
    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as sound:
            _check_size(sound, path)
            rate = rate or sound.samplerate
            resampler = StreamResampler(sound.samplerate, rate)
            pieces = []
            # Read as floats: libsndfile does not scale a float file to integers.
            while len(block := sound.read(_BLOCK_SAMPLES // sound.channels, "float32", True)):
                mono = np.nan_to_num(block).clip(-1, 1).mean(axis=1)
                samples: Samples = np.rint(mono * 32768).clip(-32768, 32767).astype(np.int16)
                pieces.append(resampler.feed(samples))
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except (soundfile.SoundFileError, ValueError, TypeError) as error:
        raise UserError(f"{path} is damaged or is not sound. Give a WAV or FLAC file.") from error
    return Clip(np.concatenate([*pieces, resampler.feed(np.zeros(0, np.int16), last=True)]), rate)


def _check_size(sound: soundfile.SoundFile, path: Path) -> None:
    if sound.samplerate not in RATES:
        raise UserError(
            f"{path} has a sample rate of {sound.samplerate:,} Hz. "
            f"Save it at {RATES[0]:,} to {RATES[-1]:,} Hz."
        )
    if sound.frames > LONGEST_MINUTES * 60 * sound.samplerate:
        raise UserError(f"{path} is longer than {LONGEST_MINUTES} minutes. Cut it into pieces.")


def write_clip(path: Path, clip: Clip) -> None:
    """Write a 16-bit WAV."""
    encoded = io.BytesIO()
    soundfile.write(encoded, clip.samples, clip.rate, format="WAV", subtype="PCM_16")
    try:
        path.write_bytes(encoded.getbuffer())
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
