"""Where the sound files that a list names are looked for.

A list is given its source, and has no other way to a file. So one that is given only uploads can
name nothing on the computer.
"""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, NamedTuple, Protocol

from voicecaller.decks.names import printable
from voicecaller.decks.rows import tidy
from voicecaller.decks.sounds.files import (
    MOST_BYTES,
    READABLE,
    TOO_LARGE,
    SoundError,
    shown_name,
)
from voicecaller.rules.deck import MAX_FIELD, Recording


class Tags(NamedTuple):
    title: str = ""
    artist: str = ""


class Sounds(Protocol):
    def tags(self, file: str) -> Tags:
        """Empty if it has none, or cannot be read."""

    def recording(self, file: str, start: float) -> Recording:
        """Raises SoundError."""


class Copies:
    """What becomes of the parts that are cut out. These are thrown away, as for `deck check`."""

    def keep(self, flac: bytes) -> str:
        return key_of(flac)

    def held(self, file: Path) -> Recording | None:
        """The recording whose copy this file is. An exported deck names those."""
        return None


@dataclass(frozen=True)
class OnDisk:
    """Files named from a folder, or by their whole paths."""

    folder: Path
    copies: Copies

    def tags(self, file: str) -> Tags:
        try:
            with self._path(file).open("rb") as stream:
                return tags_in(stream)
        except (SoundError, OSError):
            return Tags()

    def recording(self, file: str, start: float) -> Recording:
        try:
            path = self._path(file)
            if not start and (held := self.copies.held(path)):
                return held
            with path.open("rb") as stream:
                return cut(stream, file, start, self.copies)
        except OSError as error:
            raise SoundError(f"cannot be read: {error.strerror}") from error

    def _path(self, file: str) -> Path:
        if (path := next(filter(Path.is_file, self._places(file)), None)) is None:
            raise SoundError("is a link, and nothing is fetched" if "://" in file else "is missing")
        if path.stat().st_size > MOST_BYTES:
            raise SoundError(TOO_LARGE)
        return path

    def _places(self, file: str) -> Iterator[Path]:
        """A list that has been moved, or was written on Windows, still finds its files."""
        yield self.folder / file
        yield (written := self.folder / file.replace("\\", "/"))
        for folder in filter(Path.is_dir, (written.parent, self.folder)):
            yield from (each for each in folder.iterdir() if _alike(each.name) == _alike(file))


class Upload(NamedTuple):
    recording: Recording
    asked: float
    """The start that it was to be cut from."""
    tags: Tags
    fault: str
    """Why it has no copy, if it has none."""


class Uploaded:
    """Files that came from the page, already cut, and known by name alone."""

    def __init__(self, uploads: Iterable[Upload] = ()) -> None:
        self._cuts = {(_alike(each.recording.file), each.asked): each for each in uploads}
        self.files = [each.recording.file for each in self._cuts.values() if not each.asked]
        self.to_cut: list[tuple[str, float]] = []
        """Each file that has been wanted from a start at which it was not cut."""

    def tags(self, file: str) -> Tags:
        upload = self._cuts.get((_alike(file), 0))
        return upload.tags if upload else Tags()

    def recording(self, file: str, start: float) -> Recording:
        if (whole := self._cuts.get((_alike(file), 0))) is None:
            raise SoundError("was not uploaded with the list")
        if (upload := self._cuts.get((_alike(file), start))) is None:
            self.to_cut.append((whole.recording.file, start))
            raise SoundError("has yet to be cut")
        if upload.fault:
            raise SoundError(upload.fault)
        return upload.recording


def cut(stream: BinaryIO, file: str, start: float, copies: Copies) -> Recording:
    """Raises SoundError."""
    from voicecaller.decks.sounds.excerpts import excerpt

    if not file.lower().endswith(READABLE):
        raise SoundError("is not WAV, FLAC, Ogg or MP3, so it needs converting")
    flac, start = excerpt(stream, start)
    return Recording(shown_name(file), copies.keep(flac), start)


def tags_in(stream: BinaryIO) -> Tags:
    from tinytag import TinyTag, TinyTagException

    try:
        found = TinyTag.get(file_obj=stream, duration=False)
    except TinyTagException:
        return Tags()
    return Tags(*(tidy(printable(text or ""))[:MAX_FIELD] for text in (found.title, found.artist)))


def _alike(file: str) -> str:
    return shown_name(file).casefold()


def key_of(flac: bytes) -> str:
    return hashlib.sha256(flac).hexdigest()[:32]
