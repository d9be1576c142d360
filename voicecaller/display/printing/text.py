"""Cards as plain text, a row to a line, for a screen reader or a braille display.

Nothing depends on alignment or on signs that a screen reader passes over: a blank square is a
word, and a ball keeps its column's letter.
"""

import re

from voicecaller.decks.names import printable
from voicecaller.display.printing.order import FREE, Order, row_name
from voicecaller.rules.cards import card

_BLANK = "blank"
_OPENING = re.compile(rb"\w+ \d+, .+\nRow one: |Labels, set 1, |Checklist, ")


def text_set(order: Order) -> str:
    title = printable(order.title)
    parts = [_card(order, number, title) for number in order.cards]
    names = [token.name for token in order.sorted_tokens]
    parts += [[f"Labels, set {at + 1}, {title}", *names] for at in range(order.token_sets)]
    if order.checklist:
        parts.append([f"Checklist, {title}", *order.checklist_entries])
    return "\n".join("".join(" ".join(line.split()) + "\n" for line in part) for part in parts)


def is_text_set(content: bytes) -> bool:
    """Whether a file starts as `text_set` starts one."""
    return bool(_OPENING.match(content))


def _card(order: Order, number: int, title: str) -> list[str]:
    empty = _BLANK if order.variant.layout.has_blanks else FREE
    rows = [
        f"{row_name(at)}: {', '.join(_set_apart(name) if name else empty for name in row)}"
        for at, row in enumerate(card(order.variant, order.deck, number).rows)
    ]
    return [f"{order.card_name(number)}, {title}", *rows, order.how_to_claim(number)]


def _set_apart(name: str) -> str:
    """A name with a comma of its own would read as two squares."""
    return f"“{name}”" if "," in name else name
