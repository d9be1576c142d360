"""What the table has asked the caller to remember from one game to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, reduce
from typing import Self, TypedDict

from voicecaller.rules.assistance import Assistance
from voicecaller.rules.deck import Recording
from voicecaller.rules.groups import Group, group_key
from voicecaller.rules.house import HouseRules, name_of
from voicecaller.rules.players import ChosenColours
from voicecaller.rules.variant import MOST_PLAYERS, Variant
from voicecaller.words import name_key

GAP_SECONDS = (2, 60)
SPEED_PERCENT = (60, 160)
VOLUME_LEVELS = (1, 10)


@dataclass(frozen=True)
class RecordedNumber:
    game: str
    token: str
    recording: Recording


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
    theme_deck: str | None = None
    """One chosen for themes alone."""
    own_rules: tuple[tuple[str, str], ...] = ()
    """Each game that keeps a house rule apart from the others, with the rule."""
    warned_of_stand_ins: bool = False
    learning: tuple[str, ...] | None = None
    """The tokens read out so far, while a box is being learned."""
    household: tuple[str, ...] = ()
    """Who played last."""
    household_colours: ChosenColours = ()
    household_group: str | None = None
    groups: tuple[Group, ...] = ()
    heard_as: tuple[tuple[str, str], ...] = ()
    """Each name that was put right by its letters, with what it had sounded like."""
    said_as: tuple[tuple[str, str], ...] = ()
    """Each player whose name is not said as it is written, with a respelling."""
    assistance: tuple[Assistance, ...] = ()
    """For each player who has asked for any, latest last."""
    recorded_numbers: tuple[RecordedNumber, ...] = ()
    """A deck holds its own recordings, but the number games have no stored deck."""

    def assistance_for(self, player: str) -> Assistance:
        return self._assisted.get(name_key(player)) or Assistance(player)

    def is_assisted(self, player: str) -> bool:
        return name_key(player) in self._assisted

    def looks_after(self, player: str) -> bool:
        return self.assistance_for(player).looked_after

    def nudges(self, player: str) -> bool:
        own = self.assistance_for(player).nudge
        return self.nudge if own is None else own

    def with_assistance(self, wanted: Assistance) -> Self:
        """In place of what that player had. One who wants nothing is forgotten."""
        others = [each for key, each in self._assisted.items() if key != name_key(wanted.player)]
        own = [wanted] if wanted != Assistance(wanted.player) else []
        return replace(self, assistance=tuple(others + own)[-MOST_PLAYERS:])

    @cached_property
    def _assisted(self) -> dict[str, Assistance]:
        return {name_key(each.player): each for each in self.assistance}

    def number_recordings(self, game: str) -> dict[str, Recording]:
        return {each.token: each.recording for each in self.recorded_numbers if each.game == game}

    def with_number_recordings(self, game: str, recordings: Mapping[str, Recording]) -> Self:
        """In place of those that the game had."""
        others = (each for each in self.recorded_numbers if each.game != game)
        own = (RecordedNumber(game, *each) for each in recordings.items())
        return replace(self, recorded_numbers=(*others, *own))

    def without_group(self, name: str) -> Self:
        """If it played last, nobody did."""
        kept = tuple(group for group in self.groups if group_key(group.name) != group_key(name))
        if group_key(self.household_group or "") != group_key(name):
            return replace(self, groups=kept)
        return replace(self, groups=kept, household=(), household_colours=(), household_group=None)

    def deck_for(self, variant: Variant) -> str | None:
        return (self.theme_deck if variant.is_theme else None) or self.deck

    def with_deck(self, name: str | None, for_themes_only: bool) -> Self:
        if not for_themes_only:
            return replace(self, deck=name, theme_deck=None)
        return replace(self, deck=None if self.deck == name else self.deck, theme_deck=name)

    def rules_for(self, variant: Variant) -> HouseRules:
        chosen = (rule for game, rule in self.own_rules if game == variant.name)
        return reduce(HouseRules.changed, (*variant.own_rules, *chosen), self.rules)

    def with_rule(self, rule: str, variant: Variant | None) -> Self:
        """ValueError says what would be valid."""
        rules, name = self.rules.changed(rule), name_of(rule)
        if variant is None or name not in map(name_of, variant.own_rules):
            return replace(self, rules=rules)
        kept = (own for own in self.own_rules if (own[0], name_of(own[1])) != (variant.name, name))
        return replace(self, own_rules=(*kept, (variant.name, rule)))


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
    theme_deck: str | None
    own_rules: tuple[tuple[str, str], ...]
    warned_of_stand_ins: bool
    learning: tuple[str, ...] | None
    household: tuple[str, ...]
    household_colours: ChosenColours
    household_group: str | None
    groups: tuple[Group, ...]
    heard_as: tuple[tuple[str, str], ...]
    said_as: tuple[tuple[str, str], ...]
    assistance: tuple[Assistance, ...]
