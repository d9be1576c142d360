"""What the intent model makes of a line: its requests, and the part that each word plays."""

from collections.abc import Mapping
from enum import StrEnum, auto
from typing import NamedTuple


class Role(StrEnum):
    PLAYER = auto()
    """Whom the request is about, seated or not."""
    SOURCE = auto()
    """Whom something is taken from, or who it was not."""
    TOKEN = auto()
    WRONG = auto()
    """A token that is taken back or replaced."""
    NUMBER = auto()
    CARD = auto()
    COLOUR = auto()
    PLACE = auto()
    PRIZE = auto()
    GAME = auto()
    ASIDE = auto()
    """Any of the above that plays no part in the request."""


class Span(NamedTuple):
    role: Role
    text: str
    """As it was written, less any "'s" after a person."""
    chance: float
    """Of the role."""
    known: str | None = None
    """The seated player or the deck's token that it names. Balls are left to their words."""
    is_exact: bool = True
    """If not, it is a misspelling of `known`."""
    says_more: bool = False
    """It has other words as well, as in "Heinz ketchup"."""


class Clause(NamedTuple):
    """One request, or a line of table talk."""

    odds: Mapping[str, float]
    """The probability of each label that is live in the topic."""
    spans: tuple[Span, ...]
    text: str
