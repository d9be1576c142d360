"""Which files are sound files, how one is refused, and how a time in one is written."""

import re
from functools import reduce
from pathlib import PurePosixPath

from voicecaller.decks.names import printable
from voicecaller.decks.rows import tidy

READABLE = (".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3")
_OTHER_KINDS = (".m4a", ".m4p", ".mp4", ".aac", ".wma", ".aif", ".aiff", ".amr", ".3gp", ".webm")
SUFFIXES = READABLE + _OTHER_KINDS
"""The other kinds are recognised too, so that they are named and not passed over in silence."""
PLAYLISTS = (".m3u", ".m3u8")
MOST_MEGABYTES = 100
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
TOO_LARGE = f"is over {MOST_MEGABYTES} MB"
_TIME = re.compile(r"([0-9]{1,9}(?::[0-5][0-9]){0,2}(?:\.[0-9]{1,9})?) ?s?")


class SoundError(Exception):
    """Why a file cannot be played, in words that follow its name."""


def is_sound_file(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def shown_name(path: str) -> str:
    """Without its folders, whichever system wrote them, and fit to print."""
    return tidy(printable(PurePosixPath(path.replace("\\", "/")).name))


def seconds_in(text: str) -> float | None:
    """A time such as 65, 1:05 or 0:01:05.5."""
    if not (found := _TIME.fullmatch(text.strip())):
        return None
    return reduce(lambda so_far, part: so_far * 60 + float(part), found[1].split(":"), 0.0)


def clock(seconds: float) -> str:
    minutes, rest = divmod(round(seconds, 1), 60)
    return f"{minutes:.0f}:{rest:04.1f}".removesuffix(".0")
