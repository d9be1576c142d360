"""Real refusals from the operating system, which work for root too."""

import os
import resource
import sys
from contextlib import contextmanager


@contextmanager
def full_disk():
    """No file may be written to, by this process or any that it starts."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    """Gives the start of a command line for a Python that cannot write there."""
    modes = {path: path.stat().st_mode for path in (folder, *folder.rglob("*"))}
    for path, mode in modes.items():
        path.chmod(mode & ~0o222)
    unprivileged = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"]
    try:
        yield [*(unprivileged if os.geteuid() == 0 else ()), sys.executable]
    finally:
        for path, mode in modes.items():
            path.chmod(mode)
