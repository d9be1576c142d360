"""What has been settled about the next game, in whatever order it was said."""

from dataclasses import dataclass, field, replace

from voicecaller.dialogue.intents import ALONE, Act, Intent
from voicecaller.dialogue.roster import Roster
from voicecaller.dialogue.state import Shelf
from voicecaller.rules.deck import Deck
from voicecaller.rules.patterns import Programme
from voicecaller.rules.players import colours_of, numbered
from voicecaller.rules.variant import Grid, Variant
from voicecaller.rules.variants import NUMBERS, THEME, VARIANTS

USUAL_OPPONENTS = 2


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
    deck: Deck | None = None
    grid: Grid = field(default_factory=Grid)
    programme: Programme = field(default_factory=Programme)
    opponents: int = 0
    just_calling: bool = False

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

    def hearing(self, intent: Intent, household: Roster, shelf: Shelf) -> "Plan":
        plan = replace(self, missed_a_name=intent.missed_a_name)
        # The game first, as changing it clears what belonged to the last.
        requests = sorted(intent.requests, key=lambda request: request.act is not Act.START)
        for request in requests:
            plan = plan._granting(request, household)._tailoring(request, shelf)
        if intent.me_too and plan.lacks_speaker and not intent.players:
            return plan.with_speaker_unnamed()
        if intent.players:
            roster = plan.roster.hearing(intent)
            plan = replace(plan, roster=roster, head_count=None, just_calling=False)
        wants_opponents = any(request.act is Act.OPPONENTS for request in requests)
        if wants_opponents:
            return replace(plan, lacks_speaker=not plan.roster.players)
        is_unanswered = self.lacks_speaker and not intent.players
        return replace(plan, lacks_speaker=intent.me_too or is_unanswered)

    def with_speaker_unnamed(self) -> "Plan":
        """Whoever will not give a name plays as a colour or a number."""
        roster, variant = self.roster, self.variant
        if not (self.lacks_speaker and variant and self.seats < variant.most_players):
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
            case Act.OPPONENTS:
                return replace(self, opponents=opponents_in(request), just_calling=False)
            case Act.JUST_CALL:
                return replace(self, roster=Roster(), opponents=0, just_calling=True)
        return self

    def _tailoring(self, request: Intent, shelf: Shelf) -> "Plan":
        """A pattern or a size of board chooses the game too, if none has been."""
        match request.act:
            case Act.CHOOSE_DECK:
                return replace(self, deck=shelf.deck(request.value))
            case Act.GRID:
                grid = grid_in(request, self.grid)
                return replace(self, variant=self.variant or THEME, grid=grid)
            case Act.PATTERN if programme := shelf.programme(request.value):
                return replace(self, variant=self.variant or NUMBERS, programme=programme)
        return self

    def _playing(self, variant: Variant) -> "Plan":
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
            programme=self.programme if variant.takes_patterns else Programme(),
        )


def opponents_in(request: Intent) -> int:
    if request.number is not None:
        return request.number
    return USUAL_OPPONENTS if request.value == ALONE else 1


def grid_in(request: Intent, before: Grid) -> Grid:
    """A width, a free centre or both."""
    width = request.number or before.width
    keeps_centre = before.free_centre and request.value is None and width and width % 2
    return Grid(width, request.value == "free" or bool(keeps_centre))
