"""Changes to files that survive a pulled plug."""

import itertools
import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from shutil import copyfile


def make_folder(folder: Path) -> None:
    missing = [path for path in (folder, *folder.parents) if not path.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for path in missing:
        _sync_folder(path.parent)


@contextmanager
def draft_beside(file: Path) -> Iterator[Path]:
    """An unused path on the same disk. Whatever is left there is deleted."""
    draft = file.with_name(f".{uuid.uuid4().hex}.draft")
    try:
        yield draft
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def replacing(file: Path) -> Iterator[Path]:
    """A path to write to, which then takes the file's place whole or not at all."""
    with draft_beside(file) as draft:
        yield draft
        with draft.open("rb+") as written:
            os.fsync(written.fileno())
        draft.replace(file)
        _sync_folder(file.parent)


def set_aside(file: Path) -> Path:
    """Copy a damaged file to a name not used before, and return that."""
    names = (file.with_name(f"{file.name}.damaged-{n}") for n in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    with replacing(aside) as draft:
        copyfile(file, draft)
    return aside


def _sync_folder(folder: Path) -> None:
    # Windows, and some network file systems, cannot sync a folder.
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
