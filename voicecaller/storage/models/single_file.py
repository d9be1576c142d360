"""Finding or fetching a file that is used just as it was downloaded."""

import os
from pathlib import Path

from voicecaller import paths
from voicecaller.storage.models import receipts
from voicecaller.storage.models.download import download, sole_writer
from voicecaller.storage.models.manifest import RemoteFile
from voicecaller.storage.models.receipts import DamagedModelError


def installed(remote: RemoteFile) -> Path | None:
    """The file, if it is already here. Raises DamagedModelError."""
    file = paths.models() / remote.name
    if _is_sound(remote, file):
        return file
    if os.path.lexists(file):
        raise DamagedModelError(f"{file} does not match its checksum")
    return None


def fetch(remote: RemoteFile, quiet: bool = False) -> Path:
    """Download the file unless a sound one is here. Raises DownloadError."""
    file = paths.models() / remote.name
    if not _is_sound(remote, file):
        with sole_writer(file):
            if not _is_sound(remote, file):  # Another copy may have fetched it meanwhile.
                download(remote, file, quiet)
                receipts.write(_receipt(file), [file])
    return file


def _is_sound(remote: RemoteFile, file: Path) -> bool:
    if receipts.holds(_receipt(file)):
        return True
    if not remote.matches(file):
        return False
    receipts.write(_receipt(file), [file])  # It was copied here by hand.
    return True


def _receipt(file: Path) -> Path:
    return file.with_suffix(".receipt")
