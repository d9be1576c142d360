"""What the host's page shows of the record."""

from collections.abc import Iterable, Sized

from voicecaller.display.naming import Json, sentence
from voicecaller.rules.groups import Group
from voicecaller.rules.record import Entry, Findings, in_full, month_numbered, places


def page(found: Findings, groups: Iterable[Group], months: Iterable[str], damaged: Sized) -> Json:
    return {
        "groups": [{"name": group.name, "players": group.players} for group in groups],
        "months": [(month, month_numbered(month).name) for month in months],
        "count": found.games,
        "damaged": len(damaged),
        "league": [{"place": at, **standing._asdict()} for at, standing in places(found.league)],
        "games": list(map(_game, found.latest)),
    }


def _game(entry: Entry) -> Json:
    key, day, game = entry
    rounds: dict[int, dict[str, list[str]]] = {}
    for win in game.wins:
        rounds.setdefault(win.round, {}).setdefault(win.title, []).append(win.player)
    return {
        "key": key,
        "date": in_full(day) if day else "Undated",
        "title": f"{game.title} for {game.group}" if game.group else game.title,
        "outcome": sentence(game.outcome),
        "wins": [
            {"prize": f"{game.round_word.capitalize()} {number}, {prize}", "players": players}
            for number, prizes in rounds.items()
            for prize, players in prizes.items()
        ],
    }
