"""What the page shows of a game: only what the table already knows, never the draws to come."""

from dataclasses import asdict
from itertools import zip_longest
from typing import Any

from voicecaller.dialogue.expectation import Topic
from voicecaller.display import buttons
from voicecaller.rules.board import Board
from voicecaller.rules.game import Game

Json = dict[str, Any]

_RECENT_CALLS = 5
_MOST_WINNERS_NAMED = 4


def view(game: Game | None, waiting_for: Topic, tagline: str | None) -> Json:
    if game and game.abandoned:
        game = None
    return {
        "controls": [asdict(control) for control in buttons.controls(game, waiting_for)],
        "question": asdict(buttons.question(game, waiting_for)),
        "stage": _stage(game, tagline),
        "title": game.variant.title if game else "voicecaller",
        "progress": _progress(game) if game else [],
        "recent": game.called[::-1][:_RECENT_CALLS] if game else [],
        "called": _called(game) if game else None,
        "wins": _wins(game) if game else [],
        "scores": _scores(game) if game else [],
        "boards": [_board(game, p, b) for p in game.boards for b in game.boards[p]] if game else [],
    }


def _stage(game: Game | None, tagline: str | None) -> Json:
    if game is None:
        return {"headline": "Bingo", "note": None}
    if game.winners:
        return {"headline": _winners(game.winners), "note": "Game over"}
    if game.in_round and game.called:
        return {"headline": game.called[-1], "note": tagline}
    word = game.variant.round_word.capitalize()
    if game.in_round or not game.round:
        return {"headline": f"{word} {game.round or 1}", "note": "Eyes down"}
    return {"headline": f"{word} {game.round} is over", "note": None}


def _winners(winners: tuple[str, ...]) -> str:
    *others, last = map(_shown, winners)
    if len(winners) > _MOST_WINNERS_NAMED:
        return f"{len(winners)} joint winners"
    return f"{', '.join(others)} and {last} win" if others else f"{last} wins"


def _progress(game: Game) -> list[str]:
    rounds, target = game.setup.rounds, game.setup.target
    length = f" of {rounds}" if rounds else ""
    return [
        f"{game.variant.round_word.capitalize()} {game.round or 1}{length}",
        *([f"First to {target:,}"] if target else []),
        *([f"Call {len(game.called)} of {len(game.deck.names)}"] if game.called else []),
    ]


def _called(game: Game) -> Json:
    """Arranged for looking a token up, rather than in the order of the calls."""
    if not game.layout.column_tokens:
        return {"names": buttons.alphabetical(game.called)}
    return {
        "letters": [
            {
                "letter": letter,
                "numbers": [
                    {"text": int(game.variant.short_name(token)), "marked": token in game.called}
                    for token in tokens
                ],
            }
            for letter, tokens in zip_longest(
                game.layout.headings, game.layout.column_tokens, fillvalue=""
            )
        ]
    }


def _wins(game: Game) -> list[Json]:
    return [
        {"name": prize.summary.capitalize(), "worth": prize.points or "Its sum"}
        for stage in game.on_offer
        for prize in stage.prizes
    ]


def _scores(game: Game) -> list[Json]:
    colours = game.colours
    return [
        {
            "player": _shown(player),
            "colour": colours.get(player),
            "notes": _notes(game, player, colours.get(player)),
            "points": points,
        }
        for player, points in sorted(game.totals.items(), key=lambda score: -score[1])
    ]


def _notes(game: Game, player: str, colour: str | None) -> list[str]:
    notes = {
        colour or "": colour not in (None, player.lower()),
        "winner": player in (game.winners or ()),
        "bingo": game.in_round and player in game.race_winners,
        "out this round": game.in_round and player in game.out,
        "Caller": game.in_round and player == game.caller_of(game.round),
    }
    return [note for note, applies in notes.items() if applies]


def _board(game: Game, player: str, board: Board) -> Json:
    # Between rounds a board is waiting for the next one, so it is clear of marks.
    called = game.called if game.in_round or game.is_over else ()

    def square(token: str | None) -> Json | None:
        if token is None:
            return None
        text = game.variant.short_name(token)
        return {"text": text, "marked": token in called, "latest": token in called[-1:]}

    return {
        "player": _shown(player),
        "letters": list(game.layout.headings),
        "rows": [[square(token) for token in row] for row in board.rows],
    }


def _shown(player: str) -> str:
    return player.capitalize() if player.islower() else player
