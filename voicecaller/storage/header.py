"""A save's first 100 bytes, which SQLite believes though they have no checksum.

Damage there can pass for a read-only file or a newer release. The layout is in section 1.3 of
SQLite's "Database File Format".
"""

import struct
from pathlib import Path

_WRITE_VERSION = slice(18, 19)
_USER_VERSION = slice(60, 64)
_LAST_WRITE_VERSION = 2
_LAST_LIKELY_FORMAT = 100

# Pages of 4,096 bytes, a rollback journal, schema format 4 and UTF-8, as in every save. The zeros
# between tell SQLite to take the number of pages from the file's length.
_SOUND = struct.pack(">16sH6B20xI8xI40x", b"SQLite format 3", 4096, 1, 1, 0, 64, 32, 32, 4, 1)


def spare_of(save: Path) -> Path:
    return save.with_suffix(".spare")


def forbids_writing(file: Path) -> bool:
    """No program writes such a header, so it is damaged."""
    return _field(file, _WRITE_VERSION) > _LAST_WRITE_VERSION


def is_a_mangled_format(number: int, file: Path) -> bool:
    """Whether a format that this release does not know is more likely damage than a later one.

    A later release would have upgraded the spare copy too.
    """
    spare = spare_of(file)
    is_a_flipped_bit = spare.exists() and (number ^ _field(spare, _USER_VERSION)).bit_count() == 1
    return is_a_flipped_bit or number > _LAST_LIKELY_FORMAT


def mend(file: Path) -> None:
    """Enough for its tables to be read. It no longer gives its format."""
    with file.open("rb+") as stored:
        stored.write(_SOUND)


def _field(file: Path, place: slice) -> int:
    with file.open("rb") as stored:
        return int.from_bytes(stored.read(len(_SOUND))[place])
