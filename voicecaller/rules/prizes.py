"""What can be won, and in which order."""

from dataclasses import dataclass

from voicecaller.rules.board import Shape, Way

LONGEST_READ_BACK = 10
"""Squares. For more, the caller offers quicker checks, and does not repeat them in its verdict."""


@dataclass(frozen=True)
class Prize:
    name: str
    """As stored and as in events, so it must never change."""
    title: str
    """As in "give Ann the centre line"."""
    summary: str
    """As in "any line of five wins"."""
    ways: tuple[Way, ...]
    points: int | None = 1
    """None scores the sum of its numbers."""
    is_divided: bool = False
    """Whether those who win it together divide its points."""
    expires: bool = False
    """Whether it must include the latest call, unless the house rules allow late claims."""
    most_spares: int = 0
    """With no more tokens than this in the box, asking about those beats a read-back."""
    adds: "Prize | None" = None
    """What it adds to the prize before it, which is all that the winner of that need read."""
    rows: int = 0
    """How many whole rows it is, where one such prize builds on another."""

    @property
    def is_whole_board(self) -> bool:
        return self.ways[0].shape is Shape.WHOLE


@dataclass(frozen=True)
class Stage:
    """Prizes that are on offer together. Winning any ends the stage, and the last ends a round."""

    prizes: tuple[Prize, ...]
    description: str
    """The answer to "what wins?"."""
    is_race: bool = False
    """Only the first to claim is paid, and the next stage may be claimed without waiting for it.
    In any other stage the caller asks "Anyone else?"."""

    @property
    def name(self) -> str:
        return self.prizes[0].name

    @property
    def title(self) -> str:
        return "bingo" if self.is_race else self.prizes[0].title

    @property
    def summary(self) -> str:
        return "the bingo" if self.is_race else self.prizes[0].summary

    @property
    def ways(self) -> tuple[Way, ...]:
        return tuple(way for prize in self.prizes for way in prize.ways)

    def named(self, name: str) -> Prize | None:
        return next((prize for prize in self.prizes if prize.name == name), None)
