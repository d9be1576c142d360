"""The help that one player has asked for. It goes by their name, from game to game."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Hits(StrEnum):
    """How much the caller says when a call is on a board that it marks."""

    PLACE = auto()
    YES = auto()
    SOUND = auto()
    NEAR = auto()
    """Nothing, until a win is one call away."""


@dataclass(frozen=True)
class Assistance:
    player: str
    looked_after: bool = False
    """They cannot watch a board, so the caller always has one for them."""
    nudge: bool | None = None
    """None leaves it to the table's setting."""
    hits: Hits | None = None
    """None leaves it to how many boards they have."""
