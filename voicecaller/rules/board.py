"""A board, and the ways that lie on it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from functools import cached_property
from itertools import groupby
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
    count: int | None = None
    """If only so many of the squares are needed, each board settles which: see `Board.placed`."""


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
        return tuple(self.rows[row][column] for row, column in self.placed(way).squares)

    def placed(self, way: Way, called: Sequence[str] = ()) -> Way:
        """The way as it lies on this board: the ends of its rows, or its first squares called."""
        if way.count in (None, len(way.squares)):
            return way
        filled = [(row, column) for row, column in way.squares if self.rows[row][column]]
        if way.shape is Shape.CORNERS:
            rows = [list(squares) for _, squares in groupby(filled, key=lambda square: square[0])]
            return replace(way, squares=tuple(row[end] for row in rows for end in (0, -1)))
        marked = [square for square in map(self.find, called) if square and square in filled]
        return replace(way, squares=tuple(dict.fromkeys(marked + filled))[: way.count])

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
