"""Short-lived folders, kept inside the program's own folders and not the system's."""

import itertools
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from voicecaller import paths


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """An empty folder, deleted afterwards. Raises OSError."""
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(_first_free(paths.models() / "scratch"))
        except OSError:  # The models folder may be read-only.
            folder = stack.enter_context(_first_free(paths.home() / "scratch"))
        yield folder


@contextmanager
def _first_free(parent: Path) -> Iterator[Path]:
    """The folders are numbered and used again, so what a kill leaves is cleared by a later run."""
    parent.mkdir(parents=True, exist_ok=True)
    for number in itertools.count():
        try:
            held = FileLock(parent / f"{number}.lock").acquire(timeout=0)
        except Timeout:
            continue
        with held, staging(parent / str(number)) as folder:
            yield folder
        return


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """An empty folder to work in. Its name is fixed, so the next try clears what a kill leaves."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)
