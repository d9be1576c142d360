"""Sound files."""

import io
from pathlib import Path

import numpy as np
import soundfile

from voicecaller.errors import UserError
from voicecaller.sound import Clip, Samples


def read_clip(path: Path) -> Clip:
    """A WAV, FLAC, Ogg or MP3 file at its own rate, mixed down to mono."""
    try:
        with path.open("rb") as file:
            # Read as floats: libsndfile does not scale a float file to integers.
            channels, rate = soundfile.read(file, dtype="float32", always_2d=True)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}. Check the path.") from error
    except (soundfile.SoundFileError, ValueError, TypeError, MemoryError) as error:
        raise UserError(f"{path} is damaged or is not sound. Give a WAV or FLAC file.") from error
    mono = np.nan_to_num(channels).clip(-1, 1).mean(axis=1)
    samples: Samples = np.rint(mono * 32768).clip(-32768, 32767).astype(np.int16)
    return Clip(samples, rate)


def write_clip(path: Path, clip: Clip) -> None:
    """Write a 16-bit WAV."""
    encoded = io.BytesIO()
    soundfile.write(encoded, clip.samples, clip.rate, format="WAV", subtype="PCM_16")
    try:
        path.write_bytes(encoded.getbuffer())
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}. Choose another place.") from error
