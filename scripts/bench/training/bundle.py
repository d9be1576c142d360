"""All that training needs, in one file small enough to carry to a machine with a GPU."""

import io
import pickle
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import soundfile

from bench.store import Wave
from voicecaller.hearing.phones import Phones
from voicecaller.sound import HEARING_RATE

_COMPRESSION = 0.8  # About 33 kbit/s.


@dataclass(frozen=True)
class Speech:
    group: str
    sound: bytes
    words: tuple[Phones, ...]


@dataclass(frozen=True)
class Bundle:
    speech: list[Speech]
    noises: list[bytes]
    rooms: list[Wave]
    acoustic_model: bytes
    """Vosk's final.mdl."""
    outputs: np.ndarray
    """[previous sound, sound, entering or staying]: the output of that model which scores it."""
    encoders: dict[str, bytes]
    """Moonshine's ONNX files, by size."""

    def save(self, path: Path) -> None:
        path.write_bytes(pickle.dumps(self))

    @staticmethod
    def load(path: Path) -> "Bundle":
        return pickle.loads(path.read_bytes())


def packed(wave: Wave) -> bytes:
    file, level = io.BytesIO(), 0.7 / max(np.abs(wave).max(), 1)
    soundfile.write(
        file, wave * level, HEARING_RATE, "VORBIS", format="OGG", compression_level=_COMPRESSION
    )
    return file.getvalue()


def unpacked(sound: bytes) -> Wave:
    return soundfile.read(io.BytesIO(sound), dtype="float32")[0] * 28_000
