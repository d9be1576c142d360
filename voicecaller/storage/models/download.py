"""Fetching a file so that it appears whole and checked, or not at all.

pooch is slow to import, so it is loaded only when there is something to fetch.
"""

import contextlib
import io
import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NoReturn
from urllib.parse import urlsplit

from voicecaller import __version__
from voicecaller.errors import UserError
from voicecaller.scratch import staging
from voicecaller.storage.models.manifest import RemoteFile

if TYPE_CHECKING:
    from tqdm import tqdm

_PATIENCE_SECONDS = 20
_CHUNK_BYTES = 1 << 18
_MISMATCH = "the file does not match its checksum, as happens behind a Wi-Fi sign-in page"


class DownloadError(Exception):
    """No source handed over the right file. The message says why."""


def download(file: RemoteFile, target: Path, quiet: bool = False) -> None:
    """Fetch from the first source that has the right file. Call it inside `sole_writer`."""
    import pooch

    pooch.get_logger().setLevel("WARNING")
    checksum, save = f"{file.algorithm}:{file.digest}", partial(_save, file, quiet)
    reasons = []
    with staging(target.with_name(f"{target.name}.incoming")) as folder:
        for source in file.sources:
            try:
                fetched = Path(pooch.retrieve(source, checksum, file.name, folder, downloader=save))
            except DownloadError as error:
                reasons.append(str(error))
            except ValueError:  # How pooch reports a wrong checksum.
                reasons.append(f"{urlsplit(source).hostname}: {_MISMATCH}")
            else:
                fetched.chmod(0o644)  # pooch leaves it private, but users may share the folder.
                fetched.replace(target)
                return
    raise DownloadError("; ".join(reasons))


def read(address: str, limit: int) -> bytes:
    """The body at `address`. Raises ValueError if it is longer than `limit` bytes."""
    body = io.BytesIO()
    _get(address, _Meter(body, limit, label=None))
    return body.getvalue()


@contextlib.contextmanager
def sole_writer(target: Path) -> Iterator[None]:
    """Keep other processes from writing `target`, and explain a folder that cannot be written."""
    from filelock import FileLock

    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f"{target.name}.lock")):
            yield
    except OSError as error:
        raise UserError(
            f"Cannot store a model in {target.parent}: {error.strerror or error}. "
            "Make room there, or set VOICECALLER_MODELS to a folder you can write to."
        ) from error


class _Meter:
    """What pooch writes to. Its own bar has no name, and it would store a body of any length."""

    def __init__(self, out: BinaryIO, limit: int, label: str | None) -> None:
        self._out, self._limit, self._label = out, limit, label
        self._bar: tqdm[NoReturn] | None = None
        self.flush = out.flush

    def write(self, chunk: bytes) -> None:
        from tqdm import tqdm

        if self._out.tell() + len(chunk) > self._limit:
            raise ValueError("too long")
        self._out.write(chunk)
        if self._label is None:
            return
        if self._bar is None:  # A source that refuses leaves no empty bar behind.
            pace = 0.2 if sys.stderr.isatty() else 10
            self._bar = tqdm(
                desc=self._label, total=self._limit, unit="B", unit_scale=True, mininterval=pace
            )
        self._bar.update(len(chunk))

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


def _save(file: RemoteFile, quiet: bool, source: str, path: str, _pooch: None) -> None:
    label = None if quiet else file.name
    with Path(path).open("wb") as out, contextlib.closing(_Meter(out, file.size, label)) as meter:
        _get(source, meter)
        os.fsync(out.fileno())


def _get(address: str, meter: _Meter) -> None:
    import pooch
    from requests import exceptions

    host = urlsplit(address).hostname
    downloader = pooch.HTTPDownloader(
        chunk_size=_CHUNK_BYTES,
        timeout=_PATIENCE_SECONDS,
        headers={"User-Agent": f"voicecaller/{__version__}"},
    )
    try:
        downloader(address, meter, None)
    except exceptions.HTTPError as error:
        raise DownloadError(f"{host}: {str(error).partition(' for url')[0]}") from error
    except exceptions.SSLError as error:
        raise DownloadError(f"{host}: no secure connection; is the clock right?") from error
    except exceptions.ChunkedEncodingError as error:
        raise DownloadError(f"{host}: the connection dropped") from error
    except exceptions.RequestException as error:
        raise DownloadError(f"{host}: no answer") from error
