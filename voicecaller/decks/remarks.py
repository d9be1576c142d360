"""What the reader says of a list. For another reading, a terminal has flags and a page buttons."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any


@dataclass
class Alternative:
    """Another reading."""

    label: str
    """An imperative, for its button."""
    changes: dict[str, Any]
    """To the fields of `Choices`."""

    def __init__(self, label: str, **changes: Any) -> None:
        self.label, self.changes = label, changes

    @property
    def flags(self) -> str:
        return " ".join(self._words())

    def _words(self) -> Iterator[str]:
        for field, value in self.changes.items():
            yield f"--{field.replace('_', '-')}"
            if value is not True:
                yield ",".join(map(str, value)) if isinstance(value, list) else str(value)

    def __str__(self) -> str:
        return f"To {self.label[0].lower()}{self.label[1:]}, add {self.flags}."


@dataclass
class Remark:
    finding: str
    alternatives: tuple[Alternative, ...]

    def __init__(self, finding: str, *alternatives: Alternative) -> None:
        self.finding, self.alternatives = finding, alternatives

    def __str__(self) -> str:
        """Of the flags that differ only in a number, the first stands for the rest."""
        examples: dict[str, Alternative] = {}
        for each in self.alternatives:
            examples.setdefault(re.sub(r"\d+", "", each.flags), each)
        return " ".join(map(str, (self.finding, *examples.values())))


WHOLE_LINES = Alternative("Keep each line whole", separator="none")
EVERY_CELL = Alternative("Make every cell a token", names="all")


def keeping(*lines: int) -> Alternative:
    label = "Make them tokens" if lines[1:] else f"Make line {lines[0]} a token"
    return Alternative(label, keep=list(lines))


def omitting(*lines: int) -> Alternative:
    label = "Leave them out" if lines[1:] else f"Leave line {lines[0]} out"
    return Alternative(label, omit=list(lines))
