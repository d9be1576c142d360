"""Finding or fetching Moonshine's encoder, which is one file in each size."""

import os
from pathlib import Path

from voicecaller import paths
from voicecaller.storage.models import manifest, receipts
from voicecaller.storage.models.download import download, sole_writer
from voicecaller.storage.models.manifest import RemoteFile
from voicecaller.storage.models.receipts import DamagedModelError


def installed(size: str) -> Path | None:
    """The encoder, if it is already here. Raises DamagedModelError."""
    model = _model(size)
    if _is_sound(size):
        return model
    if os.path.lexists(model):
        raise DamagedModelError(f"{model} does not match its checksum")
    return None


def fetch(size: str, quiet: bool = False) -> Path:
    """Download the encoder unless a sound one is here. Raises DownloadError."""
    model = _model(size)
    if not _is_sound(size):
        with sole_writer(model):
            if not _is_sound(size):  # Another copy may have fetched it while this one waited.
                download(_remote(size), model, quiet)
                receipts.write(_receipt(model), [model])
    return model


def _is_sound(size: str) -> bool:
    model = _model(size)
    if receipts.holds(_receipt(model)):
        return True
    if not _remote(size).matches(model):
        return False
    receipts.write(_receipt(model), [model])  # It was copied here by hand.
    return True


def _remote(size: str) -> RemoteFile:
    return manifest.load().moonshine[size].files[0]


def _model(size: str) -> Path:
    return paths.models() / _remote(size).name


def _receipt(model: Path) -> Path:
    return model.with_suffix(".receipt")
