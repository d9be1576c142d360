"""Taking charge of boards."""

from collections.abc import Sequence

from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import in_words
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.board import Board
from voicecaller.rules.facts import BoardAdded, BoardHeld


def hold_boards(turn: Turn, player: str, boards: Sequence[Board], keep: bool = False) -> None:
    """`keep` adds them to any that are held already."""
    for board in boards:
        is_extra = keep and player in turn.game.boards
        turn.record(BoardAdded(player, board) if is_extra else BoardHeld(player, board))
        turn.report("board", player=player, rows=board.rows)
        keep = True


def deal(turn: Turn, player: str, count: int = 1, keep: bool = False) -> None:
    game = turn.game
    key = ("board", game.setup.seed, len(game.facts))
    hold_boards(turn, player, game.layout.deal_several(game.deck.names, count, *key), keep)


def say_dealt(turn: Turn, player: str) -> None:
    count = len(turn.game.known_boards(player))
    line = Line.DEALT_SEVERAL if count > 1 else Line.DEALT
    turn.say(line, player=player, count=in_words(count), noun=turn.game.layout.noun)


def among_holders(turn: Turn, named: Sequence[str], holders: Sequence[str]) -> list[str]:
    """Those named who have a board, or else all who do. The caller says who has none."""
    word, noun = turn.game.variant.round_word, turn.game.layout.noun
    lacking = [player for player in named if player not in holders]
    if not holders:
        turn.say(Line.NO_BOARDS, word=word, noun=noun)
    for player in lacking if holders else ():
        turn.say(Line.NO_BOARD, player=player, noun=noun)
    return [player for player in named or holders if player not in lacking]
