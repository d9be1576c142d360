"""From --game, --deck, --grid, --free-centre, --pattern and --prizes to a game."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import click

from voicecaller import paths
from voicecaller.cli.options import default_deck, resolve_deck
from voicecaller.decks.names import quoted
from voicecaller.decks.sizes import fitted
from voicecaller.errors import UserError
from voicecaller.rules.deck import Deck
from voicecaller.rules.layout import Layout
from voicecaller.rules.patterns import SURPRISE, Pattern, Programme, surprise
from voicecaller.rules.variant import Grid, Variant
from voicecaller.rules.variants import LOGO, NINETY, NUMBERS, THEME, VARIANTS
from voicecaller.storage.patterns import all_patterns
from voicecaller.words import name_key

_Command = TypeVar("_Command", bound=Callable[..., Any])


class Choice(NamedTuple):
    variant: Variant
    """The game, already fitted to the chosen board."""
    deck: Deck
    programme: Programme


def grid_options(command: _Command) -> _Command:
    """Add --grid and --free-centre, which the command gets as `grid` and `free_centre`."""
    widths = click.IntRange(min(THEME.widths), max(THEME.widths))
    width = click.option("--grid", type=widths, help="A theme board's width in squares.")
    free = click.option("--free-centre", is_flag=True, help="Give a theme board a free centre.")
    return width(free(command))


def pattern_option(command: _Command) -> _Command:
    text = f"Prizes in turn, from 'voicecaller patterns', or {SURPRISE}."
    return click.option("--pattern", metavar="NAME[,NAME...]", help=text)(command)


def prizes_option(command: _Command) -> _Command:
    text = f"90-ball's prizes in turn, from {', '.join(NINETY.prize_names)}."
    return click.option("--prizes", metavar="NAME[,NAME...]", help=text)(command)


def implied_game(
    deck: Deck | None, grid: Grid, pattern: str | None, prizes: str | None = None
) -> str | None:
    """The game that these flags can only be meant for, if any."""
    if prizes is not None:
        return NINETY.name
    if grid != Grid() or (deck and (pattern is not None or not LOGO.grid_for(deck, Grid()))):
        return THEME.name
    return None if pattern is None else NUMBERS.name


def choose(
    game: str,
    deck: str | Deck | None = None,
    grid: int | None = None,
    free_centre: bool = False,
    pattern: str | None = None,
) -> Choice:
    """Raises UserError for flags that do not go together."""
    variant = VARIANTS[game]
    if deck is not None and not variant.takes_a_deck:
        raise UserError(f"--game {game} has its own tokens; leave out --deck.")
    if (grid or free_centre) and not variant.is_theme:
        raise UserError(
            f"--game {game} has its own board; leave out --grid and --free-centre, "
            f"or use --game {THEME.name}."
        )
    if pattern is not None and not variant.takes_patterns:
        others = " or ".join(name for name, other in VARIANTS.items() if other.takes_patterns)
        raise UserError(
            f"--game {game} has its own prizes; leave out --pattern, or use --game {others}."
        )
    given = resolve_deck(deck) if isinstance(deck, str) else deck
    tokens = variant.fixed_deck or given or default_deck(variant)
    variant = fitted(variant, tokens, Grid(grid, free_centre))
    programme = Programme() if pattern is None else _programme(pattern, variant.layout)
    return Choice(variant, tokens, programme)


def chosen_prizes(game: str, names: str | None) -> tuple[str, ...]:
    if names is None:
        return ()
    known = {name_key(name): name for name in VARIANTS[game].prize_names}
    if not known:
        raise UserError(
            f"--game {game} has no choice of prizes; "
            f"leave out --prizes, or use --game {NINETY.name}."
        )
    for name in names.split(","):
        if name_key(name) not in known:
            raise UserError(
                f"There is no prize called {quoted(name.strip())}; "
                f"give --prizes some of {', '.join(known.values())}."
            )
    prizes = tuple(known[name_key(name)] for name in names.split(","))
    if len(set(prizes)) < len(prizes):
        raise UserError("--prizes names a prize twice; give each once.")
    return prizes


def _programme(names: str, layout: Layout) -> Programme:
    known = all_patterns(paths.home())
    if name_key(names) == SURPRISE:
        return surprise(known, layout)
    programme = Programme(tuple(_pattern(name.strip(), known) for name in names.split(",")))
    if len(set(programme.patterns)) < len(programme.patterns):
        raise UserError("--pattern names a pattern twice; give each once.")
    if misfit := programme.misfit(layout):
        raise UserError(
            f"The pattern {quoted(misfit.name)} does not fit a board {layout.width} wide; "
            "choose another from 'voicecaller patterns', or another --grid."
        )
    return programme


def _pattern(name: str, known: tuple[Pattern, ...]) -> Pattern:
    by_name = {name_key(each): p for p in known for each in (p.title, *p.aliases)}
    by_name |= {name_key(pattern.name): pattern for pattern in known}
    if name_key(name) not in by_name:
        raise UserError(
            f"There is no pattern called {quoted(name)}; 'voicecaller patterns' lists them."
        )
    return by_name[name_key(name)]
