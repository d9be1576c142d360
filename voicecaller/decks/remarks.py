"""What the reader says of a list. For another reading, a terminal has flags and a page buttons."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Alternative:
    label: str
    """For a button."""
    changes: Mapping[str, Any]
    """To the fields of `Choices`."""


@dataclass(frozen=True)
class Remark:
    finding: str
    flags: str = ""
    """How to have it otherwise, on the command line."""
    alternatives: tuple[Alternative, ...] = ()

    def __str__(self) -> str:
        joint = " " if self.finding.endswith(".") else "; "
        return joint.join(filter(None, (self.finding, self.flags)))


def offer(label: str, **changes: Any) -> Alternative:
    return Alternative(label, changes)


WHOLE_LINES = offer("Keep each line whole", separator="none")
EVERY_CELL = offer("Make every cell a token", names="all")
