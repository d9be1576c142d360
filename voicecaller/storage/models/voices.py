"""Finding or fetching a Piper voice."""

import difflib
import json
import os
import re
from pathlib import Path
from urllib.parse import quote

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.storage.models import manifest, receipts
from voicecaller.storage.models.download import DownloadError, download, read, sole_writer
from voicecaller.storage.models.manifest import RemoteFile

DEFAULT_VOICE = "en_US-ljspeech-medium"
BRITISH_VOICE = "en_GB-cori-high"
PLAYER_VOICE = "en_US-john-medium"

_NAME = re.compile(r"\w{2,12}-[\w-]{1,60}-\w{1,12}")
_CATALOGUE_LIMIT_BYTES = 10_000_000


def voice_files(name: str) -> Path:
    """The .onnx of a voice given by name or path. Its settings lie beside it, as .onnx.json."""
    return installed(name) or fetch(name)


def installed(name: str) -> Path | None:
    """The voice, if it is already here. A damaged one is an error."""
    if name.endswith(".onnx"):
        return _own(Path(name).expanduser())
    model = _model(name)
    if receipts.holds(_receipt(model)):
        return model
    if not all(map(os.path.exists, _files(model))):
        return None
    listed = manifest.load().voices.get(name)
    if listed:
        sound = all(file.matches(model.parent / file.name) for file in listed.files)
    else:  # Copied here by hand, it has nothing offline to be checked against.
        sound = not _receipt(model).exists()
    if not sound:
        raise UserError(
            f"The voice {model} does not match its checksum. "
            f"Run 'voicecaller models download --voice {name}' to replace it."
        )
    receipts.write(_receipt(model), _files(model))
    return model


def fetch(name: str) -> Path:
    """Download whichever of the voice's files are missing or damaged."""
    if name.endswith(".onnx"):
        return _own(Path(name).expanduser())
    model = _model(name)
    if receipts.holds(_receipt(model)):
        return model
    try:
        files = _remote_files(name)
        with sole_writer(model):
            for file in files:
                target = model.parent / file.name
                if not file.matches(target):
                    download(file, target)
            receipts.write(_receipt(model), _files(model))
    except DownloadError as error:
        raise UserError(
            f"The voice {name} could not be downloaded ({error}). Run 'voicecaller models "
            f"download --voice {name}' when online, copy {model.name} and its .json into "
            f"{model.parent}, or play with --text."
        ) from error
    return model


def downloaded() -> list[str]:
    """The names of the voices in the models folder."""
    models = sorted((paths.models() / "voices").glob("*.onnx"))
    return [model.stem for model in models if _NAME.fullmatch(model.stem)]


def _remote_files(name: str) -> tuple[RemoteFile, ...]:
    known = manifest.load()
    if name in known.voices:
        return known.voices[name].files
    try:
        catalogue = json.loads(read(f"{known.other_voices}voices.json", _CATALOGUE_LIMIT_BYTES))
        if name not in catalogue:
            nearest = difflib.get_close_matches(name, catalogue, n=3) or [DEFAULT_VOICE]
            raise UserError(f"Piper has no voice called {name}. Try {' or '.join(nearest)}.")
        listed = catalogue[name]["files"]
        places = {place.rpartition("/")[2]: place for place in listed}
        return tuple(
            RemoteFile(
                file,
                (known.other_voices + quote(places[file]),),
                listed[places[file]]["size_bytes"],
                listed[places[file]]["md5_digest"],
                "md5",
            )
            for file in (f"{name}.onnx", f"{name}.onnx.json")
        )
    except (ValueError, LookupError, TypeError) as error:
        raise DownloadError("the list of voices was unreadable") from error


def _own(model: Path) -> Path:
    for file in _files(model):
        if not os.access(file, os.R_OK):
            raise UserError(
                f"Cannot read {file}. A Piper voice is an .onnx file with its .onnx.json beside it."
            )
    return model


def _model(name: str) -> Path:
    if not _NAME.fullmatch(name):
        raise UserError(
            f"{name!r} is not a Piper voice. Give a name such as {DEFAULT_VOICE}, "
            "or the path of an .onnx file."
        )
    return paths.models() / "voices" / f"{name}.onnx"


def _files(model: Path) -> tuple[Path, Path]:
    return model, model.with_suffix(".onnx.json")


def _receipt(model: Path) -> Path:
    return model.with_suffix(".receipt")
