"""Finding or fetching Moonshine's decoder, which writes down sentences that are not listed."""

import contextlib
import subprocess
import sys
from pathlib import Path

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.storage.models import manifest, receipts, single_file
from voicecaller.storage.models.download import sole_writer
from voicecaller.storage.models.receipts import DamagedModelError

_PARTS = ("moonshine-attender.onnx", "moonshine-writer.onnx")


def decoder_files() -> tuple[Path, ...]:
    """Its two parts and its tokeniser, or nothing unless all are sound. It never downloads."""
    with contextlib.suppress(DamagedModelError):
        if installed():
            tokeniser = manifest.load().decoder.files[1].name
            return tuple(paths.models() / name for name in (*_PARTS, tokeniser))
    return ()


def installed() -> Path | None:
    """The folder, if it is already there. Raises DamagedModelError."""
    network, tokeniser = map(single_file.installed, manifest.load().decoder.files)
    if not (network and tokeniser):
        return None
    try:
        _split(network)
    except (OSError, subprocess.CalledProcessError, UserError) as error:
        raise DamagedModelError(f"{network} could not be unpacked into its folder") from error
    return paths.models()


def fetch(quiet: bool = False) -> Path:
    """Download whichever file is missing or damaged. Raises DownloadError."""
    for file in manifest.load().decoder.files:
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
