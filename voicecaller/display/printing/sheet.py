"""Drawing on a page: a heading, then a grid of squares. Lengths are in points."""

from dataclasses import dataclass
from typing import BinaryIO

from reportlab.pdfgen.canvas import Canvas

from voicecaller.display.printing.fitting import LEADING, SMALLEST_TYPE, Block, Space, wrap
from voicecaller.display.printing.font import CAP_HEIGHT, font, width
from voicecaller.rules.layout import Layout

_MARGIN = 30
"""Just over 10 mm, which home printers can reach."""
_HEADING_HEIGHT = 66
_LABEL_TYPE = 48
_TITLE_TYPE = 30
_LETTERS_TYPE = 56
_LETTERS_HEIGHT = 76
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


class Sheets:
    """The pages of one PDF, all the same size."""

    def __init__(self, out: BinaryIO, paper: tuple[float, float], title: str) -> None:
        self._canvas = Canvas(
            out,
            pagesize=paper,
            initialFontName=font().fontName,  # type: ignore[arg-type]  # The stubs say a number.
            invariant=True,
            lang="en-GB",
        )
        self._canvas.setTitle(title)
        self._canvas.setCreator("voicecaller")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._title = title
        self._page = Box(_MARGIN, paper[1] - _MARGIN, *(side - 2 * _MARGIN for side in paper))
        self.pages = 0

    @property
    def body(self) -> Box:
        """What is left under the heading."""
        return _below(self._page, _HEADING_HEIGHT)

    def begin(self, label: str, hint: str) -> None:
        """Start a page: its label large on the right, the title and a hint on the left."""
        if self.pages:
            self._canvas.showPage()
        self.pages += 1
        page, label_width = self._page, width(label, _LABEL_TYPE)
        room = page.width - label_width - 3 * _PADDING
        title_space = Space(room, _TITLE_TYPE * LEADING)
        title = title_space.fit(self._title, _TITLE_TYPE) or title_space.shorten(self._title)
        self.write(title, Box(page.left, page.top, room, title_space.height), centred=False)
        hint_block = Block(wrap(hint, SMALLEST_TYPE, room), SMALLEST_TYPE)
        hint_box = Box(page.left, page.top - title_space.height, room, hint_block.height)
        self.write(hint_block, hint_box, centred=False)
        label_block = Block((label,), _LABEL_TYPE)
        label_box = Box(
            page.left + page.width - label_width, page.top, label_width, label_block.height
        )
        self.write(label_block, label_box)

    def column_letters(self, layout: Layout) -> Box:
        """Head the columns, and return what is left for the squares."""
        # On an upright page the hint may take a second line.
        body = _below(self.body, SMALLEST_TYPE)
        for letter, square in zip(layout.headings, squares(body, layout), strict=False):
            box = Box(square.left, body.top, square.width, _LETTERS_HEIGHT)
            self.write(Block((letter,), _LETTERS_TYPE), box)
        return _below(body, _LETTERS_HEIGHT)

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
        self._canvas.save()


def squares(area: Box, layout: Layout) -> list[Box]:
    """The squares that fill an area, in reading order."""
    across, down = area.width / layout.width, area.height / layout.height
    return [
        Box(area.left + column * across, area.top - row * down, across, down)
        for row, column in layout.whole.squares
    ]


def inside(square: Box) -> Space:
    return Space(square.width - 3 * _PADDING, square.height - 2 * _PADDING)


def _below(box: Box, height: float) -> Box:
    return Box(box.left, box.top - height, box.width, box.height - height)
