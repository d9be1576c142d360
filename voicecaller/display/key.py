"""The secret in the display's link."""

import json
import os
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

_VERSION = 1
_KEY_BYTES = 16
_KEY = re.compile(r"[\w-]{22}", re.ASCII)


def link_key(file: Path | None) -> str:
    """The key kept in `file`, which is made if need be, so that a link outlives a restart.

    Trouble with the file never stops play: the key then lasts for this run alone.
    """
    fresh = secrets.token_urlsafe(_KEY_BYTES)
    if file is None:
        return fresh
    match _read(file):
        case {"version": int(version)} if version > _VERSION:
            pass  # A later release's file is not ours to replace.
        case {"key": str(kept)} if _KEY.fullmatch(kept):
            return kept
        case _:
            with suppress(OSError):
                write_private(file, json.dumps({"version": _VERSION, "key": fresh}).encode())
    return fresh


def _read(file: Path) -> object:
    try:
        return json.loads(file.read_bytes())
    except (OSError, ValueError):
        return None


def write_private(file: Path, content: bytes) -> None:
    """Whole or not at all, and for the owner alone to read."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder, file.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as stream:
            stream.write(content)
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(file)
