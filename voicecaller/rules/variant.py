"""A kind of bingo, as a value: a layout, a token set and stages of prizes."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import pairwise

from voicecaller.rules.board import Board
from voicecaller.rules.deck import Deck
from voicecaller.rules.house import HouseRules, name_of
from voicecaller.rules.layout import Layout
from voicecaller.rules.patterns import LINE, Pattern, Programme
from voicecaller.rules.prizes import Stage
from voicecaller.rules.tokens import Balls, TokenSet

MOST_PLAYERS = 100
MOST_ROUNDS = 999
MOST_POINTS = 999_999
_USUAL_ROUNDS = 3


@dataclass(frozen=True)
class Grid:
    """A table's choice of board."""

    width: int | None = None
    free_centre: bool = False


@dataclass(frozen=True, eq=False)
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
    """One for each player, so a newcomer needs a free one."""
    house_rules: tuple[str, ...] = ()
    """The names of those that it follows."""
    own_rules: tuple[str, ...] = ()
    """Its defaults for the house rules that it keeps apart from other games'."""
    widths: tuple[int, ...] = ()
    """The sizes of board that a table may choose from."""
    takes_patterns: bool = False
    prize_choices: Mapping[str, Stage] = field(default_factory=dict)
    """What a table may choose to play for, in a game that takes no patterns."""
    default_rounds: Callable[[int], int | None] = lambda players: _USUAL_ROUNDS
    default_target: int | None = None

    @property
    def fixed_deck(self) -> Deck | None:
        return self.tokens.deck

    @property
    def takes_a_deck(self) -> bool:
        return self.fixed_deck is None

    @property
    def is_theme(self) -> bool:
        """Its deck makes the game: it gives it a title, and the board is sized to fit."""
        return bool(self.widths)

    @property
    def offers_a_length(self) -> bool:
        """A game to a target could run all night at a big table, so the set-up asks."""
        return self.default_target is not None

    @property
    def has_numbers(self) -> bool:
        return isinstance(self.tokens, Balls)

    @property
    def may_have_free_space(self) -> bool:
        return self.layout.has_free_centre or self.is_theme

    @property
    def has_race(self) -> bool:
        """If so, "bingo" and "full house" claim different prizes."""
        return self.stages[0].is_race

    @property
    def prize_names(self) -> tuple[str, ...]:
        return tuple(self.prize_choices)

    @property
    def possible_stages(self) -> tuple[Stage, ...]:
        """All that a table could play for, apart from patterns."""
        return tuple(self.prize_choices.values()) or self.stages

    @property
    def grids(self) -> tuple[Grid, ...]:
        """Every wish that a table could have for its board, largest first."""
        widths = sorted(self.widths, reverse=True)
        return tuple(Grid(width, is_free) for width in widths for is_free in (False, True))

    def deck_from(self, offered: Deck) -> Deck:
        """What it draws from when it is offered that deck."""
        return self.fixed_deck or offered

    def has_rule(self, rule: str) -> bool:
        """The rule may be given by its name, or as "name=value"."""
        return name_of(rule) in self.house_rules

    def is_a_colour(self, name: str) -> bool:
        return name.lower() in self.colours

    def colours_from(self, chosen: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
        """The players' choices that it has a use for."""
        return chosen if self.colours else ()

    def prizes_from(self, chosen: Sequence[str]) -> tuple[str, ...]:
        """Those that it offers."""
        return tuple(name for name in chosen if name in self.prize_choices)

    def programme_from(self, chosen: Programme) -> Programme:
        return chosen if self.takes_patterns else Programme()

    def fewest_tokens(self, is_set_up: bool) -> int:
        """That its board needs. A theme's shrinks to fit its deck, until the game is set up."""
        return self.layout.tokens_in(self.layout.whole) if is_set_up or not self.is_theme else 0

    def usual_length(self, players: int, rules: HouseRules) -> tuple[int | None, int | None]:
        """Rounds and target. On the host's word a win scores 1, which reaches no target."""
        if self.default_target and rules.check == "host":
            return _USUAL_ROUNDS, None
        return self.default_rounds(players), self.default_target

    def title_with(self, deck: Deck) -> str:
        """A game that takes any deck goes by the deck's name."""
        if not self.is_theme:
            return self.title
        title = deck.name[:1].upper() + deck.name[1:]
        return title if title.lower().endswith("bingo") else f"{title} bingo"

    def grid_for(self, deck: Deck, wish: Grid) -> Grid | None:
        """The largest board that the deck fills, of those that suit the wish."""
        if not self.widths:
            return Grid() if len(deck.tokens) >= self.layout.tokens_in(self.layout.whole) else None
        for width in sorted(self.widths, reverse=True):
            is_one_short = width == max(self.widths) and len(deck.tokens) == width**2 - 1
            is_free = wish.free_centre or is_one_short
            suits = wish.width in (None, width) and (width % 2 or not is_free)
            if suits and len(deck.tokens) >= width**2 - is_free:
                return Grid(width, is_free)
        return None

    def tailored(self, grid: Grid, patterns: tuple[Pattern, ...] = ()) -> "Variant":
        """This game on a board that `grid_for` gave, and for patterns that fit it."""
        return _tailored(self, grid, patterns) if grid.width or patterns else self

    def playing_for(self, prizes: tuple[str, ...]) -> "Variant":
        """This game for some of its `prize_names`. With none, for its usual prizes."""
        return _playing_for(self, prizes) if prizes else self

    def in_turn(self, stages: Sequence[Stage]) -> tuple[Stage, ...]:
        """These stages, each with what it adds to the one that now comes before it."""
        choices = (stage.prizes[0] for stage in self.prize_choices.values())
        by_rows = {prize.rows: prize for prize in choices if prize.rows}

        def following(stage: Stage, rows: int) -> Stage:
            adds = by_rows.get(stage.prizes[0].rows - rows) if rows else None
            return replace(stage, prizes=tuple(replace(each, adds=adds) for each in stage.prizes))

        later = (following(stage, last.prizes[0].rows) for last, stage in pairwise(stages))
        return (following(stages[0], 0), *later)

    def short_name(self, token: str) -> str:
        return self.tokens.short_name(token)

    def deal(self, names: Sequence[str], *key: object) -> Board:
        return self.layout.deal(names, *key)


@lru_cache(maxsize=64)
def _tailored(variant: Variant, grid: Grid, patterns: tuple[Pattern, ...]) -> Variant:
    layout = Layout(grid.width, grid.width, grid.free_centre) if grid.width else variant.layout
    points = variant.stages[0].prizes[0].points
    stages = tuple(each.stage(layout, points) for each in patterns or (LINE,))
    return replace(variant, layout=layout, stages=stages)


@lru_cache(maxsize=64)
def _playing_for(variant: Variant, prizes: tuple[str, ...]) -> Variant:
    return replace(variant, stages=variant.in_turn([variant.prize_choices[p] for p in prizes]))
