"""A board, and the ways that lie on it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property
from typing import Self

Square = tuple[int, int]
"""Row and column, each counted from 0."""


class Shape(StrEnum):
    ROW = auto()
    COLUMN = auto()
    DIAGONAL = auto()
    CORNERS = auto()
    WHOLE = auto()
    OTHER = auto()


@dataclass(frozen=True)
class Way:
    """Squares that can win together."""

    squares: tuple[Square, ...]
    shape: Shape = Shape.OTHER
    index: int = 0


@dataclass(frozen=True)
class Board:
    rows: tuple[tuple[str | None, ...], ...]
    """None is a free or blank square."""

    @classmethod
    def of(cls, squares: Sequence[str | None], width: int) -> Self:
        """A board from its squares in reading order."""
        return cls(tuple(tuple(squares[at : at + width]) for at in range(0, len(squares), width)))

    def squares(self, way: Way | None = None) -> tuple[str | None, ...]:
        """Those of a way, or else of the whole board."""
        if way is None:
            return tuple(square for row in self.rows for square in row)
        return tuple(self.rows[row][column] for row, column in way.squares)

    def tokens(self, way: Way | None = None) -> tuple[str, ...]:
        return tuple(token for token in self.squares(way) if token is not None)

    def needs(self, way: Way | None, called: Collection[str]) -> tuple[str, ...]:
        return tuple(token for token in self.tokens(way) if token not in called)

    def covered(self, called: Collection[str]) -> set[Square]:
        """The squares that need no further call."""
        rows = enumerate(self.rows)
        return {(r, c) for r, row in rows for c, t in enumerate(row) if t is None or t in called}

    def find(self, token: str) -> Square | None:
        return self._places.get(token)

    @cached_property
    def _places(self) -> dict[str | None, Square]:
        return {token: (r, c) for r, row in enumerate(self.rows) for c, token in enumerate(row)}
