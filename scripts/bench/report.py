"""Rows of the results table."""

from collections.abc import Iterable
from typing import NamedTuple


class Row(NamedTuple):
    measure: str
    result: str
    target: str = ""

    def __str__(self) -> str:
        return f"| {self.measure} | {self.result} | {self.target} |"


def share(count: int, total: int) -> str:
    return f"{count / total:.1%} ({count}/{total})" if total else "no cases"


def share_of(outcomes: Iterable[bool]) -> str:
    listed = list(outcomes)
    return share(sum(listed), len(listed))
