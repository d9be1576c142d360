"""Seeds, and a disk cache for sound that is slow to make."""

import hashlib
import os
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Wave = NDArray[np.float32]
"""Mono sound at HEARING_RATE, on the scale of 16-bit samples."""

_Value = TypeVar("_Value")

CACHE = Path(__file__).resolve().parents[2] / ".cache" / "bench"


def chance(*key: object) -> np.random.Generator:
    """Random numbers that depend on the key alone, whatever else has been run."""
    return np.random.default_rng(int(_digest(key), 16))


def cached(key: tuple[object, ...], make: Callable[[], Wave]) -> Wave:
    data = cached_bytes(key, lambda: make().astype(np.float32).tobytes())
    return np.frombuffer(data, np.float32).copy()


def pickled(key: tuple[object, ...], make: Callable[[], _Value]) -> _Value:
    return pickle.loads(cached_bytes(key, lambda: pickle.dumps(make())))


def cached_bytes(key: tuple[object, ...], make: Callable[[], bytes]) -> bytes:
    path = CACHE / _digest(key)
    if not path.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(f".{os.getpid()}")
        draft.write_bytes(make())
        draft.replace(path)
    return path.read_bytes()


def _digest(key: tuple[object, ...]) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()[:24]
