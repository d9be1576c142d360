"""The sound files in a folder or an m3u playlist. A folder's files count as its lines."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import unquote

from voicecaller.decks.choices import DeckReport
from voicecaller.decks.entry import Cue, Entry
from voicecaller.decks.limits import DeckError, check_size
from voicecaller.decks.sounds.files import is_sound_file

MOST_FILES = 10_000
"""Of any kind, in a folder and those within it."""
_NONE = "it has no WAV, FLAC, Ogg or MP3 file; give a folder or a playlist of those."
_LABEL = re.compile(r'#EXTINF:(?:[^,"]|"[^"]*")*+,(.*)')
_START = re.compile(r"#EXTVLCOPT:start-time=(.*)")
_FILE_URL = re.compile(r"file://(?:localhost)?(?:/(?=[A-Za-z]:)|(?=/))(.*)")


def in_folder(folder: Path, report: DeckReport) -> list[Entry]:
    return of_files(_files_under(folder), report)


def of_files(files: Iterable[str], report: DeckReport) -> list[Entry]:
    sounds = sorted(filter(is_sound_file, files), key=_as_people_sort)
    return _entries(dict(enumerate(map(Cue, sounds), 1)), report)


def in_playlist(text: str, report: DeckReport) -> list[Entry]:
    cues, label, start = {}, "", ""
    for line, words in enumerate(map(str.strip, text.split("\n")), 1):
        if found := _LABEL.fullmatch(words):
            label = found[1]
        elif found := _START.fullmatch(words):
            start = found[1]
        elif words and not words.startswith("#"):
            url = _FILE_URL.fullmatch(words)
            cues[line] = Cue(unquote(url[1]) if url else words, start, label)
            label = start = ""
    return _entries(cues, report)


def _entries(cues: dict[int, Cue], report: DeckReport) -> list[Entry]:
    if not cues:
        raise DeckError(_NONE)
    check_size(rows=len(cues))
    for line, cue in cues.items():
        if not report.choices.wants(line):
            report.warn(line, cue.file, "was passed over, as you asked.")
    return [Entry.of_sound(line, cue) for line, cue in cues.items() if report.choices.wants(line)]


def _files_under(folder: Path) -> Iterator[str]:
    """Less hidden ones, such as the "._Song.mp3" that a Mac leaves beside each song."""

    def fail(error: OSError) -> None:
        raise error

    seen = 0
    for within, folders, files in os.walk(folder, onerror=fail):
        folders[:] = [name for name in folders if not name.startswith(".")]
        if (seen := seen + len(folders) + len(files)) > MOST_FILES:
            raise DeckError(f"it holds over {MOST_FILES:,} files; give one with just the sounds.")
        path = Path(within).relative_to(folder)
        yield from (str(path / name) for name in files if not name.startswith("."))


def _as_people_sort(file: str) -> tuple[str, str]:
    """With 2 before 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), file.casefold()), file
