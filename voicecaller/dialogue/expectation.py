"""What the caller is listening for."""

from dataclasses import dataclass
from enum import StrEnum, auto

from voicecaller.rules.deck import Token


class Topic(StrEnum):
    IDLE = auto()
    GAME = auto()
    PLAYERS = auto()
    LENGTH = auto()
    RESUME = auto()
    NEXT_ROUND = auto()
    PLAY = auto()
    PAUSED = auto()
    PLAYER = auto()
    FIRST = auto()
    CLAIM_TYPE = auto()
    READBACK = auto()
    CONFIRM = auto()
    SPARES = auto()
    OTHERS = auto()
    LEARN = auto()
    SPELL = auto()


@dataclass(frozen=True)
class Expectation:
    topic: Topic
    game: str | None = None
    """"logo" or "numbers", once one is chosen."""
    tokens: tuple[Token, ...] = ()
    """The whole deck, called or not: listening for called tokens alone would favour them."""
    players: tuple[str, ...] = ()
    decks: tuple[str, ...] = ()
    wanted: int = 0
    """How many tokens would complete the answer; 0 if there is no telling."""
