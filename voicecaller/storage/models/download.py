"""Fetching a file so that it appears whole and checked, or not at all."""

import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

from voicecaller import __version__
from voicecaller.errors import UserError
from voicecaller.storage.models.manifest import RemoteFile

_PATIENCE_SECONDS = 20
_CHUNK_BYTES = 1 << 18


class UnreachableError(Exception):
    """No source would hand the file over. The message says why."""


def download(file: RemoteFile, target: Path) -> None:
    """Fetch from the first source that answers. Call it inside `sole_writer`."""
    partial = target.with_name(f"{target.name}.partial")
    reasons = []
    try:
        for source in file.sources:
            try:
                _save(source, file, partial)
            except UnreachableError as error:
                reasons.append(str(error))
                continue
            if not file.matches(partial):
                raise UserError(
                    f"{file.name} from {urlsplit(source).hostname} does not match its checksum, "
                    "so it was discarded. Check for a Wi-Fi sign-in page or a proxy, then run "
                    "'voicecaller models download'; if it persists, update voicecaller."
                )
            partial.replace(target)
            return
    finally:
        partial.unlink(missing_ok=True)
    raise UnreachableError("; ".join(reasons))


def stream(address: str, limit: int) -> Iterator[bytes]:
    """The body at `address`, cut off soon after `limit` bytes."""
    import http.client
    import urllib.request

    request = urllib.request.Request(address, headers={"User-Agent": f"voicecaller/{__version__}"})
    received = 0
    try:
        with urllib.request.urlopen(request, timeout=_PATIENCE_SECONDS) as response:
            while received <= limit and (chunk := response.read(_CHUNK_BYTES)):
                received += len(chunk)
                yield chunk
            # http.client reports a dropped connection as an ordinary end of file.
            if received <= limit and response.length:
                raise ConnectionError("the connection dropped")
    except (OSError, http.client.HTTPException) as error:
        reason = getattr(error, "reason", error)
        raise UnreachableError(f"{urlsplit(address).hostname}: {reason}") from error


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


def _save(source: str, file: RemoteFile, path: Path) -> None:
    from tqdm import tqdm

    with path.open("wb") as out, contextlib.ExitStack() as stack:
        bar = None
        for chunk in stream(source, file.size):
            if bar is None:  # A source that refuses leaves no empty bar behind.
                bar = tqdm(
                    desc=file.name,
                    total=file.size,
                    unit="B",
                    unit_scale=True,
                    mininterval=0.2 if sys.stderr.isatty() else 10,
                )
                stack.enter_context(bar)
            out.write(chunk)
            bar.update(len(chunk))
        out.flush()
        os.fsync(out.fileno())
