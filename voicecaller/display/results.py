"""Verdicts, scores and winners, as the page shows them."""

from collections.abc import Mapping, Sequence

from voicecaller.dialogue.effects import Say
from voicecaller.dialogue.lines import VERDICTS
from voicecaller.dialogue.naming import short_names
from voicecaller.display.naming import Json, points, shown
from voicecaller.rules.facts import Result, Verdict
from voicecaller.rules.game import Game

_Ruling = tuple[str, Result, tuple[str, ...]]
Details = Mapping[_Ruling, str | None]
"""The line that won, or the token that had not been called."""

_MOST_WINNERS_NAMED = 4
_MOST_VERDICTS_SHOWN = 2
_MOST_TOKENS_SHOWN = 5


def since_the_last_call(game: Game) -> list[tuple[Verdict, ...]]:
    """The settlements still standing, oldest first."""
    settled = (each.verdicts for each in game.settled_since_the_call)
    return [verdicts for verdicts in settled if verdicts[0].result is not Result.WITHDRAWN]


def details(game: Game, said: Sequence[Say], known: Details) -> Details:
    """Each new verdict's are taken from the words that announced it, as no fact holds them."""

    def announced(verdict: Verdict) -> str | None:
        for values in (say.values for say in said if say.line in VERDICTS):
            is_it = (values.get("player"), values.get("points", 0)) == (
                verdict.player,
                verdict.points,
            )
            if is_it and (detail := values.get("what") or values.get("token")):
                return str(detail)
        return None

    standing = (verdict for settled in since_the_last_call(game) for verdict in settled)
    return {_ruling(each): known.get(_ruling(each)) or announced(each) for each in standing}


def _ruling(verdict: Verdict) -> _Ruling:
    """What stays the same when a win is moved or shared, or its player is renamed."""
    return verdict.claim, verdict.result, verdict.tokens


def verdicts(game: Game, told: Details) -> list[Json]:
    """They stay until play goes on."""
    game = game.as_played  # The next round may have other prizes.
    shown_verdicts = []
    for settled in since_the_last_call(game):
        if len(settled) <= _MOST_VERDICTS_SHOWN:
            shown_verdicts += [_verdict(game, each, told.get(_ruling(each))) for each in settled]
        else:
            who = f"{winners(game, [verdict.player for verdict in settled])} {_shares(settled)}"
            what = f"for the {game.prize_title(settled[0].claim)}"
            shown_verdicts.append({"is_win": True, "who": who, "what": what, "tokens": []})
    return shown_verdicts[-_MOST_VERDICTS_SHOWN:]


def _shares(settled: Sequence[Verdict]) -> str:
    least, *_, most = sorted(verdict.points for verdict in settled)
    return f"{points(most)} each" if least == most else f"{least:,} to {points(most)}"


def _verdict(game: Game, verdict: Verdict, detail: str | None) -> Json:
    player = shown(game, verdict.player)
    if verdict.result is Result.VALID:
        what = f"for the {detail or game.prize_title(verdict.claim)}"
        tokens = verdict.tokens if len(verdict.tokens) <= _MOST_TOKENS_SHOWN else ()
        who = f"{player} wins {points(verdict.points)}"
        return {"is_win": True, "who": who, "what": what, "tokens": short_names(game, tokens)}
    if verdict.result is Result.LATE:
        what = "The next call had been made."
    else:
        what = f"{detail} has not been called." if detail else ""
    who = f"{player} is out this round." if verdict.out else f"No win for {player}."
    return {"is_win": False, "who": who, "what": what, "tokens": []}


def winners(game: Game, players: Sequence[str]) -> str:
    if len(players) > _MOST_WINNERS_NAMED:
        return f"{len(players)} players win"
    *others, last = (shown(game, player) for player in players)
    return f"{', '.join(others)} and {last} win" if others else f"{last} wins"


def scores(game: Game) -> list[Json]:
    colours = game.colours
    standings = {
        "caller's own": game.opponents,
        "winner": game.winners or (),
        "bingo": game.race_winners if game.in_round else (),
        "out this round": game.out if game.in_round else (),
        "Caller": (game.caller_of(game.round),) if game.in_round else (),
    }

    def notes(player: str) -> list[str]:
        colour = colours.get(player)
        own = [colour] if colour and colour != player.lower() else []
        return own + [note for note, players in standings.items() if player in players]

    return [
        {"player": shown(game, p), "colour": colours.get(p), "notes": notes(p), "points": total}
        for p, total in sorted(game.totals.items(), key=lambda score: -score[1])
    ]
