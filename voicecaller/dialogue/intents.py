"""What a player meant, whether it was spoken, typed or pressed."""

from dataclasses import dataclass
from enum import StrEnum, auto


class Act(StrEnum):
    """The values appear in the event stream and in `hear`, so none may be renamed."""

    BINGO = auto()
    FULL_HOUSE = auto()
    YES = auto()
    NO = auto()
    TOKENS = auto()
    PLAYERS = auto()
    CLAIM_TYPE = auto()
    START = auto()
    NEXT = auto()


@dataclass(frozen=True)
class Mention:
    """One token in an utterance."""

    token: str
    sure: bool = True
    """If not, the caller asks before it counts the token."""
    rivals: tuple[str, ...] = ()
    """Other tokens that it may have been, likeliest first."""


@dataclass(frozen=True)
class Intent:
    act: Act
    tokens: tuple[Mention, ...] = ()
    players: tuple[str, ...] = ()
    sure: bool = True
    """If not, the caller asks for it again rather than act on it."""
