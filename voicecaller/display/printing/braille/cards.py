"""One card in braille: a grid if the squares fit across a page, or else a list of rows.

Each square is translated alone. Together, "12 25" would become one number with a space in it, and
a run of capitals would share one indicator.
"""

from collections.abc import Iterator

from voicecaller.display.printing.braille.liblouis import translate
from voicecaller.display.printing.braille.lines import (
    HEIGHT,
    INDENT,
    WIDTH,
    Lines,
    joined,
    paged,
    run_on,
    side_by_side,
    spaced,
    wrap,
)
from voicecaller.display.printing.order import FREE, Order, row_name
from voicecaller.rules.cards import card

_BLANK = "--"
_GAP = 2
"""Cells between columns. One will do where no square has a space of its own."""


class BrailleCards:
    def __init__(self, order: Order) -> None:
        self._order = order
        self._layout = layout = order.variant.layout
        self._title = order.title
        self._squares: dict[str | None, str] = {
            name: translate(order.variant.short_name(name)) for name in order.deck.names
        }
        if layout.has_blanks or layout.has_free_centre:
            self._squares[None] = translate(_BLANK if layout.has_blanks else FREE)
        self._pitch = self._column_pitch()

    def pages(self, number: int) -> list[Lines]:
        """In the roomiest form that fits its share of a page, or else in the tightest."""
        order, name = self._order, self._order.card_name(number)
        board = card(order.variant, order.deck, number)
        rows = [[self._squares[square] for square in row] for row in board.rows]
        heading = wrap(translate(f"{name}, {self._title}"))
        hint = wrap(translate(order.how_to_claim(number)))
        forms = list(self._forms(heading, rows, hint))
        share = (HEIGHT + 1) // order.per_page - 1
        lines = next((form for form in forms if len(form) <= share), min(forms, key=len))
        if len(lines) <= HEIGHT:
            return [lines]
        return paged(heading, wrap(translate(f"{name}, continued")), _listed(rows))

    def _forms(self, heading: Lines, rows: list[list[str]], hint: Lines) -> Iterator[Lines]:
        if self._pitch:
            letters = [translate(letter) for letter in self._layout.headings]
            grid = [letters, *rows] if letters else rows
            body = [side_by_side([[square] for square in row], self._pitch) for row in grid]
        else:
            yield spaced([heading, joined(_listed(rows)), hint])
            body = [run_on(_numbered(at, row)) for at, row in enumerate(rows)]
        yield spaced([heading, *body, hint])
        yield spaced([heading, joined(body), hint])
        yield joined([heading, *body])

    def _column_pitch(self) -> int | None:
        """By the whole deck, so that all its cards are grids or none is."""
        longest = max(map(len, self._squares.values()))
        gaps = (_GAP,) if any(" " in square for square in self._squares.values()) else (_GAP, 1)
        fitting = (gap for gap in gaps if self._layout.width * (longest + gap) - gap <= WIDTH)
        return next((longest + gap for gap in fitting), None)


def _numbered(index: int, row: list[str]) -> list[str]:
    """The row's name, then each square after its column's number."""
    squares = (f"{translate(f'{at + 1}:')} {square}" for at, square in enumerate(row))
    return [translate(row_name(index)), *squares]


def _listed(rows: list[list[str]]) -> list[Lines]:
    """A square to a line, under its row's name."""
    return [
        [name, *joined(wrap(square, first=INDENT, rest=INDENT * 2) for square in squares)]
        for name, *squares in (_numbered(at, row) for at, row in enumerate(rows))
    ]
