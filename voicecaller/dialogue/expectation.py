"""What the caller is listening for."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto

from voicecaller.rules.deck import Token
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.players import ChosenColours
from voicecaller.rules.prizes import Stage
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import COLOURS, VARIANTS


class Topic(StrEnum):
    """Each has its own grammar, listed in grammars/topics.yaml."""

    IDLE = auto()
    LOBBY = auto()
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
    GO_AHEAD = auto()
    AGAIN = auto()
    WHOSE = auto()
    DICTATION = auto()
    LEARN = auto()
    SPELL = auto()

    @property
    def public_name(self) -> str:
        """What the `waiting` event calls it."""
        return _PUBLIC_NAMES.get(self, self.value)


AT_REST = frozenset({Topic.IDLE, Topic.LOBBY, Topic.NEXT_ROUND, Topic.PLAY, Topic.PAUSED})
"""The caller has asked nothing."""
SETTING_UP = frozenset(
    {Topic.IDLE, Topic.LOBBY, Topic.GAME, Topic.PLAYERS, Topic.LENGTH, Topic.AGAIN}
)
CLAIMING = frozenset(
    {Topic.PLAYER, Topic.FIRST, Topic.CLAIM_TYPE, Topic.READBACK}
    | {Topic.CONFIRM, Topic.SPARES, Topic.OTHERS}
)

_PUBLIC_NAMES = {
    Topic.LOBBY: "idle",
    Topic.GAME: "setup",
    Topic.PLAYERS: "setup",
    Topic.LENGTH: "setup",
    Topic.LEARN: "setup",
    Topic.SPELL: "setup",
    Topic.GO_AHEAD: "confirm",
    Topic.AGAIN: "confirm",
    Topic.WHOSE: "player",
    Topic.DICTATION: "readback",
}


@dataclass(frozen=True)
class Expectation:
    topic: Topic
    game: str | None = None
    """The variant's name, once one is chosen."""
    tokens: tuple[Token, ...] = ()
    """The whole deck, called or not: listening for called tokens alone would favour them."""
    players: tuple[str, ...] = ()
    decks: tuple[str, ...] = ()
    wanted: int = 0
    """How many tokens would complete the answer; 0 if there is no telling."""
    after_claim: bool = False
    """Until the next draw, a name may be given late or corrected. So too before the first call."""
    colours: ChosenColours = ()
    patterns: tuple[Pattern, ...] = ()
    shouts: tuple[str, ...] = ()
    """The names of the patterns in play, which claim them."""
    stage: Stage | None = None
    """What a read-back would be for, if not the game's first prize."""
    departed: tuple[str, ...] = ()
    heard_as: tuple[tuple[str, str], ...] = ()
    """Players, each with another way to write how their name sounds."""
    table_draws: bool = False
    """Someone may name a token that they have drawn. It can be any of the deck."""
    groups: tuple[str, ...] = ()
    beneath: "Expectation | None" = None
    """What was listened for before "Did you want...?", while that is open."""

    @property
    def variant(self) -> Variant | None:
        return VARIANTS[self.game] if self.game else None

    @property
    def has_numbers(self) -> bool:
        return self.variant is not None and self.variant.has_numbers

    @property
    def table_colours(self) -> tuple[str, ...]:
        """Those that players may go by: any game's, until one is chosen."""
        return self.variant.colours if self.variant else COLOURS

    @property
    def takes_names(self) -> bool:
        """Whether players are being named: until a game's first call."""
        return self.topic in SETTING_UP or (self.topic is Topic.NEXT_ROUND and self.after_claim)

    def passed_on_to(self, act: str | None) -> "Expectation | None":
        """Words that do not answer "Did you want...?" are read as if it had not been asked."""
        return None if act in ("yes", "no") else self.beneath

    def topic_for(self, act: str | None) -> Topic:
        return (self.passed_on_to(act) or self).topic

    def could_be_read_back(self, tokens: Sequence[str]) -> bool:
        """Whether some board has these tokens together in a winning way."""
        if (variant := self.variant) is None or not variant.layout.column_tokens:
            return True
        return bool(variant.layout.ways_holding(tokens, (self.stage or variant.stages[0]).ways))
