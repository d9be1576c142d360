"""How cards are laid on the paper. Lengths are in points."""

from dataclasses import dataclass

from reportlab.lib.pagesizes import A4, LETTER, landscape

from voicecaller.rules.variant import Variant

PAPERS = {"a4": A4, "letter": LETTER}
_MARGIN = 30
"""Just over 10 mm, which home printers can reach."""
_GUTTER = 14
"""Room for the scissors."""
_SCALES = {1: 1, 2: 0.7, 4: 0.55, 6: 0.45}
"""For so many to a page. A card is laid out in large print, and then reduced by this."""
PER_PAGE = tuple(_SCALES)


@dataclass(frozen=True)
class Page:
    size: tuple[float, float]
    across: int = 1
    down: int = 1

    @property
    def cards(self) -> int:
        return self.across * self.down

    @property
    def scale(self) -> float:
        return _SCALES[self.cards]

    @property
    def card_size(self) -> tuple[float, float]:
        """Before it is reduced."""
        width, height = self._step
        return (width - _GUTTER) / self.scale, (height - _GUTTER) / self.scale

    def corner(self, place: int) -> tuple[float, float]:
        """The top left of a card, with places counted in reading order."""
        (row, column), (width, height) = divmod(place, self.across), self._step
        return _MARGIN + column * width, self.size[1] - _MARGIN - row * height

    @property
    def _step(self) -> tuple[float, float]:
        width, height = (side - 2 * _MARGIN + _GUTTER for side in self.size)
        return width / self.across, height / self.down


def page_for(variant: Variant, paper: str, per_page: int) -> Page:
    """Names want wide squares, and tickets lie one above another, as in a strip."""
    upright = PAPERS[paper]
    sideways = landscape(upright)
    if variant.layout.width > variant.layout.height:
        return Page(sideways) if per_page == 1 else Page(upright, 1, per_page)
    if variant.has_numbers:
        pages = (Page(upright), Page(sideways, 2, 1), Page(upright, 2, 2), Page(upright, 2, 3))
    else:
        pages = (Page(sideways), Page(upright, 1, 2), Page(sideways, 2, 2), Page(upright, 2, 3))
    return pages[PER_PAGE.index(per_page)]
