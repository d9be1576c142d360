"""Finding, or fetching and unpacking, Vosk's model."""

import contextlib
import os
import shutil
import zipfile
from pathlib import Path

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.storage.models import manifest, receipts
from voicecaller.storage.models.download import UnreachableError, download, sole_writer

VOSK_REMEDY = (
    "The Vosk model could not be downloaded, so PocketSphinx, which hears less well, is "
    "listening. To supply it, run 'voicecaller models download' when online, or unpack "
    "vosk-model-small-en-us-0.15 from alphacephei.com/vosk/models and set "
    "VOICECALLER_VOSK_MODEL to its folder."
)

# Vosk's large models lack the last two, and without them it ignores a grammar.
_ESSENTIALS = ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")
_RECEIPT = "receipt.json"


def vosk_model() -> Path | None:
    """The model's folder, or None if it cannot be had. The network is tried only once."""
    if folder := installed():
        return folder
    if _gave_up().exists() and not _archive().exists():
        return None
    try:
        return fetch()
    except UnreachableError:
        with contextlib.suppress(OSError):
            _gave_up().touch()
        return None


def installed() -> Path | None:
    """The model that is already here, if any. A damaged one is an error."""
    if own := paths.own_vosk_model():
        return _checked(own)
    folder = _folder()
    if not folder.exists():
        return None
    if not receipts.holds(folder / _RECEIPT):
        raise UserError(
            f"The Vosk model in {folder} is damaged or unchecked. "
            "Run 'voicecaller models download' to replace it."
        )
    return folder


def fetch() -> Path:
    """Download the model unless a sound one is here. Raises UnreachableError."""
    if own := paths.own_vosk_model():
        return _checked(own)
    folder, archive, remote = _folder(), _archive(), manifest.load().vosk.files[0]
    if receipts.holds(folder / _RECEIPT):
        return folder
    with sole_writer(folder):
        if receipts.holds(folder / _RECEIPT):  # Another copy fetched it while this one waited.
            return folder
        if not archive.exists():
            download(remote, archive)
        elif not remote.matches(archive):
            raise UserError(
                f"{archive} does not match its checksum. "
                "Delete it, then run 'voicecaller models download'."
            )
        _unpack(archive, folder)
        archive.unlink()
        _gave_up().unlink(missing_ok=True)
    return folder


def _unpack(archive: Path, folder: Path) -> None:
    staging = folder.with_name(f"{folder.name}.partial")
    shutil.rmtree(staging, ignore_errors=True)
    try:
        with zipfile.ZipFile(archive) as contents:
            contents.extractall(staging)  # zipfile confines every entry to `staging`.
        model = _checked(staging / folder.name)
        files = [path for path in model.rglob("*") if path.is_file()]
        for file in files:
            with file.open("rb+") as written:
                os.fsync(written.fileno())
        receipts.write(model / _RECEIPT, files)
        shutil.rmtree(folder, ignore_errors=True)
        model.replace(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _checked(folder: Path) -> Path:
    for name in _ESSENTIALS:
        file = folder / name
        if not (os.access(file, os.R_OK) and file.stat().st_size):
            raise UserError(
                f"{folder} is not a small Vosk model: {name} is missing or empty. Set "
                "VOICECALLER_VOSK_MODEL to an unpacked vosk-model-small-en-us-0.15, or unset it."
            )
    return folder


def _archive() -> Path:
    return paths.models() / manifest.load().vosk.files[0].name


def _folder() -> Path:
    return _archive().with_suffix("")


def _gave_up() -> Path:
    return paths.models() / "vosk-unreachable"
