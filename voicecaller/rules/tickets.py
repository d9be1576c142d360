"""90-ball tickets, which come in strips that hold every number once."""

import functools
import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from voicecaller.rules.board import Board, Shape, Way
from voicecaller.rules.chance import shuffled
from voicecaller.rules.layout import Layout

STRIP = 6
_PER_ROW = 5


@dataclass(frozen=True)
class Tickets(Layout):
    """Each row has five numbers and each column at least one, rising downwards."""

    @property
    def per_row(self) -> int:
        return _PER_ROW

    def ways_holding(self, tokens: Sequence[str], ways: Iterable[Way]) -> list[Way]:
        # A row's five numbers start no later than the middle column, and end no sooner.
        columns, middle = [self._column_of.get(token, 0) for token in tokens], self.width // 2
        is_lopsided = max(sum(c < middle for c in columns), sum(c > middle for c in columns)) > 2
        roomy = super().ways_holding(tokens, ways)
        return [way for way in roomy if not (is_lopsided and way.shape is Shape.CORNERS)]

    def laid_out(self, rows: Sequence[Sequence[str]]) -> Board:
        by_column = ({self._column_of[token]: token for token in row} for row in rows)
        return Board(tuple(tuple(map(row.get, range(self.width))) for row in by_column))

    def deal(self, names: Sequence[str], *key: object) -> Board:
        return _strip(self, key)[0]

    def deal_several(self, names: Sequence[str], count: int, *key: object) -> list[Board]:
        return list(_strip(self, key)[:count])

    def card(self, names: Sequence[str], number: int, *key: object) -> Board:
        strip, ticket = divmod(number - 1, STRIP)
        return _strip(self, (*key, strip))[ticket]


@functools.lru_cache(maxsize=8)
def _strip(layout: Tickets, key: tuple[object, ...]) -> tuple[Board, ...]:
    """Printed tickets rely on this never changing."""
    attempts = (_column_sizes(layout, (*key, attempt)) for attempt in itertools.count())
    sizes = next(filter(None, attempts))
    piles = [iter(shuffled(column, *key)) for column in layout.column_tokens]
    tickets = []
    for at, counts in enumerate(sizes):
        taken = (itertools.islice(pile, count) for pile, count in zip(piles, counts, strict=True))
        tickets.append(_ticket(layout, [sorted(column, key=int) for column in taken], (*key, at)))
    return tuple(tickets)


def _column_sizes(layout: Tickets, key: tuple[object, ...]) -> list[list[int]] | None:
    """How many numbers each ticket has in each column. None if the last ones found no room."""
    sizes = [[1] * layout.width for _ in range(STRIP)]
    for column, tokens in enumerate(layout.column_tokens):
        for token in tokens[STRIP:]:
            roomy = [
                at
                for at, counts in enumerate(sizes)
                if counts[column] < layout.height and sum(counts) < layout.height * _PER_ROW
            ]
            if not roomy:
                return None
            sizes[_in_any_order(roomy, *key, token)[0]][column] += 1
    return sizes


def _ticket(layout: Tickets, columns: list[list[str]], key: tuple[object, ...]) -> Board:
    """Each column goes to the emptiest rows, so all of them end equally full."""
    rows: list[dict[int, str]] = [{} for _ in range(layout.height)]
    for column in _in_any_order(range(layout.width), *key):
        order = _in_any_order(range(layout.height), *key, column)
        emptiest = sorted(order, key=lambda row: len(rows[row]))[: len(columns[column])]
        for row, token in zip(sorted(emptiest), columns[column], strict=True):
            rows[row][column] = token
    return Board(tuple(tuple(map(row.get, range(layout.width))) for row in rows))


def _in_any_order(numbers: Sequence[int], *key: object) -> list[int]:
    return [int(number) for number in shuffled(map(str, numbers), *key)]
