"""Names for folders that Vosk's and eSpeak's C code can open.

Both hand UTF-8 to `fopen`, which on Windows reads it in the system's code page. So a user called
José has no folder that they can find, except by its short name from the days of DOS.
"""

import ctypes
import sys
from pathlib import Path

from voicecaller.errors import UserError

_LONGEST_WINDOWS_PATH = 32_768


def c_path(folder: Path, remedy: str) -> str:
    """The folder must exist. Raises UserError, with the `remedy`, if no name will do."""
    name = str(folder)
    if sys.platform == "win32" and not name.isascii():
        short = ctypes.create_unicode_buffer(name, _LONGEST_WINDOWS_PATH)
        ctypes.windll.kernel32.GetShortPathNameW(name, short, len(short))
        name = short.value
        if not name.isascii():  # A disk can have its short names turned off.
            raise UserError(f"Speech cannot use {folder}, as its name is not plain ASCII. {remedy}")
    return name
