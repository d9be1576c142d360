"""Who is at the table, and in which colours, while that can still be put right."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from voicecaller.rules.players import ChosenColours, seat_of
from voicecaller.rules.variants import COLOURS
from voicecaller.words import name_key

# The share of letters that two spellings of a name have in common: "Shivawn" and "Siobhán", 0.57.
_LEAST_LIKENESS = 0.5


@dataclass(frozen=True)
class Roster:
    players: tuple[str, ...] = ()
    colours: ChosenColours = ()

    def with_all(self, names: Iterable[str], colours: ChosenColours = ()) -> "Roster":
        roster = self
        for player in names:
            roster = roster.seating(player)
        for player, colour in colours:
            roster = roster.colouring(roster.seated_as(player) or player, colour)
        return roster

    @property
    def is_anonymous(self) -> bool:
        """Whether everyone goes by a colour or a number."""
        return all(player in COLOURS or seat_of(player) for player in self.players)

    def likest(self, name: str) -> str | None:
        def likeness(player: str) -> float:
            return SequenceMatcher(None, name_key(player), name_key(name)).ratio()

        alike = [player for player in self.players if likeness(player) >= _LEAST_LIKENESS]
        return max(alike, key=likeness, default=None)

    def seating(self, player: str) -> "Roster":
        is_taken = self.seated_as(player) or player in dict(self.colours).values()
        return self if is_taken else replace(self, players=(*self.players, player))

    def without(self, *leaving: str) -> "Roster":
        return Roster(
            tuple(player for player in self.players if player not in leaving),
            tuple(choice for choice in self.colours if choice[0] not in leaving),
        )

    def seated_as(self, name: str) -> str | None:
        return next((p for p in self.players if name_key(p) == name_key(name)), None)

    def renaming(self, old: str, new: str) -> "Roster":
        if self.seated_as(new) not in (None, old):
            return self.without(old)
        return Roster(
            tuple(new if player == old else player for player in self.players),
            tuple((new if player == old else player, colour) for player, colour in self.colours),
        )

    def colouring(self, player: str, colour: str) -> "Roster":
        """A player known only as that colour was this one. Anyone else who had it gives it up."""
        unnamed = self.seated_as(colour)
        roster = self.without(unnamed) if unnamed and unnamed != player else self
        others = (c for c in roster.colours if c[0] != player and c[1] != colour)
        return replace(roster, colours=(*others, (player, colour)))
