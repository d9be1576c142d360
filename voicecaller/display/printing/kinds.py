"""The kinds of file that cards are written to."""

import io
from collections.abc import Callable
from dataclasses import dataclass

from voicecaller.display.printing.braille.lines import HEIGHT, WIDTH
from voicecaller.display.printing.braille.sets import braille_set
from voicecaller.display.printing.order import Order
from voicecaller.display.printing.sets import print_set
from voicecaller.display.printing.text import text_set


def _pdf(order: Order) -> tuple[bytes, str]:
    printed = print_set(order, pdf := io.BytesIO())
    lines = [f"{_pages(printed.pages)}. Print at actual size."]
    per_page = order.per_page
    if per_page > 1 and (order.cards or order.blank_boards or order.token_sets):
        sizes = " to ".join(map(str, dict.fromkeys(printed.type_sizes)))
        lines.append(f"At {per_page} to a page the type is smaller: {sizes} pt in the squares.")
    if printed.shortened:
        lines.append(f"Names too long for a square ({printed.shortened}) are in full at the end.")
    return pdf.getvalue(), "\n".join(lines)


def _text(order: Order) -> tuple[bytes, str]:
    return text_set(order).encode(), "plain text, in UTF-8."


def _braille(order: Order) -> tuple[bytes, str]:
    embossed = braille_set(order)
    lines = [
        f"{_pages(embossed.pages)} of uncontracted UEB. "
        f"Emboss it as it is, single-sided, at {WIDTH} cells by {HEIGHT} lines."
    ]
    if embossed.split_cards:
        lines.append(f"Cards too long for a page ({embossed.split_cards}) go on to the next.")
    return embossed.brf, "\n".join(lines)


def _pages(count: int) -> str:
    return "1 page" if count == 1 else f"{count} pages"


@dataclass(frozen=True)
class Kind:
    make: Callable[[Order], tuple[bytes, str]]
    """The file's content, and what to tell the user about it."""
    options: tuple[str, ...] = ()
    """Those that it takes and some other kind does not."""


KINDS = {
    ".pdf": Kind(_pdf, ("per_page", "paper", "blank_boards")),
    ".txt": Kind(_text),
    ".brf": Kind(_braille, ("per_page", "label_width")),
}
