"""Print to braille, by the system's liblouis. Its Python binding is not on PyPI, hence ctypes."""

import ctypes
import sys
import threading
import unicodedata
from ctypes.util import find_library
from functools import cache, lru_cache

from voicecaller.display.printing.order import described, visible
from voicecaller.errors import FlagError, UserError

_TABLES = b"en-us-brf.dis,en-ueb-g1.ctb"
_NAMES = {
    "win32": ("liblouis",),
    # Homebrew's folder on Apple silicon is not on the usual search path.
    "darwin": ("louis", "/opt/homebrew/lib/liblouis.dylib"),
}.get(sys.platform, ("louis",))
_HOW_TO_INSTALL = (
    "On Debian, Ubuntu or Raspberry Pi OS: sudo apt-get install liblouis20 liblouis-data. "
    "On Fedora or Arch, install the package liblouis. On a Mac: brew install liblouis. "
    "On Windows, unzip the win64 download from liblouis.io, add its bin folder to PATH, and set "
    r"LOUIS_TABLEPATH to its share\liblouis\tables. Or use --out FILE.txt, which needs nothing."
)
_NO_UNDEFINED = 128
"""A mode: leave out a character that has no braille, where by default its code is spelled."""
_LOG_OFF = 60_000
_MOST_CELLS = 32
"""For one character. The longest is a spelled code, which takes 13."""
_CELLS = frozenset(map(chr, range(0x20, 0x60)))
# liblouis works in global buffers, and the display serves from several threads.
_LOCK = threading.Lock()


@lru_cache(maxsize=2048)
def translate(text: str) -> str:
    """The cells for some text, or a UserError if any of it has no braille."""
    plain = visible(text)
    for character in plain:
        if not _has_braille(character):
            raise FlagError(
                f"{text!r} has a character with no English braille, {character!r} "
                f"({described(character)})",
                "respell it, or use --out FILE.txt",
                "respell it, or choose plain text",
            )
    return _cells(plain)


@cache
def _has_braille(character: str) -> bool:
    # An accent with no ready-made letter would come after its letter, and so mark the next one.
    if unicodedata.combining(character):
        return False
    cells = _cells(character, _NO_UNDEFINED)
    # Eight-dot patterns pass through as they are, and braille ASCII has only six dots.
    return bool(cells) and _CELLS.issuperset(cells)


def _cells(text: str, mode: int = 0) -> str:
    with _LOCK:
        louis = _library()
        size = louis.lou_charSize()
        encoding = f"utf-{8 * size}-{sys.byteorder[0]}e"
        source = text.encode(encoding, "surrogatepass")
        length = len(source) // size
        read, written = ctypes.c_int(length), ctypes.c_int(_MOST_CELLS * (length + 1))
        cells = ctypes.create_string_buffer(written.value * size)
        succeeded = louis.lou_translateString(
            _TABLES, source, ctypes.byref(read), cells, ctypes.byref(written), None, None, mode
        )
    # A translation that was cut short is also reported as a success.
    if not succeeded or read.value < length:
        raise UserError(f"liblouis cannot translate {text!r}; respell it, or use --out FILE.txt.")
    return cells.raw[: written.value * size].decode(encoding)


@cache
def _library() -> ctypes.CDLL:
    path = next(filter(None, map(find_library, _NAMES)), None)
    if path is None:
        raise UserError(f"Braille needs liblouis, which is not installed. {_HOW_TO_INSTALL}")
    try:
        louis = ctypes.CDLL(path)
    except OSError as error:
        raise UserError(f"liblouis will not load ({error}). {_HOW_TO_INSTALL}") from error
    louis.lou_setLogLevel(_LOG_OFF)
    if not louis.lou_checkTable(_TABLES):
        raise UserError(f"liblouis cannot read its English tables. {_HOW_TO_INSTALL}")
    return louis
