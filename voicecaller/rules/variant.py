"""A kind of bingo, as a value: a layout, a token set and stages of prizes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from voicecaller.rules.board import Board
from voicecaller.rules.deck import Deck
from voicecaller.rules.layout import Layout
from voicecaller.rules.prizes import Stage
from voicecaller.rules.tokens import Balls, TokenSet

MOST_PLAYERS = 100


@dataclass(frozen=True)
class Variant:
    name: str
    title: str
    layout: Layout
    tokens: TokenSet
    stages: tuple[Stage, ...]
    lessons: tuple[str, ...]
    """How to play, a few sentences at a time."""
    round_word: str = "round"
    fewest_players: int = 1
    most_players: int = MOST_PLAYERS
    colours: tuple[str, ...] = ()
    """One for each player. A game that has them takes no newcomers once it has begun."""
    house_rules: tuple[str, ...] = ()
    """The names of those that it follows."""
    default_rounds: Callable[[int], int | None] = lambda players: 3
    default_target: int | None = None

    @property
    def fixed_deck(self) -> Deck | None:
        return self.tokens.deck

    @property
    def has_numbers(self) -> bool:
        return isinstance(self.tokens, Balls)

    @property
    def has_race(self) -> bool:
        """If so, "bingo" and "full house" claim different prizes."""
        return self.stages[0].is_race

    @property
    def open_table(self) -> bool:
        """Whether players may join and leave during a game."""
        return not self.colours

    def short_name(self, token: str) -> str:
        return self.tokens.short_name(token)

    def deal(self, names: Sequence[str], *key: object) -> Board:
        return self.layout.deal(names, *key)
