"""What can go wrong on disk, worded once for the terminal and once for the loudspeaker."""

import errno
import sqlite3
import tempfile
from pathlib import Path

from voicecaller.errors import UserError

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_NO_WRITING = (errno.EACCES, errno.EPERM, errno.EROFS)
_TRIAL_BYTES = 64 * 1024
_ELSEWHERE = "or set VOICECALLER_HOME to another folder."


class StorageError(UserError):
    def __init__(self, message: str, spoken: str) -> None:
        super().__init__(message)
        self.spoken = spoken
        """A short version without paths."""


class DiskFullError(StorageError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"Cannot save in {folder}: the disk is full. Free some space, {_ELSEWHERE}",
            "My disk is full, so I can't save.",
        )


class ReadOnlyError(StorageError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"Cannot save in {folder}: it is read-only. Make it writable, {_ELSEWHERE}",
            "My folder is read-only, so I can't save.",
        )


class NewerReleaseError(StorageError):
    def __init__(self, file: Path) -> None:
        super().__init__(
            f"{file} was saved by a newer release of voicecaller and has been left untouched. "
            f"Upgrade voicecaller, {_ELSEWHERE}",
            "My saves come from a newer release. Please upgrade me.",
        )


class AlreadyRunningError(StorageError):
    def __init__(self, folder: Path) -> None:
        super().__init__(
            f"Another copy of voicecaller is already running on {folder}. Stop it, {_ELSEWHERE}",
            "Another copy of me is already running.",
        )


class DamagedError(StorageError):
    def __init__(self, file: Path, remedy: str) -> None:
        super().__init__(f"{file} is damaged. {remedy}", "One of my saves is damaged.")


def explained(error: OSError | sqlite3.Error, folder: Path) -> StorageError:
    """A failure of the system or of SQLite, in the player's terms."""
    if sqlite_code(error) in (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN):
        error = _trial_write(folder) or error
    number = getattr(error, "errno", None)
    if number in _NO_ROOM or sqlite_code(error) == sqlite3.SQLITE_FULL:
        return DiskFullError(folder)
    if number in _NO_WRITING or sqlite_code(error) == sqlite3.SQLITE_READONLY:
        return ReadOnlyError(folder)
    if sqlite_code(error) == sqlite3.SQLITE_BUSY:
        return StorageError(
            f"Cannot save in {folder}: another program has locked the saved games. Close it.",
            "Another program has locked my saves.",
        )
    cause = getattr(error, "strerror", None) or error
    if isinstance(error, FileExistsError | NotADirectoryError):
        cause = "it is not a folder"
    return StorageError(
        f"Cannot save in {folder}: {cause}. Check the folder and its disk, {_ELSEWHERE}",
        "Something is wrong with my disk, so I can't save.",
    )


def _trial_write(folder: Path) -> OSError | None:
    """Try a write, to learn the cause that SQLite hides: a quota, a size limit or no inodes."""
    try:
        with tempfile.TemporaryFile(dir=folder) as trial:
            trial.write(bytes(_TRIAL_BYTES))
    except OSError as error:
        return error
    return None


def sqlite_code(error: Exception) -> int | None:
    """SQLite's primary result code, without the extended code's detail."""
    code: int | None = getattr(error, "sqlite_errorcode", None)
    return None if code is None else code & 0xFF
