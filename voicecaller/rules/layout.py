"""The shape of a game's boards."""

import itertools
import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from voicecaller.rules.board import Board, Shape, Square, Way
from voicecaller.rules.chance import shuffled

_TOO_MANY_TO_MEET = 10**15
"""Arrangements. With more, two of 999 cards match in under one deck in a billion."""


@dataclass(frozen=True)
class Layout:
    height: int
    width: int
    has_free_centre: bool = False
    column_tokens: tuple[tuple[str, ...], ...] = ()
    """What may lie in each column. If empty, any token may lie anywhere."""
    headings: str = ""
    """A letter over each column."""
    noun: str = "board"

    @property
    def per_row(self) -> int:
        """The squares of a row that are not blank."""
        return self.width

    @property
    def has_blanks(self) -> bool:
        return self.per_row < self.width

    @property
    def card_noun(self) -> str:
        """What a printed one is called."""
        return "card" if self.noun == Layout.noun else self.noun

    @property
    def centre(self) -> Square | None:
        return (self.height // 2, self.width // 2) if self.height % 2 and self.width % 2 else None

    def is_free(self, square: Square) -> bool:
        return self.has_free_centre and square == self.centre

    @cached_property
    def rows(self) -> tuple[Way, ...]:
        across = range(self.width)
        return tuple(Way(tuple((r, c) for c in across), Shape.ROW, r) for r in range(self.height))

    @cached_property
    def columns(self) -> tuple[Way, ...]:
        down = range(self.height)
        return tuple(Way(tuple((r, c) for r in down), Shape.COLUMN, c) for c in range(self.width))

    @cached_property
    def diagonals(self) -> tuple[Way, ...]:
        if self.height != self.width:
            return ()
        across = range(self.width)
        return (
            Way(tuple(enumerate(across)), Shape.DIAGONAL, 0),
            Way(tuple(enumerate(reversed(across))), Shape.DIAGONAL, 1),
        )

    @property
    def lines(self) -> tuple[Way, ...]:
        return self.rows + self.columns + self.diagonals

    @property
    def corners(self) -> Way:
        bottom, right = self.height - 1, self.width - 1
        return Way(((0, 0), (0, right), (bottom, 0), (bottom, right)), Shape.CORNERS)

    @cached_property
    def whole(self) -> Way:
        return Way(tuple(square for row in self.rows for square in row.squares), Shape.WHOLE)

    def squares_in(self, way: Way) -> int:
        """The free space counts, and blanks do not."""
        return way.count or len(way.squares) * self.per_row // self.width

    def tokens_in(self, way: Way) -> int:
        return self.squares_in(way) - any(map(self.is_free, way.squares))

    def fits(self, token: str, column: int) -> bool:
        return not self.column_tokens or self._column_of.get(token) == column

    def heading_of(self, way: Way) -> str | None:
        """The letter over a column."""
        return self.headings[way.index] if self.headings and way in self.columns else None

    def read_out(self, board: Board, way: Way) -> Sequence[str | None]:
        """The free space is read, as None, and blanks are passed over."""
        return board.tokens(way) if self.has_blanks else board.squares(way)

    def ways_holding(self, tokens: Sequence[str], ways: Iterable[Way]) -> list[Way]:
        """Those that have room for all these tokens, on some board."""
        roomy = [way for way in ways if len(tokens) <= self.tokens_in(way)]
        if not self.column_tokens:
            return roomy
        wanted = Counter(map(self._column_of.get, tokens))
        return [
            way
            for way in roomy
            if wanted <= Counter(square[1] for square in way.squares if not self.is_free(square))
        ]

    def laid_out(self, rows: Sequence[Sequence[str]]) -> Board:
        """A board from the tokens of each row, as a player reads them out."""
        tokens = (token for row in rows for token in row)
        squares = [None if self.is_free(at) else next(tokens) for at in self.whole.squares]
        return Board.of(squares, self.width)

    def deal(self, names: Sequence[str], *key: object) -> Board:
        """A random board, fixed by the key. Printed cards rely on this never changing."""
        order = shuffled(names, *key)
        if not self.column_tokens:
            return self.laid_out([order])
        columns = [[name for name in order if self.fits(name, c)] for c in range(self.width)]
        squares = [None if self.is_free((r, c)) else columns[c][r] for r, c in self.whole.squares]
        return Board.of(squares, self.width)

    def deal_several(self, names: Sequence[str], count: int, *key: object) -> list[Board]:
        """For one player."""
        return [self.deal(names, *key, *[at] * at) for at in range(count)]

    def card(self, names: Sequence[str], number: int, *key: object) -> Board:
        """A numbered board, unlike every one before it."""
        if math.perm(len(names), self.tokens_in(self.whole)) > _TOO_MANY_TO_MEET:
            return self.deal(names, *key, number)
        run = _run_of_cards(self, tuple(sorted(names)), key)
        while len(run) < number:
            tries = (self.deal(names, *key, len(run) + 1, attempt) for attempt in itertools.count())
            run[next(board for board in tries if board not in run)] = None
        return next(itertools.islice(run, number - 1, None))

    @cached_property
    def _column_of(self) -> dict[str, int]:
        return {token: at for at, tokens in enumerate(self.column_tokens) for token in tokens}


@lru_cache(maxsize=4)
def _run_of_cards(layout: Layout, names: tuple[str, ...], key: object) -> dict[Board, None]:
    """The cards dealt so far from a small deck, in order."""
    return {}
