"""A printed set: which pages it has, and what goes on them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, product
from string import ascii_uppercase
from typing import BinaryIO

from voicecaller.display.printing import lists
from voicecaller.display.printing.fitting import LEADING, Block
from voicecaller.display.printing.font import printable, width
from voicecaller.display.printing.order import FREE, Order
from voicecaller.display.printing.pages import PAPERS, Page, page_for
from voicecaller.display.printing.sheet import Box, Heading, Sheets, body, inside, squares
from voicecaller.rules.cards import card
from voicecaller.rules.layout import Layout
from voicecaller.rules.tickets import STRIP

_NAME_TYPE = 28
"""On a board five wide. Fewer squares take larger type."""
_NUMBER_TYPE = 72
_MOST_DIGITS = 3
_LETTERS_TYPE = 56
_LETTERS_HEIGHT = 76
_TALLEST_SQUARE = 1.5
"""As a multiple of its width."""
_BOARD = Heading("Board", "Lay one of your tokens on each square.")
_TOKENS = Heading("Tokens", "Cut along the dashes. Each player needs a set.")


@dataclass(frozen=True)
class Printed:
    pages: int
    type_sizes: tuple[int, int]
    """The smallest and the largest in the squares, in points."""
    shortened: int
    """How many names were too long for a square, and are given in full at the end."""


def print_set(order: Order, out: BinaryIO) -> Printed:
    variant, layout = order.variant, order.variant.layout
    sheets = Sheets(out, printable(order.title))
    page = page_for(variant, order.paper, order.per_page)
    headings = _card_headings(order)
    area = body(page, [*headings.values(), *[_BOARD, _TOKENS] * (not variant.has_numbers)])
    letters, grid = _grid(area, layout)
    are_short = all(len(variant.short_name(name)) <= _MOST_DIGITS for name in order.deck.names)
    labels, in_full = (_numbers if are_short else _names)(order, grid[0])
    free = inside(grid[0]).fit(FREE, _NAME_TYPE)

    for number, heading in headings.items():
        starts_a_strip = layout.has_blanks and order.per_page == STRIP and number % STRIP == 1
        sheets.begin(page, heading, on_new_page=starts_a_strip)
        for letter, box in letters:
            sheets.write(letter, box)
        for token, square in zip(card(variant, order.deck, number).squares(), grid, strict=True):
            sheets.outline(square)
            if label := labels[token] if token else not layout.has_blanks and free:
                sheets.write(label, square)
    for _ in range(order.blank_boards):
        sheets.begin(page, _BOARD)
        for square in grid:
            sheets.outline(square)
    for _, first in product(range(order.token_sets), range(0, len(labels), len(grid))):
        sheets.begin(page, _TOKENS)
        for label, square in zip(list(labels.values())[first:], grid, strict=False):
            sheets.cut_line(square)
            sheets.write(label, square)
    if sheets.pages:
        lists.long_names(sheets, Page(page.size), in_full)
    else:
        in_full = []
    if order.checklist:
        lists.checklist(sheets, Page(PAPERS[order.paper]), order)
    sheets.save()
    sizes = [round(label.size * page.scale) for label in labels.values()]
    return Printed(sheets.pages, (min(sizes), max(sizes)), len(in_full))


def _card_headings(order: Order) -> dict[int, Heading]:
    return {
        number: Heading(order.card_name(number), order.how_to_claim(number), has_name_line=True)
        for number in order.cards
    }


def _grid(area: Box, layout: Layout) -> tuple[list[tuple[Block, Box]], list[Box]]:
    """The letters over the columns, and the squares."""
    across = area.width / layout.width
    letters = [
        (Block((letter,), _LETTERS_TYPE), Box(at * across, area.top, across, _LETTERS_HEIGHT))
        for at, letter in enumerate(layout.headings)
    ]
    area = area.below(_LETTERS_HEIGHT if letters else 0)
    height = min(area.height, _TALLEST_SQUARE * across * layout.height)
    return letters, squares(replace(area, height=height), layout)


def _numbers(order: Order, square: Box) -> tuple[dict[str, Block], list[str]]:
    texts = {name: printable(order.variant.short_name(name)) for name in order.deck.names}
    space, widest = inside(square), max(width(text, 1) for text in texts.values())
    size = int(min(_NUMBER_TYPE, space.width / widest, space.height / LEADING))
    return {name: Block((text,), size) for name, text in texts.items()}, []


def _names(order: Order, square: Box) -> tuple[dict[str, Block], list[str]]:
    """What each name's square shows and, for those cut short, the marked name in full."""
    space, marks = inside(square), _marks()
    labels, in_full = {}, []
    for name in sorted(order.deck.names, key=str.casefold):
        text = printable(name)
        label = space.fit(text, _NAME_TYPE * 5 // order.variant.layout.width)
        if label is None:
            mark = next(marks)
            label = space.shorten(text, mark)
            in_full.append(f"{mark} {text}")
        labels[name] = label
    return labels, in_full


def _marks() -> Iterator[str]:
    """(A) to (Z), then (AA) and so on. They tell apart long names that start alike."""
    for length in count(1):
        yield from (f"({''.join(mark)})" for mark in product(ascii_uppercase, repeat=length))
