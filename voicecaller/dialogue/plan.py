"""What has been settled about the next game, in whatever order it was said."""

from dataclasses import dataclass, field, replace

from voicecaller.dialogue.intents import Act, Intent
from voicecaller.dialogue.roster import Roster
from voicecaller.rules.players import colours_of, numbered, seats
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import VARIANTS


@dataclass(frozen=True)
class Plan:
    variant: Variant | None = None
    roster: Roster = field(default_factory=Roster)
    head_count: int | None = None
    """How many are playing, if that was said in place of names."""
    lacks_speaker: bool = False
    """One of the players has been called only "me"."""
    missed_a_name: bool = False
    rounds: int | None = None
    target: int | None = None
    has_length: bool = False
    """Whether the length is settled, if only as the usual one."""

    @property
    def has_everyone(self) -> bool:
        is_seated = self.variant is not None and seats(self.variant, self.roster.players)
        return is_seated and not (self.lacks_speaker or self.missed_a_name)

    def hearing(self, intent: Intent, household: Roster) -> "Plan":
        plan = replace(self, missed_a_name=intent.missed_a_name)
        for request in (intent, *intent.along_with):
            plan = plan._granting(request, household)
        if intent.me_too and plan.lacks_speaker and not intent.players:
            return plan.with_speaker_unnamed()
        if intent.players:
            plan = replace(plan, roster=plan.roster.hearing(intent), head_count=None)
        is_unanswered = self.lacks_speaker and not intent.players
        return replace(plan, lacks_speaker=intent.me_too or is_unanswered)

    def with_speaker_unnamed(self) -> "Plan":
        """Whoever will not give a name plays as a colour or a number."""
        roster, variant = self.roster, self.variant
        if not (self.lacks_speaker and variant and len(roster.players) < variant.most_players):
            return self
        taken = colours_of(variant, roster.players, roster.colours).values()
        free = [colour for colour in variant.colours if colour not in taken]
        name = free[0] if free else numbered(len(roster.players) + 1)
        return replace(self, roster=roster.seating(name), lacks_speaker=False)

    def _granting(self, request: Intent, household: Roster) -> "Plan":
        match request.act:
            case Act.START if request.value:
                return self._playing(VARIANTS[request.value])
            case Act.PLAY_AGAIN if household.players:
                return replace(self, roster=household, head_count=None)
            case Act.PLAYER_COUNT:
                return replace(self, head_count=request.number)
            case Act.ROUNDS if request.number:
                return replace(self, rounds=request.number, target=None, has_length=True)
            case Act.TARGET:
                return replace(self, rounds=None, target=request.number, has_length=True)
        return self

    def _playing(self, variant: Variant) -> "Plan":
        """Names carry over to another game, but its colours do not."""
        colours = self.variant.colours if self.variant and self.variant is not variant else ()
        return replace(self, variant=variant, roster=self.roster.without(*colours))
