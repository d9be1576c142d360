"""What the page shows of a game: only what the table already knows, never the draws to come."""

from dataclasses import asdict
from typing import Any

from voicecaller.dialogue.expectation import Topic
from voicecaller.display import buttons
from voicecaller.rules.board import Board, Combination
from voicecaller.rules.game import Game
from voicecaller.rules.numbers import LETTERS, number_of
from voicecaller.rules.variants import NUMBERS

Json = dict[str, Any]

_RECENT_CALLS = 5
_MOST_WINNERS_NAMED = 4
_COMBINATIONS = {
    Combination.LINE: "Row or column",
    Combination.CENTRE_LINE: "Line through the centre",
    Combination.CORNERS: "Four corners",
    Combination.FULL_HOUSE: "Full house",
}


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
        "boards": [_board(game, *held) for held in game.boards.items()] if game else [],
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
    if game.variant is not NUMBERS:
        return {"names": buttons.alphabetical(game.called)}
    return {
        "letters": [
            {
                "letter": letter,
                "numbers": [
                    {"text": number_of(token), "marked": token in game.called}
                    for token in game.deck.names
                    if token.startswith(letter)
                ],
            }
            for letter in LETTERS
        ]
    }


def _wins(game: Game) -> list[Json]:
    variant = game.variant
    if variant is NUMBERS:
        return [{"name": "Row, column or diagonal", "worth": "Its sum"}]
    gone = variant.bingos if game.in_round and not game.bingo_is_open else ()
    return [
        {"name": _COMBINATIONS[claim], "worth": variant.points(claim, ())}
        for claim in (*variant.bingos, variant.finale)
        if claim not in gone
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
        "bingo": game.in_round and player in game.bingo_winners,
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
        "letters": list(LETTERS) if game.variant is NUMBERS else [],
        "rows": [[square(token) for token in row] for row in board.rows],
    }


def _shown(player: str) -> str:
    return player.capitalize() if player.islower() else player
