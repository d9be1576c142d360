"""A five by five board, and the combinations on it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Self

SIDE = 5
CENTRE = 2
SQUARES = SIDE * SIDE

Square = tuple[int, int]
"""Row and column, each counted from 0."""


class Combination(StrEnum):
    LINE = auto()
    CENTRE_LINE = auto()
    CORNERS = auto()
    FULL_HOUSE = auto()

    @property
    def size(self) -> int:
        return {Combination.CORNERS: 4, Combination.FULL_HOUSE: SQUARES}.get(self, SIDE)


class Shape(StrEnum):
    ROW = auto()
    COLUMN = auto()
    DIAGONAL = auto()
    CORNERS = auto()
    WHOLE = auto()


@dataclass(frozen=True)
class Pattern:
    """Squares that can win together."""

    shape: Shape
    index: int
    squares: tuple[Square, ...]

    @property
    def combination(self) -> Combination:
        if self.shape is Shape.WHOLE:
            return Combination.FULL_HOUSE
        if self.shape is Shape.CORNERS:
            return Combination.CORNERS
        return Combination.CENTRE_LINE if (CENTRE, CENTRE) in self.squares else Combination.LINE


_ACROSS = range(SIDE)
_LAST = SIDE - 1
ROWS = tuple(Pattern(Shape.ROW, r, tuple((r, c) for c in _ACROSS)) for r in _ACROSS)
COLUMNS = tuple(Pattern(Shape.COLUMN, c, tuple((r, c) for r in _ACROSS)) for c in _ACROSS)
DIAGONALS = (
    Pattern(Shape.DIAGONAL, 0, tuple((i, i) for i in _ACROSS)),
    Pattern(Shape.DIAGONAL, 1, tuple((i, _LAST - i) for i in _ACROSS)),
)
LINES = ROWS + COLUMNS + DIAGONALS
CORNERS = Pattern(Shape.CORNERS, 0, ((0, 0), (0, _LAST), (_LAST, 0), (_LAST, _LAST)))
WHOLE = Pattern(Shape.WHOLE, 0, tuple(square for row in ROWS for square in row.squares))


@dataclass(frozen=True)
class Board:
    rows: tuple[tuple[str | None, ...], ...]
    """None is the free space."""

    @classmethod
    def of(cls, squares: Sequence[str | None]) -> Self:
        """A board from its 25 squares in reading order."""
        return cls(tuple(tuple(squares[at : at + SIDE]) for at in range(0, SQUARES, SIDE)))

    def squares(self, pattern: Pattern) -> tuple[str | None, ...]:
        return tuple(self.rows[row][column] for row, column in pattern.squares)

    def tokens(self, pattern: Pattern = WHOLE) -> tuple[str, ...]:
        return tuple(token for token in self.squares(pattern) if token is not None)

    def needs(self, pattern: Pattern, called: Collection[str]) -> tuple[str, ...]:
        return tuple(token for token in self.tokens(pattern) if token not in called)

    def find(self, token: str) -> Square | None:
        return next(((r, c) for r, c in WHOLE.squares if self.rows[r][c] == token), None)
