"""A printed set: which pages it has, and what goes on them."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, product
from string import ascii_uppercase
from typing import BinaryIO

from reportlab.lib.pagesizes import A4, LETTER, landscape
from unicode_rbnf import RbnfEngine

from voicecaller.display.printing.fitting import SMALLEST_TYPE, Block, wrap
from voicecaller.display.printing.font import printable
from voicecaller.display.printing.sheet import Box, Sheets, inside, squares
from voicecaller.rules.cards import card
from voicecaller.rules.deck import Deck
from voicecaller.rules.variant import Variant

PAPERS = {"a4": A4, "letter": LETTER}

_NAME_TYPE = 28
_NUMBER_TYPE = 72
_ENTRY_GAP = 10


@dataclass(frozen=True)
class Order:
    variant: Variant
    deck: Deck
    cards: range
    paper: str = "a4"
    blank_boards: int = 0
    token_sets: int = 0


@dataclass(frozen=True)
class Printed:
    pages: int
    shortened: int = 0
    """How many names were too long for a square, and are given in full at the end."""


def print_set(order: Order, out: BinaryIO) -> Printed:
    return (_print_numbers if order.variant.has_numbers else _print_names)(order, out)


def _print_numbers(order: Order, out: BinaryIO) -> Printed:
    sheets = Sheets(out, PAPERS[order.paper], order.variant.title)
    layout = order.variant.layout
    for tokens in _card_pages(sheets, order):
        grid = squares(sheets.column_letters(layout), layout)
        for token, square in zip(tokens, grid, strict=True):
            sheets.outline(square)
            number = token and Block((order.variant.short_name(token),), _NUMBER_TYPE)
            sheets.write(number or Block(("FREE",), _NAME_TYPE), square)
    sheets.save()
    return Printed(sheets.pages)


def _print_names(order: Order, out: BinaryIO) -> Printed:
    title = f"{order.variant.title}: {printable(order.deck.name)}"
    # Sideways, a square is wide enough for most names on one line.
    sheets = Sheets(out, landscape(PAPERS[order.paper]), title)
    grid = squares(sheets.body, order.variant.layout)
    labels, in_full = _labels(order.deck, grid[0])

    for tokens in _card_pages(sheets, order):
        for token, square in zip(filter(None, tokens), grid, strict=True):
            sheets.outline(square)
            sheets.write(labels[token], square)
    for _ in range(order.blank_boards):
        sheets.begin("Board", "Lay one of your tokens on each square.")
        for square in grid:
            sheets.outline(square)
    for _, first in product(range(order.token_sets), range(0, len(labels), len(grid))):
        sheets.begin("Tokens", "Cut along the dashes. Each player needs a set.")
        for label, square in zip(list(labels.values())[first:], grid, strict=False):
            sheets.cut_line(square)
            sheets.write(label, square)
    _list_long_names(sheets, in_full)
    sheets.save()
    return Printed(sheets.pages, len(in_full))


def _card_pages(sheets: Sheets, order: Order) -> Iterator[tuple[str | None, ...]]:
    """Start each card's page, and yield its squares."""
    english = RbnfEngine.for_language("en")
    for number in order.cards:
        words = english.format_number(number).text.replace("hundred ", "hundred and ")
        sheets.begin(f"Card {number}", f"Say “bingo, card {words}”")
        yield card(order.variant, order.deck, number).squares()


def _labels(deck: Deck, square: Box) -> tuple[dict[str, Block], list[str]]:
    """What each name's square shows and, for those cut short, the marked name in full."""
    space, marks = inside(square), _marks()
    labels, in_full = {}, []
    for name in sorted(deck.names, key=str.casefold):
        text = printable(name)
        label = space.fit(text, _NAME_TYPE)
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


def _list_long_names(sheets: Sheets, entries: list[str]) -> None:
    body = sheets.body
    used = body.height
    for entry in entries:
        block = Block(wrap(entry, SMALLEST_TYPE, body.width), SMALLEST_TYPE)
        if used + block.height > body.height:
            sheets.begin("Long names", "Match the letter in brackets.")
            used = _ENTRY_GAP
        box = Box(body.left, body.top - used, body.width, block.height)
        sheets.write(block, box, centred=False)
        used += block.height + _ENTRY_GAP
