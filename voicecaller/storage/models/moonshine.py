"""Finding or fetching Moonshine's encoder, which is one file in each size."""

from pathlib import Path

from voicecaller.storage.models import manifest, single_file


def installed(size: str) -> Path | None:
    """The encoder, if it is already here. Raises DamagedModelError."""
    return single_file.installed(manifest.load().moonshine[size].files[0])


def fetch(size: str, quiet: bool = False) -> Path:
    """Download the encoder unless a sound one is here. Raises DownloadError."""
    return single_file.fetch(manifest.load().moonshine[size].files[0], quiet)
