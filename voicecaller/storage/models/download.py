"""Downloading a file so that it appears whole and checked, or not at all.

requests is slow to import, so it is loaded only when there is something to download.
"""

import hashlib
import os
import sys
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path
from urllib.parse import urlsplit

from voicecaller import __version__
from voicecaller.scratch import staging
from voicecaller.storage.models.manifest import RemoteFile

_PATIENCE_SECONDS = 20
_CHUNK_BYTES = 1 << 18


class DownloadError(Exception):
    """No source handed over the right file. The message says why."""


class ChangedError(DownloadError):
    """A source handed over another file, so trying again, or by hand, will not help."""


def matches(file: RemoteFile, path: Path) -> bool:
    """False too for a file that is missing or cannot be read."""
    try:
        if path.stat().st_size != file.size:
            return False
        with path.open("rb") as content:
            return hashlib.file_digest(content, file.algorithm).hexdigest() == file.digest
    except OSError:
        return False


def download(file: RemoteFile, target: Path, quiet: bool) -> None:
    """From the first source that has the right file. Raises DownloadError or OSError."""
    errors = []
    with staging(target.with_name(f"{target.name}.incoming")) as folder:
        for source in file.sources:
            try:
                _save(file, source, folder / target.name, quiet)
            except DownloadError as error:
                errors.append(error)
            else:
                (folder / target.name).replace(target)
                return
    is_changed = all(isinstance(error, ChangedError) for error in errors)
    raise (ChangedError if is_changed else DownloadError)("; ".join(map(str, errors)))


def _save(file: RemoteFile, source: str, draft: Path, quiet: bool) -> None:
    from tqdm import tqdm

    progress = partial(tqdm, desc=draft.name, total=file.size, unit="B", unit_scale=True)
    chunks = body(source, file.size)
    with draft.open("wb") as out:
        first = next(chunks, b"")  # So that a source that refuses leaves no empty bar behind.
        with progress(disable=quiet, mininterval=0.2 if sys.stderr.isatty() else 10) as bar:
            for chunk in chain([first], chunks):
                bar.update(out.write(chunk))
        out.flush()
        os.fsync(out.fileno())
    if not matches(file, draft):
        raise ChangedError(
            f"{urlsplit(source).hostname}: {draft.name} does not match its checksum, "
            "so its publisher has probably changed it"
        )


def body(address: str, limit: int) -> Iterator[bytes]:
    """In chunks, which stop soon after `limit` bytes. Raises DownloadError."""
    import requests

    host, agent = urlsplit(address).hostname, {"User-Agent": f"voicecaller/{__version__}"}
    try:
        with requests.get(address, headers=agent, timeout=_PATIENCE_SECONDS, stream=True) as reply:
            if not reply.ok:
                raise DownloadError(f"{host}: {reply.status_code} {reply.reason}")
            if reply.headers.get("Content-Type", "").startswith("text/html"):
                raise DownloadError(f"{host}: a web page came instead, such as a Wi-Fi sign-in")
            for chunk in reply.iter_content(_CHUNK_BYTES):
                yield chunk
                if (limit := limit - len(chunk)) < 0:
                    return
    except requests.exceptions.SSLError as error:
        cause = "no secure connection; check the clock, and any Wi-Fi sign-in"
        raise DownloadError(f"{host}: {cause}") from error
    except requests.exceptions.ChunkedEncodingError as error:
        raise DownloadError(f"{host}: the connection dropped") from error
    except requests.RequestException as error:
        raise DownloadError(f"{host}: no answer") from error
