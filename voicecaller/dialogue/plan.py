"""What has been settled about the next game, in whatever order it was said."""

from dataclasses import dataclass, field, replace

from voicecaller.dialogue.request import Request
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.deck import Deck
from voicecaller.rules.patterns import Programme
from voicecaller.rules.players import colours_of, numbered
from voicecaller.rules.variant import Grid, Variant


@dataclass(frozen=True)
class Plan:
    variant: Variant | None = None
    roster: Roster = field(default_factory=Roster)
    is_inherited: bool = False
    """The roster came from the last game or the command line, so names given now replace it."""
    head_count: int | None = None
    """How many are playing, if that was said in place of names."""
    lacks_speaker: bool = False
    """One of the players has been called only "me"."""
    missed_a_name: bool = False
    rounds: int | None = None
    target: int | None = None
    has_length: bool = False
    """Whether the length is settled, if only as the usual one."""
    deck: Deck | None = None
    grid: Grid = field(default_factory=Grid)
    programme: Programme = field(default_factory=Programme)
    prizes: tuple[str, ...] = ()
    opponents: int = 0
    just_calling: bool = False
    group: str | None = None

    @property
    def seats(self) -> int:
        return len(self.roster.players) + self.opponents

    @property
    def has_everyone(self) -> bool:
        if (variant := self.variant) is None or self.just_calling:
            return variant is not None
        is_seated = variant.fewest_players <= self.seats <= variant.most_players
        return is_seated and bool(self.roster.players) and not self._lacks_a_name

    @property
    def _lacks_a_name(self) -> bool:
        return self.lacks_speaker or self.missed_a_name

    def with_speaker_unnamed(self) -> "Plan":
        """Whoever will not give a name plays as a colour or a number."""
        roster, variant = self.roster, self.variant
        if not (self.lacks_speaker and variant and self.seats < variant.most_players):
            return self
        taken = colours_of(variant, roster.players, roster.colours).values()
        free = [colour for colour in variant.colours if colour not in taken]
        name = free[0] if free else numbered(len(roster.players) + 1)
        return replace(self, roster=roster.seating(name), lacks_speaker=False)

    def playing(self, variant: Variant) -> "Plan":
        """Names carry over to another game, but what belonged to the last one does not."""
        if self.variant in (None, variant):
            return replace(self, variant=variant)
        assert self.variant is not None
        return replace(
            self,
            variant=variant,
            roster=self.roster.without(*self.variant.colours),
            deck=None,
            grid=Grid(),
            programme=variant.programme_from(self.programme),
            prizes=(),
        )


@dataclass(frozen=True)
class Detail(Request):
    """A command that can be part of a set-up."""

    def planned(self, turn: Turn, plan: Plan) -> Plan:
        """What it does during one, in place of `carry_out`."""
        raise NotImplementedError
