"""The release that costs are measured beside, as machines differ in speed by over twofold."""

import functools
import io
import os
import subprocess
import tarfile

from bench.store import CACHE
from voicecaller import paths

COMMIT = "6d7ab0c"


@functools.cache
def environment() -> dict[str, str]:
    """The variables under which this Python runs that release, and its benchmark, instead."""
    folder = CACHE.parent / COMMIT
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", COMMIT], cwd=paths.bundled(""))
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return {
        "PYTHONPATH": os.pathsep.join([str(folder), str(folder / "scripts")]),
        "PYTHONSAFEPATH": "1",
        "VOICECALLER_MODELS": str(paths.models()),
    }


def beside(ours: float, theirs: float, form: str) -> str:
    """`form` has a place for each figure, as in "{:.1f} s"."""
    return f"{form.format(ours)}; {COMMIT} {form.format(theirs)}; {ours / theirs:.2f} times"
