"""What models/manifest.json says about each model."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from voicecaller import paths


@dataclass(frozen=True)
class RemoteFile:
    name: str
    """Its place in the models folder, like the other names here."""
    sources: Sequence[str] = ()
    size: int = 0
    digest: str = ""
    algorithm: str = "sha256"
    unpacks_to: Sequence[str] = ()
    """What is used in its stead, if it is not used as it comes."""
    receipt: str = ""
    """By default, its own name with the suffix .receipt."""


@dataclass(frozen=True)
class Model:
    name: str
    licence: str
    files: tuple[RemoteFile, ...]
    is_voice: bool = False

    @property
    def megabytes(self) -> int:
        return round(sum(file.size for file in self.files) / 1e6)


@dataclass(frozen=True)
class Manifest:
    vosk: Model
    moonshine: Model
    minilm: Model
    voices: dict[str, Model]
    other_voices: str
    """The address under which Piper's catalogue, voices.json, and its voices lie."""


def load() -> Manifest:
    data = json.loads(paths.bundled("models/manifest.json").read_text(encoding="utf-8"))
    vosk, moonshine, minilm = (_model(n, data[n.lower()]) for n in ("Vosk", "Moonshine", "MiniLM"))
    voices = {name: _model(name, entry, is_voice=True) for name, entry in data["voices"].items()}
    return Manifest(vosk, moonshine, minilm, voices, data["other_voices"])


def _model(name: str, entry: dict[str, Any], is_voice: bool = False) -> Model:
    files = (RemoteFile(digest=file.pop("sha256"), **file) for file in entry["files"])
    return Model(name, entry["licence"], tuple(files), is_voice)
