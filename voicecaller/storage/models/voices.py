"""Which Piper voice a name or a path stands for."""

import difflib
import json
import os
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.storage.models import fetching, manifest
from voicecaller.storage.models.download import DownloadError, body
from voicecaller.storage.models.manifest import Model, RemoteFile

DEFAULT_VOICE = "en_US-ljspeech-medium"
BRITISH_VOICE = "en_GB-cori-high"
PLAYER_VOICE = "en_US-john-medium"

_NAME = re.compile(r"\w{2,12}-[\w-]{1,60}-\w{1,12}")
_CATALOGUE_LIMIT_BYTES = 10_000_000


def voice_files(name: str) -> Path:
    """The .onnx of a voice given by name or path. Its settings lie beside it, as .onnx.json."""
    try:
        return installed(name) or fetch(name)
    except fetching.ModelError as error:
        raise UserError(f"{error} To type instead, play with --text.") from error


def installed(name: str) -> Path | None:
    """The voice, if it is already here. A damaged one is an error."""
    if name.endswith(".onnx"):
        return _own(Path(name).expanduser())
    return next(iter(fetching.installed(named(name))), None)


def fetch(name: str) -> Path:
    """Download whichever of the voice's files are missing or damaged."""
    if name.endswith(".onnx"):
        return _own(Path(name).expanduser())
    voice = named(name)
    with suppress(fetching.ModelError):  # A sound voice needs no catalogue, and so no network.
        if files := fetching.installed(voice):
            return files[0]
    return fetching.fetch(voice if voice.files[0].sources else _from_catalogue(voice))[0]


def named(name: str) -> Model:
    """One that the manifest does not list has no sources or checksums."""
    if not _NAME.fullmatch(name):
        raise UserError(
            f"{name!r} is not a Piper voice. Give a name such as {DEFAULT_VOICE}, "
            "or the path of an .onnx file."
        )
    files = RemoteFile(f"voices/{name}.onnx"), RemoteFile(f"voices/{name}.onnx.json")
    return manifest.load().voices.get(name, Model(name, "", files, is_voice=True))


def downloaded() -> list[str]:
    """The names of the voices in the models folder."""
    models = sorted((paths.models() / "voices").glob("*.onnx"))
    return [model.stem for model in models if _NAME.fullmatch(model.stem)]


def _from_catalogue(voice: Model) -> Model:
    root = manifest.load().other_voices
    try:
        catalogue = json.loads(b"".join(body(f"{root}voices.json", _CATALOGUE_LIMIT_BYTES)))
        if voice.name not in catalogue:
            nearest = difflib.get_close_matches(voice.name, catalogue, n=3) or [DEFAULT_VOICE]
            raise UserError(f"Piper has no voice called {voice.name}. Try {' or '.join(nearest)}.")
        listed = {
            f"voices/{place.rpartition('/')[2]}": (
                [root + quote(place)],
                entry["size_bytes"],
                entry["md5_digest"],
            )
            for place, entry in catalogue[voice.name]["files"].items()
        }
        files = (RemoteFile(file.name, *listed[file.name], "md5") for file in voice.files)
        return replace(voice, files=tuple(files))
    except (DownloadError, ValueError, LookupError, TypeError) as error:
        cause = error if isinstance(error, DownloadError) else "the list of voices was unreadable"
        raise fetching.FetchError(voice, f"could not be downloaded ({cause})") from error


def _own(model: Path) -> Path:
    for file in (model, model.with_suffix(".onnx.json")):
        if not os.access(file, os.R_OK):
            raise UserError(
                f"Cannot read {file}. A Piper voice is an .onnx file with its .onnx.json beside it."
            )
    return model
