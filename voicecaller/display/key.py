"""The secrets in the display's two links."""

import base64
import hmac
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
    """The host's key, kept in `file`, which is made if need be, so that it outlives a restart.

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


def players_key(host_key: str) -> str:
    """It lasts as long as the host's key, and tells nothing of it."""
    digest = hmac.digest(host_key.encode(), b"players", "sha256")
    return base64.urlsafe_b64encode(digest[:_KEY_BYTES]).rstrip(b"=").decode()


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
