"""How long a hall's worth of cards takes to print."""

import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

from bench.report import Row
from voicecaller.rules.variants import VARIANTS

_CARDS = 600


def rows() -> Iterator[Row]:
    for game in VARIANTS:
        with tempfile.TemporaryDirectory() as folder:
            flags = ("--game", game, "--count", str(_CARDS), "--out", f"{folder}/cards.pdf")
            command = (sys.executable, "-m", "voicecaller", "cards", *flags)
            began, cpu_before = time.monotonic(), _cpu_seconds()
            subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        taken = f"{time.monotonic() - began:.1f} s ({_cpu_seconds() - cpu_before:.1f} s of CPU)"
        yield Row(f"{_CARDS} cards printed, `{game}`", taken, "10 s")


def _cpu_seconds() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return used.ru_utime + used.ru_stime
