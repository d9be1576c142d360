"""The home's copies of recordings: one FLAC file each, named by the hash of its bytes.

So decks and saved games can share a copy, and damage to one shows without decoding it.
"""

import re
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from voicecaller.decks.sounds.sources import key_of
from voicecaller.rules.deck import Recording
from voicecaller.storage.errors import explained
from voicecaller.storage.files import make_folder, replacing

_KEY = re.compile("[0-9a-f]{32}")
_DRAFT_SECONDS = 24 * 60 * 60
"""How long a copy that nothing stored has is kept, for a deck that is still being made."""


class RecordingShelf:
    def __init__(self, home: Path) -> None:
        self._folder = home / "recordings"

    @property
    def is_empty(self) -> bool:
        return not any(self._folder.glob("*.flac"))

    def keep(self, flac: bytes) -> str:
        """Returns the copy's key. Keeping it again mends a damaged copy."""
        key = key_of(flac)
        try:
            make_folder(self._folder)
            with replacing(self._file(key)) as draft:
                draft.write_bytes(flac)
        except OSError as error:
            raise explained(error, self._folder) from error
        return key

    def read(self, key: str | None) -> bytes | None:
        """None if the copy is missing or damaged. Only a hash reaches the file system."""
        if not (key and is_key(key)):
            return None
        try:
            flac = self._file(key).read_bytes()
        except OSError:
            return None
        return flac if key_of(flac) == key else None

    def whereabouts(self, recording: Recording) -> str:
        """The whole path of its copy or, with none, the name of the file that was wanted."""
        return str(self._file(recording.copy).absolute()) if recording.copy else recording.file

    def _file(self, key: str) -> Path:
        return self._folder / f"{key}.flac"

    def sweep(self, wanted: Collection[str], given_up: Collection[str]) -> None:
        """Delete the copies that are not wanted: at once if just given up, or else once old."""
        for file in self._folder.glob("*.flac"):
            if is_key(file.stem) and file.stem not in wanted:
                with suppress(OSError):
                    if file.stem in given_up or time.time() - file.stat().st_mtime > _DRAFT_SECONDS:
                        file.unlink()


def is_key(text: str) -> bool:
    return bool(_KEY.fullmatch(text))
