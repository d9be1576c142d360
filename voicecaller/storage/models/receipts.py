"""A note of the files that passed their check, which spares hashing them at every launch."""

import contextlib
import hashlib
import json
import os
from collections.abc import Iterable
from pathlib import Path

_FORMAT = 1


def write(receipt: Path, files: Iterable[Path]) -> None:
    """Record `files`, which lie in or below the receipt's folder, as good."""
    entries = {
        file.relative_to(receipt.parent).as_posix(): [*_signature(file), _digest(file)]
        for file in files
    }
    draft = receipt.with_name(f"{receipt.name}.{os.getpid()}")
    with contextlib.suppress(OSError):  # Without a receipt, the next launch checks again.
        draft.write_text(json.dumps({"format": _FORMAT, "files": entries}), encoding="utf-8")
        draft.replace(receipt)


def holds(receipt: Path) -> bool:
    """Whether the files are as recorded. Only those whose date has changed are read."""
    try:
        entries = json.loads(receipt.read_text(encoding="utf-8"))["files"]
        touched = False
        for name, (size, modified, digest) in entries.items():
            if _signature(receipt.parent / name) != (size, modified):
                if _digest(receipt.parent / name) != digest:
                    return False
                touched = True
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        return False
    if touched:
        write(receipt, [receipt.parent / name for name in entries])
    return bool(entries)


def _signature(file: Path) -> tuple[int, int]:
    status = file.stat()
    return status.st_size, status.st_mtime_ns


def _digest(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()
