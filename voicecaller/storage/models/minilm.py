"""Finding or fetching MiniLM, the sentence encoder under the intent model."""

import contextlib
from pathlib import Path

from voicecaller import paths
from voicecaller.storage.models import manifest, single_file
from voicecaller.storage.models.receipts import DamagedModelError


def intent_model() -> tuple[Path, Path] | None:
    """The network and its tokeniser, if both are here and sound. It never downloads."""
    with contextlib.suppress(DamagedModelError):
        network, tokeniser = map(single_file.installed, manifest.load().minilm.files)
        if network and tokeniser:
            return network, tokeniser
    return None


def installed() -> Path | None:
    """The folder, if both files are already in it. Raises DamagedModelError."""
    files = [single_file.installed(file) for file in manifest.load().minilm.files]
    return paths.models() if all(files) else None


def fetch(quiet: bool = False) -> Path:
    """Download whichever file is missing or damaged. Raises DownloadError."""
    for file in manifest.load().minilm.files:
        single_file.fetch(file, quiet)
    return paths.models()
