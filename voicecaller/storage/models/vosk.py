"""Finding, or fetching and unpacking, Vosk's model."""

import contextlib
import os
import shutil
import zipfile
from pathlib import Path

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.scratch import staging
from voicecaller.storage.models import manifest, receipts
from voicecaller.storage.models.download import DownloadError, download, sole_writer
from voicecaller.storage.models.manifest import RemoteFile
from voicecaller.storage.models.receipts import DamagedModelError

# Vosk's large models lack the last two, and without them it ignores a grammar.
_ESSENTIALS = ("am/final.mdl", "conf/mfcc.conf", "graph/HCLr.fst", "graph/Gr.fst")
_RECEIPT = "receipt.json"


def installed() -> Path | None:
    """The model that is already here, if any. Raises DamagedModelError."""
    if own := paths.own_vosk_model():
        return _checked(own)
    folder, archive = _folder(), _archive()
    if receipts.holds(folder / _RECEIPT):
        return folder
    if os.path.lexists(folder):
        raise DamagedModelError(f"{folder} does not match its checksums")
    if os.path.lexists(archive) and not _remote().matches(archive):
        raise DamagedModelError(f"{archive} does not match its checksum")
    return None


def fetch(quiet: bool = False) -> Path:
    """Download the model unless a sound one is here. Raises DownloadError."""
    if own := paths.own_vosk_model():
        return _checked(own)
    folder, archive = _folder(), _archive()
    if receipts.holds(folder / _RECEIPT):
        return folder
    with sole_writer(folder):
        if receipts.holds(folder / _RECEIPT):  # Another copy fetched it while this one waited.
            return folder
        if not _remote().matches(archive):
            download(_remote(), archive, quiet)
        _unpack(archive, folder)
        archive.unlink()
    return folder


def unpack_supplied() -> None:
    """Install an archive that was copied here by hand, which takes no network."""
    if _remote().matches(_archive()):
        with contextlib.suppress(DownloadError, UserError):  # It is then reported as missing.
            fetch()


def _unpack(archive: Path, folder: Path) -> None:
    with staging(folder.with_name(f"{folder.name}.partial")) as unpacked:
        with zipfile.ZipFile(archive) as contents:
            contents.extractall(unpacked)  # zipfile confines every entry to the folder.
        model = _checked(unpacked / folder.name)
        files = [path for path in model.rglob("*") if path.is_file()]
        for file in files:
            with file.open("rb+") as written:
                os.fsync(written.fileno())
        receipts.write(model / _RECEIPT, files)
        shutil.rmtree(folder, ignore_errors=True)
        model.replace(folder)


def _checked(folder: Path) -> Path:
    for name in _ESSENTIALS:
        file = folder / name
        if not (os.access(file, os.R_OK) and file.stat().st_size):
            raise UserError(
                f"{folder} is not a small Vosk model: {name} is missing or empty. Set "
                "VOICECALLER_VOSK_MODEL to an unpacked vosk-model-small-en-us-0.15, or unset it."
            )
    return folder


def _remote() -> RemoteFile:
    return manifest.load().vosk.files[0]


def _archive() -> Path:
    return paths.models() / _remote().name


def _folder() -> Path:
    return _archive().with_suffix("")
