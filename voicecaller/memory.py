"""Has glibc give freed memory back. Left alone, it keeps over 100 MB from loading the models."""

import ctypes
import platform

_M_MMAP_THRESHOLD, _M_ARENA_MAX = -3, -8
_LARGE_BLOCK_BYTES = 1 << 20
_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def be_frugal() -> None:
    """Large blocks go back once freed, and threads share the small ones that are left."""
    if _GLIBC:
        _GLIBC.mallopt(_M_MMAP_THRESHOLD, _LARGE_BLOCK_BYTES)
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def give_back() -> None:
    """For after a model has loaded, which leaves holes all through the heap."""
    if _GLIBC:
        _GLIBC.malloc_trim(0)
