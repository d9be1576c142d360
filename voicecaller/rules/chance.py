"""Repeatable randomness."""

import hashlib
from collections.abc import Iterable


def shuffled(names: Iterable[str], *key: object) -> list[str]:
    """A uniform order that depends only on the set of names and the key.

    Printed cards and saved games rely on this exact order, so it must never change. That rules
    out `random`, whose shuffles may differ between Python releases.
    """
    prefix = "".join(f"{part}\0" for part in key)
    return sorted(names, key=lambda name: digest(prefix + name))


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
