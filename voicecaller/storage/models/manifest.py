"""What models/manifest.json says about each model."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from voicecaller import paths


@dataclass(frozen=True)
class RemoteFile:
    name: str
    sources: tuple[str, ...]
    size: int
    digest: str
    algorithm: str = "sha256"

    def matches(self, path: Path) -> bool:
        """False too for a file that is missing or cannot be read."""
        try:
            if path.stat().st_size != self.size:
                return False
            with path.open("rb") as file:
                return hashlib.file_digest(file, self.algorithm).hexdigest() == self.digest
        except OSError:
            return False


@dataclass(frozen=True)
class Model:
    licence: str
    files: tuple[RemoteFile, ...]

    @property
    def megabytes(self) -> int:
        return round(sum(file.size for file in self.files) / 1e6)


@dataclass(frozen=True)
class Manifest:
    vosk: Model
    moonshine: Model
    """Its encoder, decoder and tokeniser."""
    minilm: Model
    voices: dict[str, Model]
    other_voices: str
    """The address under which Piper's catalogue, voices.json, and its voices lie."""


def load() -> Manifest:
    data = json.loads(paths.bundled("models/manifest.json").read_text(encoding="utf-8"))
    voices = {name: _model(entry) for name, entry in data["voices"].items()}
    vosk, moonshine, minilm = (_model(data[name]) for name in ("vosk", "moonshine", "minilm"))
    return Manifest(vosk, moonshine, minilm, voices, data["other_voices"])


def _model(entry: dict[str, Any]) -> Model:
    files = (
        RemoteFile(file["name"], tuple(file["sources"]), file["size"], file["sha256"])
        for file in entry["files"]
    )
    return Model(entry["licence"], tuple(files))
