"""Who is at the table, and in which colours, while that can still be put right."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher

from voicecaller.dialogue.intents import Intent, Wording
from voicecaller.rules.players import ChosenColours
from voicecaller.words import name_key

# The share of letters that two spellings of a name have in common: "Shivawn" and "Siobhán", 0.57.
_LEAST_LIKENESS = 0.5


@dataclass(frozen=True)
class Roster:
    players: tuple[str, ...] = ()
    colours: ChosenColours = ()

    def hearing(self, intent: Intent) -> "Roster":
        """This roster with the names, corrections and colours in an utterance."""
        roster = self
        if wrong := self.corrected_by(intent):
            roster = roster._renaming(wrong, intent.players[0])
        for player in intent.players:
            roster = roster.seating(player)
        for player, colour in intent.colours:
            roster = roster._colouring(roster._seated_as(player) or player, colour)
        return roster

    def corrected_by(self, intent: Intent) -> str | None:
        """The name that an utterance puts right. "No, Priya" is about "Pria", wherever she is."""
        if not (intent.players and self.players):
            return None
        if intent.replaces or intent.wording is Wording.SPELLED:
            return intent.replaces or self.likest(intent.players[0])
        if intent.corrects_player:
            return self.likest(intent.players[0]) or self.players[-1]
        return None

    def likest(self, name: str) -> str | None:
        def likeness(player: str) -> float:
            return SequenceMatcher(None, name_key(player), name_key(name)).ratio()

        alike = [player for player in self.players if likeness(player) >= _LEAST_LIKENESS]
        return max(alike, key=likeness, default=None)

    def seating(self, player: str) -> "Roster":
        is_taken = self._seated_as(player) or player in dict(self.colours).values()
        return self if is_taken else replace(self, players=(*self.players, player))

    def without(self, *leaving: str) -> "Roster":
        return Roster(
            tuple(player for player in self.players if player not in leaving),
            tuple(choice for choice in self.colours if choice[0] not in leaving),
        )

    def _seated_as(self, name: str) -> str | None:
        return next((p for p in self.players if name_key(p) == name_key(name)), None)

    def _renaming(self, old: str, new: str) -> "Roster":
        if self._seated_as(new) not in (None, old):
            return self.without(old)
        return Roster(
            tuple(new if player == old else player for player in self.players),
            tuple((new if player == old else player, colour) for player, colour in self.colours),
        )

    def _colouring(self, player: str, colour: str) -> "Roster":
        """A player known only as that colour was this one. Anyone else who had it gives it up."""
        unnamed = self._seated_as(colour)
        roster = self.without(unnamed) if unnamed and unnamed != player else self
        others = (c for c in roster.colours if c[0] != player and c[1] != colour)
        return replace(roster, colours=(*others, (player, colour)))
