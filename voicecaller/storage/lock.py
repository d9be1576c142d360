"""One game at a time in a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from voicecaller.storage.errors import AlreadyRunningError, explained
from voicecaller.storage.files import make_folder


@contextmanager
def only_copy(home: Path) -> Iterator[None]:
    """Refuse a second copy. The system drops the lock with its process, so none goes stale."""
    lock = FileLock(home / "playing.lock", timeout=0)
    try:
        make_folder(home)
        lock.acquire()
    except Timeout:
        raise AlreadyRunningError(home) from None
    except OSError as error:
        raise explained(error, home) from error
    try:
        yield
    finally:
        lock.release()
