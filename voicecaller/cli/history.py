"""`voicecaller history`."""

import json
from collections.abc import Iterator

import click

from voicecaller import paths
from voicecaller.dialogue.naming import prize_title
from voicecaller.rules.game import Game
from voicecaller.storage.history import Record, history


@click.command("history")
@click.option("--json", "as_json", is_flag=True, help="Print them as JSON.")
def command(as_json: bool) -> None:
    """List every game, finished or not, with its scores and wins. The latest comes first."""
    if as_json:
        click.echo(json.dumps({"games": [_as_data(*each) for each in _readable()]}))
        return
    listings = ["\n".join(_as_lines(record.date, game)) for record, game in _readable()]
    click.echo("\n\n".join(listings) or "No games have been played yet.")


def _readable() -> Iterator[tuple[Record, Game]]:
    for record in history(paths.home()):
        if record.game:
            yield record, record.game
        else:
            click.echo(f"voicecaller: Game {record.key} is damaged, and is left out.", err=True)


def _as_data(record: Record, game: Game) -> dict[str, object]:
    return {
        "id": record.key,
        "date": record.date,
        "group": None,
        "game": game.variant.name,
        "finished": game.winners is not None,
        "totals": game.totals,
        "winners": game.winners or (),
        "wins": [win._asdict() for win in game.wins_so_far],
    }


def _as_lines(date: str | None, game: Game) -> Iterator[str]:
    yield f"{date or 'Undated'}  {game.title}, {_outcome(game)}"
    ranked = sorted(game.totals.items(), key=lambda score: -score[1])
    scores = ", ".join(f"{player}: {points}" for player, points in ranked)
    yield f"  {scores or 'Just calling'}"
    word = game.variant.round_word.capitalize()
    for win in game.wins_so_far:
        yield f"  {word} {win.round}: {prize_title(game, win.prize)} to {win.player}, {win.points}"


def _outcome(game: Game) -> str:
    if game.winners:
        return f"{'ended early and ' * game.ended_early}won by {' and '.join(game.winners)}"
    if not game.has_begun:
        return "not begun"
    where = f"{game.variant.round_word} {game.round_in_view}"
    return f"stopped at {where}" if game.is_over else f"unfinished at {where}"
