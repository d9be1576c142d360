"""`voicecaller play`."""

from dataclasses import replace
from typing import Any

import click

from voicecaller.cli import flags
from voicecaller.cli.choosing import (
    choose,
    chosen_prizes,
    grid_options,
    implied_game,
    pattern_option,
    prizes_option,
)
from voicecaller.cli.options import deck_option, game_option, resolve_deck
from voicecaller.cli.wiring import Wiring, converse, wiring_options
from voicecaller.decks.catalogue import completed
from voicecaller.dialogue.state import Options
from voicecaller.errors import UserError
from voicecaller.rules.opponents import MOST_OPPONENTS
from voicecaller.rules.variant import Grid


@click.command()
@game_option(None)
@click.option("--players", metavar="A,B,...", help="Names, or colours for Logo Bingo.")
@click.option("--group", metavar="NAME", help="A group, which keeps its players and its record.")
@click.option(
    "--opponents",
    type=click.IntRange(0, MOST_OPPONENTS),
    default=0,
    help="Players that the speaker runs itself.",
)
@click.option("--just-call", is_flag=True, help="Call with no players and no scores.")
@deck_option
@grid_options
@pattern_option
@prizes_option
@click.option("--seed", type=int, help="Fix the draws.")
@click.option("--pace", metavar="SECONDS|manual", help="The gap between calls, 2 to 60.")
@click.option("--rounds", type=click.IntRange(1, 999), help="Rounds or hands in a game.")
@click.option("--target", type=click.IntRange(1, 999_999), help="Points that end a game.")
@click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="A house rule.")
@click.option("--new", is_flag=True, help="Put the unfinished game aside without asking.")
@wiring_options
def command(
    game: str | None,
    players: str | None,
    group: str | None,
    opponents: int,
    just_call: bool,
    deck: str | None,
    grid: int | None,
    free_centre: bool,
    pattern: str | None,
    prizes: str | None,
    seed: int | None,
    pace: str | None,
    rounds: int | None,
    target: int | None,
    rules: tuple[str, ...],
    new: bool,
    **wiring: Any,
) -> None:
    """Call a game of bingo. The caller asks for whatever the flags leave out."""
    if just_call and (players is not None or group or opponents or rounds or target):
        raise UserError(
            "--just-call keeps no scores; "
            "leave out --players, --group, --opponents, --rounds and --target."
        )
    tokens = None if deck is None else completed(resolve_deck(deck, is_for_play=True))
    wish = Grid(grid, free_centre)
    game = game or implied_game(tokens, wish, pattern, prizes)
    options = Options(
        game,
        flags.players(players, game, opponents),
        tokens,
        rounds,
        target,
        flags.house_rules(rules, game),
        wish,
        group=group,
        opponents=opponents,
        just_call=just_call,
    )
    if game:
        programme = choose(game, tokens, grid, free_centre, pattern).programme
        options = replace(options, programme=programme, prizes=chosen_prizes(game, prizes))
    converse(Wiring(**wiring), options, seed=seed, pace=pace, new=new)
