"""Finding or fetching Moonshine, the slower of the two models that hear."""

import subprocess
import sys
from pathlib import Path

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.storage.models import manifest, receipts, single_file
from voicecaller.storage.models.download import sole_writer
from voicecaller.storage.models.receipts import DamagedModelError

_PARTS = ("moonshine-attender.onnx", "moonshine-writer.onnx")


def files() -> tuple[Path, ...]:
    """Its encoder, the two parts of its decoder, and its tokeniser."""
    encoder, _, tokeniser = (file.name for file in manifest.load().moonshine.files)
    return tuple(paths.models() / name for name in (encoder, *_PARTS, tokeniser))


def installed() -> Path | None:
    """The folder, if it is already there. Raises DamagedModelError."""
    encoder, network, tokeniser = map(single_file.installed, manifest.load().moonshine.files)
    if not (encoder and network and tokeniser):
        return None
    try:
        _split(network)
    except (OSError, subprocess.CalledProcessError, UserError) as error:
        raise DamagedModelError(f"{network} could not be unpacked into its folder") from error
    return paths.models()


def fetch(quiet: bool = False) -> Path:
    """Download whichever file is missing or damaged. Raises DownloadError."""
    for file in manifest.load().moonshine.files:
        single_file.fetch(file, quiet)
    try:
        installed()
    except DamagedModelError as error:
        raise UserError(f"{error}. Free some space there.") from error
    return paths.models()


def _split(network: Path) -> None:
    parts = [network.with_name(name) for name in _PARTS]
    receipt = network.with_suffix(".parts.receipt")
    if receipts.holds(receipt):
        return
    with sole_writer(parts[0]):
        if not receipts.holds(receipt):  # Another copy may have done it meanwhile.
            # In a process of its own, which gives back the 250 MB that it needs.
            command = [sys.executable, "-m", "voicecaller.storage.models.splitting"]
            subprocess.run([*command, network, *parts], check=True, capture_output=True)
            receipts.write(receipt, parts)
