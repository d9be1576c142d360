"""`voicecaller history`."""

import json
from collections.abc import Iterable, Iterator

import click

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.language.sheets import league_sheet, winners_sheet
from voicecaller.rules.groups import Group, group_named
from voicecaller.rules.record import Entry, Period, Scope, Standing, month_numbered, places
from voicecaller.storage.errors import AlreadyRunningError
from voicecaller.storage.lock import only_copy
from voicecaller.storage.store import Store, peek_record

_ID_LETTERS = 8


@click.group("history", invoke_without_command=True)
@click.option("--group", metavar="NAME", help="Only that group's games.")
@click.option("--month", metavar="YYYY-MM", help="Only that month's.")
@click.option("--league", is_flag=True, help="Add them up as a league table.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV, for a spreadsheet.")
@click.pass_context
def command(
    context: click.Context,
    group: str | None,
    month: str | None,
    league: bool,
    as_json: bool,
    as_csv: bool,
) -> None:
    """List every game, finished or not, with its scores and wins. The latest comes first."""
    if context.invoked_subcommand:
        if any(context.params.values()):
            raise UserError(f"Put no flags before '{context.invoked_subcommand}'.")
        return
    if as_json and as_csv:
        raise UserError("Give --json or --csv, not both.")
    with peek_record(paths.home()) as record:
        name = None if group is None else _known(group, record.groups()).name
        scope = Scope(name, None if month is None else _month(month))
        table = record.league(scope) if league else ()
        entries = [] if league else record.entries(scope)
    for key in record.damaged:
        click.echo(f"voicecaller: Game {key} is damaged, and is left out.", err=True)
    if as_csv:
        click.echo((league_sheet(table) if league else winners_sheet(entries)).encode(), nl=False)
    elif as_json and league:
        rows = [{"place": at, **standing._asdict()} for at, standing in places(table)]
        click.echo(json.dumps({"league": rows}))
    elif as_json:
        click.echo(json.dumps({"games": list(map(_as_data, entries))}))
    else:
        listing = "\n".join(_league_lines(table)) or "\n\n".join(map(_as_text, entries))
        click.echo(
            listing or f"No games have been played {'yet' if scope == Scope() else 'there'}."
        )


@command.command("groups")
def list_groups() -> None:
    """List the groups, with their players."""
    with peek_record(paths.home()) as record:
        lines = [f"{group.name}: {', '.join(group.players)}" for group in record.groups()]
    click.echo("\n".join(lines) or "There are no groups yet. Start one with 'play --group NAME'.")


@command.command()
@click.argument("key", metavar="[ID]", required=False)
@click.option("--group", metavar="NAME", help="Delete that group, and all its games.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
def delete(key: str | None, group: str | None, yes: bool) -> None:
    """Delete a game, or a group, for good. The start of a game's id will do."""
    if bool(key) == bool(group):
        raise UserError("Give a game's id, as 'history' lists it, or --group NAME.")
    with peek_record(paths.home()) as record:
        if group:
            scope = Scope(_known(group, record.groups()).name)
            count = record.find(scope, most=0).games
            what = f"{scope.group} and its {count} game{'s' * (count != 1)}"
        else:
            scope = Scope(key=_whole_key(key or "", record.keys(Scope())))
            what = next((_heading(entry) for entry in record.entries(scope)), f"game {scope.key}")
    if not (yes or click.confirm(f"Delete {what}? This cannot be undone.", err=True)):
        return
    try:
        with only_copy(paths.home()):
            store = Store(paths.home())
            store.erase(scope)
            if scope.group:
                store.save_settings(store.settings().without_group(scope.group))
    except AlreadyRunningError:
        raise UserError("voicecaller is running. Stop it, or delete from its display.") from None
    click.echo(f"Deleted {what}.")


def _known(name: str, groups: tuple[Group, ...]) -> Group:
    if group := group_named(name, groups):
        return group
    names = ", ".join(each.name for each in groups)
    remedy = f"choose from {names}" if groups else "start one with 'play --group NAME'"
    raise UserError(f"There is no group called {name!r}; {remedy}.")


def _month(text: str) -> Period:
    try:
        return month_numbered(text)
    except ValueError:
        raise UserError(f"--month {text!r} is not valid; give one as in 2026-12.") from None


def _whole_key(start: str, keys: list[str]) -> str:
    meant = [key for key in keys if key == start] or [k for k in keys if k.startswith(start)]
    if len(meant) != 1:
        trouble = "Several games have" if meant else "No game has"
        raise UserError(f"{trouble} an id that starts {start!r}; 'history' lists them.")
    return meant[0]


def _as_data(entry: Entry) -> dict[str, object]:
    key, day, game = entry
    return {
        "id": key,
        "date": day and day.isoformat(),
        "group": game.group,
        "game": game.game,
        "finished": game.winners is not None,
        "totals": game.totals,
        "winners": game.winners or (),
        "wins": [
            {"round": number, "prize": prize, "player": player, "points": points}
            for number, prize, _, player, points in game.wins
        ],
    }


def _heading(entry: Entry) -> str:
    game = entry.summary
    whose = f" for {game.group}" if game.group else ""
    return f"{entry.date or 'Undated'}  {game.title}{whose}, {game.outcome}"


def _as_text(entry: Entry) -> str:
    game, word = entry.summary, entry.summary.round_word.capitalize()
    ranked = sorted(game.totals.items(), key=lambda score: -score[1])
    scores = ", ".join(f"{player}: {points}" for player, points in ranked)
    wins = (f"{word} {win.round}: {win.title} to {win.player}, {win.points}" for win in game.wins)
    lines = (_heading(entry), scores or "Just calling", *wins, f"Id: {entry.key[:_ID_LETTERS]}")
    return "\n  ".join(lines)


def _league_lines(table: Iterable[Standing]) -> Iterator[str]:
    """In words, and not in columns, for a screen reader or a braille line."""
    for at, each in places(table):
        tally = f"won {each.games_won} of {each.played}, prizes {each.prizes}, points {each.points}"
        yield f"{at}. {each.player}: {tally}"
