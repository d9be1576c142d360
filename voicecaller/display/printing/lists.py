"""The pages that follow the cards, always in large print. Lengths are in points."""

import math
from collections.abc import Sequence

from voicecaller.display.printing.fitting import LEADING, SMALLEST_TYPE, Block, wrap
from voicecaller.display.printing.font import printable
from voicecaller.display.printing.order import Order
from voicecaller.display.printing.pages import Page
from voicecaller.display.printing.sheet import Box, Heading, Sheets, body

_GAP = 10
_TICK_BOX = 16
_NUMBER_TYPE = 24
_NUMBER_COLUMNS = 5


def long_names(sheets: Sheets, page: Page, entries: Sequence[str]) -> None:
    _list(sheets, page, Heading("Long names", "Match the letter in brackets."), entries)


def checklist(sheets: Sheets, page: Page, order: Order) -> None:
    """Every token, with a box to tick."""
    heading = Heading("Checklist", "Caller: tick each as it is called.")
    if not order.variant.has_numbers:
        entries = list(map(printable, order.checklist_entries))
        _list(sheets, page, heading, entries, columns=2, has_boxes=True)
        return
    sheets.begin(page, heading, on_new_page=True)
    area, down = body(page, [heading]), math.ceil(len(order.deck.names) / _NUMBER_COLUMNS)
    width, height = area.width / _NUMBER_COLUMNS, area.height / down
    for at, name in enumerate(order.deck.names):
        box = Box(at // down * width, area.top - at % down * height, width, height)
        _entry(sheets, Block((name,), _NUMBER_TYPE), box, has_box=True)


def _list(
    sheets: Sheets,
    page: Page,
    heading: Heading,
    entries: Sequence[str],
    columns: int = 1,
    has_boxes: bool = False,
) -> None:
    area = body(page, [heading]).below(_GAP)
    width = area.width / columns
    column, used = -1, math.inf
    for entry in entries:
        room = width - has_boxes * (_TICK_BOX + 2 * _GAP)
        block = Block(wrap(entry, SMALLEST_TYPE, room), SMALLEST_TYPE)
        if used + block.height > area.height:
            column, used = (column + 1) % columns, 0
            if not column:
                sheets.begin(page, heading, on_new_page=True)
        _entry(sheets, block, Box(column * width, area.top - used, width, block.height), has_boxes)
        used += block.height + _GAP


def _entry(sheets: Sheets, block: Block, box: Box, has_box: bool) -> None:
    if has_box:
        above = (box.height - block.height + block.size * LEADING - _TICK_BOX) / 2
        sheets.outline(Box(box.left, box.top - above, _TICK_BOX, _TICK_BOX))
    indent = has_box * (_TICK_BOX + _GAP)
    sheets.write(block, Box(box.left + indent, box.top, box.width, box.height), centred=False)
