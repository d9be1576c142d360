"""Keeps what is slow to work out. Anything here may be deleted or damaged: it is made again."""

import functools
import hashlib
import os
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from voicecaller import paths

_MOST_FILES = 48


def shelved(key: str, make: Callable[[], bytes]) -> bytes:
    folder = paths.models() / "hearing"
    path = folder / hashlib.sha256(_code() + key.encode(errors="replace")).hexdigest()[:32]
    with suppress(OSError, zlib.error):  # zlib's checksum catches damage.
        data = zlib.decompress(path.read_bytes())
        with suppress(OSError):
            path.touch()
        return data
    data = make()
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(zlib.compress(data, 1))
        for stale in sorted(folder.iterdir(), key=os.path.getmtime)[:-_MOST_FILES]:
            stale.unlink()
    return data


@functools.cache
def _code() -> bytes:
    """Whatever another release put on the shelf is of no use to this one."""
    here = Path(__file__).parent
    return b"".join(path.read_bytes() for path in sorted(here.rglob("*.py")))
