"""What the table has asked the caller to remember from one game to the next."""

from dataclasses import dataclass, field
from typing import TypedDict

from voicecaller.rules.house import HouseRules
from voicecaller.rules.players import ChosenColours

GAP_SECONDS = (2, 60)
SPEED_PERCENT = (60, 160)
VOLUME_LEVELS = (1, 10)


@dataclass(frozen=True)
class Settings:
    rules: HouseRules = field(default_factory=HouseRules)
    gap: float = 6
    """Seconds from the end of one call to the next."""
    timed: bool = True
    """Whether spoken calls come by themselves. Typed play always starts manual."""
    speed: int = 100
    volume: int = 8
    taglines: bool = True
    twice: bool = False
    brief: bool = False
    nudge: bool = False
    british: bool = False
    deck: str | None = None
    """The name of the default deck; None is the built-in one."""
    warned_of_stand_ins: bool = False
    learning: tuple[str, ...] | None = None
    """The tokens read out so far, while a box is being learned."""
    household: tuple[str, ...] = ()
    """Who played last."""
    household_colours: ChosenColours = ()


class SettingsChanges(TypedDict, total=False):
    rules: HouseRules
    gap: float
    timed: bool
    speed: int
    volume: int
    taglines: bool
    twice: bool
    brief: bool
    nudge: bool
    british: bool
    deck: str | None
    warned_of_stand_ins: bool
    learning: tuple[str, ...] | None
    household: tuple[str, ...]
    household_colours: ChosenColours
