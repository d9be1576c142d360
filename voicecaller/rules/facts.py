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
class RoundBegan:
    pass


@dataclass(frozen=True)
class Drew:
    token: str


@dataclass(frozen=True)
class Settled:
    """One verdict, or the several of a shared win, which stand or fall together."""

    verdicts: tuple[Verdict, ...]


@dataclass(frozen=True)
class Undid:
    """The last settlement still standing was taken back."""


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
class Joined:
    player: str


@dataclass(frozen=True)
class Left:
    player: str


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
class ProgrammeChanged:
    """From the next round on."""

    programme: Programme


Fact = (
    RoundBegan
    | Drew
    | Settled
    | Undid
    | RoundEnded
    | GameEnded
    | Abandoned
    | Joined
    | Left
    | BoardHeld
    | BoardAdded
    | CardShown
    | RulesChanged
    | ProgrammeChanged
)
