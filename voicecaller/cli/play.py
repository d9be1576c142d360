"""`voicecaller play`."""

from typing import Any

import click

from voicecaller.cli import flags
from voicecaller.cli.choosing import choose
from voicecaller.cli.options import deck_option, game_option
from voicecaller.cli.wiring import Wiring, converse, wiring_options
from voicecaller.dialogue.state import Options
from voicecaller.rules.house import HouseRules


@click.command()
@game_option(None)
@click.option("--players", metavar="A,B,...", help="Names, or colours for Logo Bingo.")
@deck_option
@click.option("--seed", type=int, help="Fix the draws.")
@click.option("--pace", metavar="SECONDS|manual", help="The gap between calls, 2 to 60.")
@click.option("--rounds", type=click.IntRange(1, 999), help="Rounds or hands in a game.")
@click.option("--target", type=click.IntRange(1, 999_999), help="Points that end a game.")
@click.option("--rule", "rules", multiple=True, metavar="NAME=VALUE", help="A house rule.")
@click.option("--new", is_flag=True, help="Do not offer the unfinished game.")
@wiring_options
def command(
    game: str | None,
    players: str | None,
    deck: str | None,
    seed: int | None,
    pace: str | None,
    rounds: int | None,
    target: int | None,
    rules: tuple[str, ...],
    new: bool,
    **wiring: Any,
) -> None:
    """Call a game of bingo. The caller asks for whatever the flags leave out."""
    if deck and game:
        choose(game, deck)
    flags.house_rules(HouseRules(), rules)
    options = Options(game, flags.players(players, game), rounds=rounds, target=target, rules=rules)
    converse(Wiring(**wiring), options, deck=deck, seed=seed, pace=pace, new=new)
