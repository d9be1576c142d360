"""What has happened in a game. A saved game is its set-up and a list of these."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from voicecaller.rules.board import Board
from voicecaller.rules.deck import Deck
from voicecaller.rules.house import HouseRules
from voicecaller.rules.patterns import Programme
from voicecaller.rules.players import ChosenColours
from voicecaller.rules.variant import Grid


@dataclass(frozen=True)
class Setup:
    variant: str
    players: tuple[str, ...]
    """With none, the caller just calls."""
    deck: Deck
    seed: int
    """Any size: an unseeded game takes 128 bits from the operating system."""
    rounds: int | None = None
    target: int | None = None
    """The game ends at `rounds` or `target`, whichever is set and comes first."""
    rules: HouseRules = field(default_factory=HouseRules)
    colours: ChosenColours = ()
    grid: Grid = field(default_factory=Grid)
    programme: Programme = field(default_factory=Programme)
    opponents: tuple[str, ...] = ()
    """Those of the players that the speaker runs."""
    prizes: tuple[str, ...] = ()
    """Of `Variant.prize_names`, in turn. With none, the game's usual ones."""
    group: str | None = None


class Result(StrEnum):
    VALID = auto()
    LATE = auto()
    FALSE = auto()
    WITHDRAWN = auto()


@dataclass(frozen=True)
class Verdict:
    player: str
    claim: str
    """The name of the prize."""
    result: Result
    points: int = 0
    tokens: tuple[str, ...] = ()
    out: bool = False


@dataclass(frozen=True)
class Settlement:
    """Verdicts as they stand on the score sheet."""

    round: int
    verdicts: tuple[Verdict, ...]
    calls: int = 0
    """How many had been made."""
    plays_on: bool = False
    """The table chose to play on for more winners, so this win leaves its prize on offer."""

    @property
    def is_win(self) -> bool:
        return self.verdicts[0].result is Result.VALID

    @property
    def claim(self) -> str:
        return self.verdicts[0].claim

    @property
    def players(self) -> tuple[str, ...]:
        return tuple(verdict.player for verdict in self.verdicts)


@dataclass(frozen=True)
class RoundBegan:
    pass


@dataclass(frozen=True)
class Drew:
    token: str


@dataclass(frozen=True)
class Uncalled:
    """The table drew, and this call was a mistake, so its token is in the box again."""

    token: str


@dataclass(frozen=True)
class Approved:
    """The wins that have been checked, and wait only for the answer to "Anyone else?"."""

    verdicts: tuple[Verdict, ...]


@dataclass(frozen=True)
class Settled:
    """One verdict, or the several of a shared win."""

    verdicts: tuple[Verdict, ...]


@dataclass(frozen=True)
class ChangeUndone:
    """The latest change still standing was taken back."""


@dataclass(frozen=True)
class Undid:
    """The last settlement was taken back, whatever had changed since. Only older saves have it."""


@dataclass(frozen=True)
class RoundEnded:
    pass


@dataclass(frozen=True)
class GameEnded:
    winners: tuple[str, ...]


@dataclass(frozen=True)
class Abandoned:
    pass


@dataclass(frozen=True)
class Reopened:
    """An ended or abandoned game is in play again, where it stood."""


@dataclass(frozen=True)
class Joined:
    """One who had left has their points again."""

    player: str
    colour: str | None = None
    """Unless it is given and free: the one that they had before, or else the next free one."""


@dataclass(frozen=True)
class Left:
    player: str


@dataclass(frozen=True)
class Renamed:
    """All that was `old`'s is now `new`'s, on top of anything that `new` had already."""

    old: str
    new: str
    listed: tuple[str, ...] = ()
    """If the group's list was changed too, those of the two names that it had before."""


@dataclass(frozen=True)
class BoardHeld:
    """The speaker took charge of a player's board or, with None, gave it up."""

    player: str
    board: Board | None


@dataclass(frozen=True)
class BoardAdded:
    """One more, for a player whose board is held."""

    player: str
    board: Board


@dataclass(frozen=True)
class CardShown:
    """A player confirmed that they have a printed card."""

    player: str
    number: int


@dataclass(frozen=True)
class RulesChanged:
    rules: HouseRules


@dataclass(frozen=True)
class GroupChosen:
    """Whose record the game belongs to."""

    group: str | None


@dataclass(frozen=True)
class ProgrammeChanged:
    """From the next round on."""

    programme: Programme


@dataclass(frozen=True)
class CardGiven:
    """The table said who has a printed card, so nobody else has it."""

    player: str
    number: int


@dataclass(frozen=True)
class DeckChanged:
    """From the next round to begin."""

    deck: Deck


class Revision(StrEnum):
    MOVED = auto()
    SHARED = auto()
    TAKEN_BACK = auto()
    LET_OFF = auto()
    ALLOWED_LATE = auto()
    PLAYED_ON = auto()


@dataclass(frozen=True)
class Revised:
    """The table put the latest round's verdicts right. If that leaves it undecided, it reopens."""

    how: Revision
    settlements: tuple[Settlement, ...]
    """All of that round's, as they now stand."""
    card: CardGiven | None = None
    """The printed card that goes with a moved claim."""


@dataclass(frozen=True)
class Adjustment:
    player: str
    points: int
    """Negative to take away."""


@dataclass(frozen=True)
class PointsChanged:
    adjustments: tuple[Adjustment, ...]


@dataclass(frozen=True)
class LengthChanged:
    rounds: int | None
    target: int | None


@dataclass(frozen=True)
class RoundReplayed:
    """The latest round loses its verdicts and its calls, and is the next to begin."""


@dataclass(frozen=True)
class PrizesChosen:
    """For any round under way, and all that follow."""

    prizes: tuple[str, ...]


@dataclass(frozen=True)
class PrizesSkipped:
    """For the round under way or, between rounds, the next."""

    stages: tuple[str, ...]


Change = (
    Settled
    | Revised
    | PointsChanged
    | LengthChanged
    | RoundReplayed
    | PrizesChosen
    | PrizesSkipped
    | ProgrammeChanged
    | DeckChanged
    | Joined
    | Left
    | Renamed
    | CardGiven
    | GameEnded
    | Abandoned
)
"""What "undo" takes back. An ending counts only if it cut the game short."""

Progress = (
    RoundBegan
    | Drew
    | Uncalled
    | Approved
    | RoundEnded
    | BoardHeld
    | BoardAdded
    | CardShown
    | RulesChanged
    | GroupChosen
)

Fact = Change | Progress | ChangeUndone | Undid | Reopened
