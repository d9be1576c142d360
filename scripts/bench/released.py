"""The release that costs are measured beside, as machines differ in speed by over twofold."""

import functools
import io
import os
import subprocess
import sys
import tarfile

from bench.store import CACHE
from voicecaller import paths

COMMIT = "caa1356"


@functools.cache
def environment(commit: str = COMMIT) -> dict[str, str]:
    """The variables under which this Python runs that release, and its benchmark, instead."""
    folder = CACHE.parent / commit
    if not (folder / "pocketsphinx").exists():
        archive = subprocess.check_output(["git", "archive", commit], cwd=paths.bundled(""))
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
        subprocess.run([*pip, "--target", folder, "pocketsphinx"], check=True)
    return {
        "PYTHONPATH": os.pathsep.join([str(folder), str(folder / "scripts")]),
        "PYTHONSAFEPATH": "1",
        "VOICECALLER_MODELS": str(paths.models()),
    }


def beside(ours: float, theirs: float, form: str) -> str:
    """`form` has a place for each figure, as in "{:.1f} s"."""
    return f"{form.format(ours)}; {COMMIT} {form.format(theirs)}; {ours / theirs:.2f} times"
