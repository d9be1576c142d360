"""The one way to find or fetch a model, file by file.

A file is ready if its receipt holds. If not, and the file matches its checksum, it is unpacked and
given a receipt. So a file that was copied in by hand is treated just like a download.
"""

import contextlib
import os
import shutil
import subprocess
import sys
import zipfile
from collections.abc import Iterator
from pathlib import Path

from filelock import FileLock

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.scratch import staging
from voicecaller.storage.models import receipts
from voicecaller.storage.models.download import ChangedError, DownloadError, download, matches
from voicecaller.storage.models.manifest import Model, RemoteFile

_MAKE_ROOM = "Make room there, or set VOICECALLER_MODELS to a folder you can write to."


class ModelError(UserError):
    """A model cannot be used. By default the remedy is to download it, or to supply it by hand."""

    def __init__(self, model: Model, fault: str, remedy: str | None = None) -> None:
        self.cause = f"{'The voice ' * model.is_voice}{model.name} {fault}"
        self.remedy = remedy or _how_to_get(model)
        super().__init__(f"{self.cause}. {self.remedy}")


class FetchError(ModelError):
    """Downloading or storing it failed just now."""


def missing(model: Model) -> ModelError:
    return ModelError(model, "has not been downloaded")


def installed(model: Model) -> tuple[Path, ...]:
    """The files to use, or none if any is missing. It never downloads. Raises ModelError."""
    is_whole = True
    with _explained(model):
        for file in model.files:
            was_here = os.path.lexists(_path(file))  # A download may be about to land.
            if not _make_ready(file):
                if was_here:
                    fault = f"is damaged ({_path(file)} does not match its checksum)"
                    raise ModelError(model, fault)
                is_whole = False
    return _in_use(*model.files) if is_whole else ()


def fetch(model: Model, quiet: bool = False) -> tuple[Path, ...]:
    """The files to use, after downloading any that is missing or damaged. Raises ModelError."""
    with _explained(model):
        for file in model.files:
            if not _make_ready(file):
                with _sole_writer(file):
                    if not matches(file, _path(file)):  # Another copy may have just fetched it.
                        download(file, _path(file), quiet)
                _make_ready(file)
    return _in_use(*model.files)


def _make_ready(file: RemoteFile) -> bool:
    path = _path(file)
    receipt = paths.models() / file.receipt if file.receipt else path.with_suffix(".receipt")
    if receipts.holds(receipt):
        return True
    # With no checksum to go by, a file is taken on trust when it is first seen.
    if not (matches(file, path) if file.digest else path.is_file() and not receipt.exists()):
        return False
    if not file.unpacks_to:
        receipts.write(receipt, [path])
        return True
    with _sole_writer(file):
        if not receipts.holds(receipt):  # Another copy may have just unpacked it.
            receipts.write(receipt, _unpack(path, _in_use(file)))
    return True


def _unpack(packed: Path, targets: tuple[Path, ...]) -> list[Path]:
    """Vosk's archive, or Moonshine's decoder. Returns every file that was made."""
    with staging(packed.with_suffix(".partial")) as folder:
        drafts = [folder / target.name for target in targets]
        if packed.suffix == ".zip":
            with zipfile.ZipFile(packed) as archive:
                archive.extractall(folder)  # zipfile confines every entry to the folder.
        else:  # In a process of its own, which gives back the 250 MB that it needs.
            command = [sys.executable, "-m", "voicecaller.storage.models.splitting"]
            subprocess.run([*command, packed, *drafts], check=True, capture_output=True)
        for draft, target in zip(drafts, targets, strict=True):
            shutil.rmtree(target, ignore_errors=True)
            draft.replace(target)
    made = [path for target in targets for path in (target, *target.rglob("*")) if path.is_file()]
    for path in made:
        with path.open("rb+") as written:
            os.fsync(written.fileno())
    return made


def _path(file: RemoteFile) -> Path:
    return paths.models() / file.name


def _in_use(*files: RemoteFile) -> tuple[Path, ...]:
    return tuple(paths.models() / name for file in files for name in file.unpacks_to or [file.name])


def _sole_writer(file: RemoteFile) -> FileLock:
    _path(file).parent.mkdir(parents=True, exist_ok=True)
    return FileLock(f"{_path(file)}.lock")


@contextlib.contextmanager
def _explained(model: Model) -> Iterator[None]:
    try:
        yield
    except ChangedError as error:
        remedy = f"Update voicecaller, or copy it into {paths.models()} from a working install."
        raise FetchError(model, f"could not be downloaded ({error})", remedy) from error
    except DownloadError as error:
        raise FetchError(model, f"could not be downloaded ({error})") from error
    except OSError as error:
        fault = f"cannot be stored in {paths.models()} ({error.strerror or error})"
        raise FetchError(model, fault, _MAKE_ROOM) from error
    except subprocess.CalledProcessError as error:
        raise FetchError(model, f"could not be unpacked in {paths.models()}", _MAKE_ROOM) from error


def _how_to_get(model: Model) -> str:
    flag = f" --voice {model.name}" * model.is_voice
    saves = (f"{(file.sources or ['a copy'])[0]} as {_path(file)}" for file in model.files)
    return f"Run 'voicecaller models download{flag}' when online, or save {' and '.join(saves)}."
