"""How a player's boards stand, in words, for someone who cannot take in a grid."""

from collections.abc import Sequence

from voicecaller.dialogue.naming import board_owner, prospect_name, short_names
from voicecaller.dialogue.state import State
from voicecaller.display.naming import Json, sentence
from voicecaller.rules import claims
from voicecaller.rules.board import Board
from voicecaller.rules.claims import Prospect
from voicecaller.rules.game import Game

_NEAREST_LINES = 3


def marked(state: State, game: Game) -> tuple[str, ...]:
    """A board that is marked too soon would answer the clue. Later, the player needs the mark."""
    return game.called if all(map(state.may_show, game.called[-1:])) else game.called[:-1]


def prospects(game: Game, player: str, marks: Sequence[str]) -> list[Prospect]:
    """The ways that the player can still win, going by these marks alone, nearest first."""
    if not (game.in_round and player in game.still_in):
        return []
    stages = [stage for stage in game.on_offer if game.may_claim(player, stage)]
    ways = claims.open_prospects(game, player)
    ways = [each for each in ways if any(stage.named(each.prize.name) for stage in stages)]
    if len(marks) < len(game.called):
        ways = [each._replace(needs=each.board.needs(each.way, marks)) for each in ways]
    return sorted(ways, key=lambda each: len(each.needs))


def nearest_lines(game: Game, player: str, ways: Sequence[Prospect]) -> list[Json]:
    """Once a line is finished, nothing else matters."""
    finished = [each for each in ways if not each.needs]
    return [
        {
            "name": _line_name(game, player, each),
            "prize": sentence(each.prize.title),
            "needs": short_names(game, each.needs),
        }
        for each in (finished or ways)[:_NEAREST_LINES]
    ]


def hit(game: Game, player: str, marks: Sequence[str]) -> str:
    """Where the latest mark fell on the player's boards, and what it finished. Empty for a miss."""
    token, letters = marks[-1], game.layout.headings
    places = [
        _on(game, player, board, f"row {row + 1}, column {letters[column:][:1] or column + 1}")
        for board in game.known_boards(player)
        if (square := board.find(token))
        for row, column in [square]
    ]
    if not places or player not in game.still_in:
        return ""
    # A clue's answer may be marked only when the next clue is called.
    what = f" {token}" if game.clue_for(token) else ""
    words = f"Marked{what}: {'; '.join(places)}."
    for each in prospects(game, player, marks):
        if not each.needs and token in each.tokens:
            return f"{words} {_line_name(game, player, each)}: finished. Press Bingo."
    return words


def which_board(game: Game, player: str, board: Board) -> str:
    """As the caller has it, such as "fourth ticket". Empty if the player has only one."""
    return board_owner(game, player, board).removeprefix(player).removeprefix("'s ")


def _line_name(game: Game, player: str, way: Prospect) -> str:
    return sentence(_on(game, player, way.board, prospect_name(way, game.layout)))


def _on(game: Game, player: str, board: Board, place: str) -> str:
    which = which_board(game, player, board)
    return f"{which}, {place}" if which else place
