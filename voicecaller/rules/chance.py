"""Repeatable randomness."""

import functools
import hashlib
from collections.abc import Iterable


def shuffled(names: Iterable[str], *key: object) -> list[str]:
    """A uniform order that depends only on the set of names and the key.

    Printed cards and saved games rely on this exact order, so it must never change. That rules
    out `random`, whose shuffles may differ between Python releases.
    """
    return list(_in_order(tuple(names), "".join(f"{part}\0" for part in key)))


@functools.lru_cache(maxsize=16)
def _in_order(names: tuple[str, ...], prefix: str) -> tuple[str, ...]:
    """Kept, as every call of a round asks for the same order."""
    return tuple(sorted(names, key=lambda name: digest(prefix + name)))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
