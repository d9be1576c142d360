"""What differs from one kind of bingo to another."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from voicecaller.rules.board import Board, Combination, Pattern
from voicecaller.rules.deck import Deck, Token


class Variant(ABC):
    name: str
    title: str
    round_word: str
    fewest_players: int
    most_players: int
    colours: tuple[str, ...] = ()
    fixed_deck: Deck | None = None
    bingos: tuple[Combination, ...]
    """What a shout of "bingo" may claim."""
    finale: Combination
    """The claim that ends a round, which several players may win together."""
    patterns: tuple[Pattern, ...]
    """Where on a board a bingo may lie."""
    has_house_rules: bool = False
    """Whether bingos expire, false calls put players out and the Caller may rotate."""
    has_free_space: bool = False
    open_table: bool = False
    """Whether players may join and leave during a game."""
    default_target: int | None = None

    def default_rounds(self, players: int) -> int | None:
        return None

    def claim_for(self, pattern: Pattern) -> Combination:
        return pattern.combination

    def earliest_call(self, claim: Combination) -> int:
        """The first call on which the claim could be true."""
        return claim.size - self.has_free_space

    def is_possible(self, tokens: Sequence[str]) -> bool:
        """Whether some board has a winning pattern of just these tokens."""
        return True

    def could_be_part(self, tokens: Sequence[str]) -> bool:
        """Whether some board has a winning pattern with these tokens among others."""
        return True

    def short_name(self, token: str) -> str:
        """How a token is named in a list."""
        return token

    def fits(self, token: str, column: int) -> bool:
        """Whether a board may have this token in this column."""
        return True

    @abstractmethod
    def call(self, token: Token, flourish: bool) -> str:
        """The words that announce a token. Without the flourish, just its name."""

    @abstractmethod
    def points(self, claim: Combination, tokens: Sequence[str], winners: int = 1) -> int:
        """What one of `winners` simultaneous winners scores."""

    @abstractmethod
    def deal(self, names: Sequence[str], *key: object) -> Board:
        """A random board, fixed by the key. Printed cards rely on this never changing."""
