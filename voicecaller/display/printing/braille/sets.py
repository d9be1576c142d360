"""A set in braille, as a BRF file: its cards, then labels for tokens, then the checklist."""

from collections.abc import Iterator
from dataclasses import dataclass

from voicecaller.display.printing.braille.cards import BrailleCards
from voicecaller.display.printing.braille.liblouis import translate
from voicecaller.display.printing.braille.lines import (
    HEIGHT,
    WIDTH,
    Lines,
    joined,
    paged,
    side_by_side,
    spaced,
    wrap,
)
from voicecaller.display.printing.order import Order

NARROWEST_LABEL = 10
_LABEL_GAP = 3
"""Cells between labels, for the scissors."""


@dataclass(frozen=True)
class Embossed:
    brf: bytes
    pages: int
    split_cards: int
    """How many were too long for one page."""


def braille_set(order: Order) -> Embossed:
    cards = list(map(BrailleCards(order).pages, order.cards))
    pages = [_page_of(group) for group in _sharing_pages(cards, order.per_page)]
    for at in range(order.token_sets):
        pages += _labels(order, f"Labels, set {at + 1}")
    if order.checklist:
        entries = (wrap(translate(entry)) for entry in order.checklist_entries)
        pages += paged(*_headings(order, "Checklist"), entries)
    text = "".join("".join(f"{line}\r\n" for line in page) + "\f" for page in pages)
    return Embossed(text.encode("ascii"), len(pages), sum(len(card) > 1 for card in cards))


def _sharing_pages(cards: list[list[Lines]], most: int) -> Iterator[list[Lines]]:
    """What goes on each page. A card that takes several has them to itself."""
    group: list[Lines] = []
    for pages in cards:
        if group and (len(group) == most or len(joined([*group, *pages])) > HEIGHT):
            yield group
            group = []
        if len(pages) == 1:
            group += pages
        else:
            yield from ([page] for page in pages)
    if group:
        yield group


def _page_of(cards: list[Lines]) -> Lines:
    apart = spaced(cards)
    return apart if len(apart) <= HEIGHT else joined(cards)


def _labels(order: Order, name: str) -> list[Lines]:
    """In alphabetical order, with a clear line and clear columns to cut along."""
    pitch = order.label_width + _LABEL_GAP
    across = (WIDTH + _LABEL_GAP) // pitch
    labels = [wrap(translate(t.name), order.label_width, rest="") for t in order.sorted_tokens]
    rows = (side_by_side(labels[at : at + across], pitch) for at in range(0, len(labels), across))
    return paged(*_headings(order, name), rows, gap=1)


def _headings(order: Order, name: str) -> tuple[Lines, Lines]:
    return wrap(translate(f"{name}, {order.title}")), wrap(translate(f"{name}, continued"))
