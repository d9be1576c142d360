"""Which files are sound files, and how one is refused."""

from pathlib import PurePosixPath

READABLE = (".wav", ".flac", ".ogg", ".oga", ".opus", ".mp3")
_OTHER_KINDS = (".m4a", ".m4p", ".mp4", ".aac", ".wma", ".aif", ".aiff", ".amr", ".3gp", ".webm")
SUFFIXES = READABLE + _OTHER_KINDS
"""The other kinds are recognised too, so that they are named and not passed over in silence."""
PLAYLISTS = (".m3u", ".m3u8")
MOST_MEGABYTES = 100
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024


class SoundError(Exception):
    """Why a file cannot be played, in words that follow its name."""


def is_sound_file(name: str) -> bool:
    return name.lower().endswith(SUFFIXES)


def base_name(path: str) -> str:
    """Without its folders, whichever system wrote them."""
    return PurePosixPath(path.replace("\\", "/")).name
