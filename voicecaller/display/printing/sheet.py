"""Drawing cards: a heading, then a grid of squares. Lengths are in points."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import BinaryIO

from reportlab.pdfgen.canvas import Canvas

from voicecaller.display.printing.fitting import LEADING, SMALLEST_TYPE, Block, Space, wrap
from voicecaller.display.printing.font import CAP_HEIGHT, font, width
from voicecaller.display.printing.pages import Page
from voicecaller.rules.layout import Layout

_LABEL_TYPE = 48
_TITLE_TYPE = 30
_TITLE_HEIGHT = _TITLE_TYPE * LEADING
_NAME_HEIGHT = 26
_NAME_LINE = 300
_LONG_CARD = 1000
"""On a card this wide, the line for a name fits beside the title."""
_PADDING = 5
_RULE = 2.5
_CUT_LINE = 1
_CUT_DASHES = (6, 4)


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    def below(self, height: float) -> "Box":
        return replace(self, top=self.top - height, height=self.height - height)


@dataclass(frozen=True)
class Heading:
    label: str
    hint: str
    has_name_line: bool = False


class Sheets:
    """The pages of one PDF. Drawing is on the card last begun, whose top left is the origin."""

    def __init__(self, out: BinaryIO, title: str) -> None:
        self._canvas = Canvas(
            out,
            initialFontName=font().fontName,  # type: ignore[arg-type]  # The stubs say a number.
            invariant=True,
            lang="en-GB",
        )
        self._canvas.setTitle(title)
        self._canvas.setCreator("voicecaller")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._title = title
        self._page: Page | None = None
        self._place = 0
        self.pages = 0

    def begin(self, page: Page, heading: Heading, on_new_page: bool = False) -> None:
        """Start a card in the next free place, on a page of this kind."""
        canvas = self._canvas
        if self._page:
            canvas.restoreState()
        self._place += 1
        if on_new_page or page != self._page or self._place == page.cards:
            if self._page:
                canvas.showPage()
            canvas.setPageSize(page.size)
            self._page, self._place, self.pages = page, 0, self.pages + 1
        canvas.saveState()
        canvas.translate(*page.corner(self._place))
        canvas.scale(page.scale, page.scale)
        self._head(page, heading)

    def outline(self, box: Box) -> None:
        self._canvas.setLineWidth(_RULE)
        self._canvas.rect(box.left, box.top - box.height, box.width, box.height)

    def cut_line(self, box: Box) -> None:
        """A dashed outline a little inside the square, so that the piece lies within one."""
        inset = _PADDING / 2
        self._canvas.setLineWidth(_CUT_LINE)
        self._canvas.setDash(*_CUT_DASHES)
        left, bottom = box.left + inset, box.top - box.height + inset
        self._canvas.rect(left, bottom, box.width - 2 * inset, box.height - 2 * inset)

    def write(self, block: Block, box: Box, centred: bool = True) -> None:
        step = block.size * LEADING
        first = box.top - (box.height - block.height + step + block.size * CAP_HEIGHT) / 2
        self._canvas.setFont(font().fontName, block.size)
        for number, line in enumerate(block.lines):
            indent = (box.width - width(line, block.size)) / 2 if centred else 0
            self._canvas.drawString(box.left + indent, first - number * step, line)

    def save(self) -> None:
        self._canvas.restoreState()
        self._canvas.save()

    def _head(self, page: Page, heading: Heading) -> None:
        """The label large on the right; the title, the hint and a line for a name on the left."""
        card_width, room = page.card_size[0], _room(page, heading)
        space = Space(room, _TITLE_HEIGHT)
        title = space.fit(self._title, _TITLE_TYPE) or space.shorten(self._title)
        self.write(title, Box(0, 0, room, _TITLE_HEIGHT), centred=False)
        hint = _hint(page, heading)
        self.write(hint, Box(0, -_TITLE_HEIGHT, room, hint.height), centred=False)
        label, label_width = Block((heading.label,), _LABEL_TYPE), width(heading.label, _LABEL_TYPE)
        self.write(label, Box(card_width - label_width, 0, label_width, label.height))
        if not heading.has_name_line:
            return
        is_beside = card_width > _LONG_CARD
        left, bottom = room if is_beside else 0, _PADDING - _height(page, heading)
        name = Block(("Name",), SMALLEST_TYPE)
        self.write(name, Box(left, bottom + name.height, _NAME_LINE, name.height), centred=False)
        self._canvas.setLineWidth(_CUT_LINE)
        start, base = left + width("Name ", SMALLEST_TYPE), bottom + _PADDING / 2
        self._canvas.line(start, base, left + _NAME_LINE, base)


def body(page: Page, headings: Iterable[Heading]) -> Box:
    """What is left of a card under the tallest of these."""
    heights = (_height(page, heading) for heading in headings)
    return Box(0, 0, *page.card_size).below(max(heights, default=0))


def squares(area: Box, layout: Layout) -> list[Box]:
    """The squares that fill an area, in reading order."""
    across, down = area.width / layout.width, area.height / layout.height
    return [
        Box(area.left + column * across, area.top - row * down, across, down)
        for row, column in layout.whole.squares
    ]


def inside(square: Box) -> Space:
    return Space(square.width - 3 * _PADDING, square.height - 1.2 * _PADDING)


def _room(page: Page, heading: Heading) -> float:
    card_width = page.card_size[0]
    name = _NAME_LINE * (heading.has_name_line and card_width > _LONG_CARD)
    return card_width - width(heading.label, _LABEL_TYPE) - 3 * _PADDING - name


def _hint(page: Page, heading: Heading) -> Block:
    return Block(wrap(heading.hint, SMALLEST_TYPE, _room(page, heading)), SMALLEST_TYPE)


def _height(page: Page, heading: Heading) -> float:
    name = _NAME_HEIGHT * (heading.has_name_line and page.card_size[0] <= _LONG_CARD)
    return _TITLE_HEIGHT + _hint(page, heading).height + name + 1.5 * _PADDING
