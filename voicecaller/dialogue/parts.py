"""Things that a command can name, beyond plain players and numbers."""

from dataclasses import dataclass

from voicecaller.rules.board import Shape, Way
from voicecaller.rules.layout import Layout
from voicecaller.rules.prizes import Prize, Stage

_LINES = (Shape.ROW, Shape.COLUMN, Shape.DIAGONAL)


@dataclass(frozen=True)
class Mention:
    """One token in an utterance."""

    token: str
    sure: bool = True
    """If not, the caller asks before it counts the token."""
    rivals: tuple[str, ...] = ()
    """Other tokens that it may have been, likeliest first."""
    is_among_rivals: bool = False
    """It was almost surely this token or one of its rivals."""


@dataclass(frozen=True)
class Place:
    """As much as a player said of where on a board. A bare "line" says nothing."""

    shape: Shape | None = None
    index: int | None = None
    """Counted from 0, or back from -1 for the bottom row and the last column."""
    centre: bool | None = None

    def describes(self, way: Way, layout: Layout) -> bool:
        if way.shape not in ((self.shape,) if self.shape else _LINES):
            return False
        count = layout.height if way.shape is Shape.ROW else layout.width
        is_central = layout.centre in way.squares
        return self.index in (None, way.index, way.index - count) and self.centre in (
            None,
            is_central,
        )

    def prize_in(self, stage: Stage, layout: Layout) -> Prize | None:
        """The one prize that it can mean."""
        meant = [p for p in stage.prizes if any(self.describes(way, layout) for way in p.ways)]
        return meant[0] if len(meant) == 1 else None
