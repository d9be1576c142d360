"""Taking charge of boards."""

from collections.abc import Sequence
from dataclasses import replace

from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.naming import in_words
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.dialogue.turn import Turn
from voicecaller.rules.board import Board
from voicecaller.rules.claims import prospects
from voicecaller.rules.facts import BoardAdded, BoardHeld
from voicecaller.rules.game import Game

_DEALS_TRIED = 50
_PROVIDED = Phrasing(
    "I have a {noun} for {player}, and I'll mark it. To do without, say: {player} is on cardboard.",
    "I'll mark a {noun} for {player}.",
)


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


def take_charge(turn: Turn, player: str) -> bool:
    """Of their printed cards, or else of a new board. False if none could be dealt."""
    boards = turn.game.known_boards(player) or _fair_board(turn.game)
    hold_boards(turn, player, boards)
    return bool(boards)


def _fair_board(game: Game) -> tuple[Board, ...]:
    """One that has not won yet, like everybody else's. Late in a round there may be none."""
    key = ("board", game.setup.seed, len(game.facts))
    for attempt in range(_DEALS_TRIED):
        board = game.layout.deal(game.deck.names, *key, attempt)
        ways = (way for stage in game.on_offer for way in prospects(game, [board], stage))
        if not game.in_round or all(way.needs for way in ways):
            return (board,)
    return ()


def provide_boards(turn: Turn) -> None:
    """Nobody who is looked after has to ask twice, in this game or a later one."""
    for player in filter(turn.state.settings.looks_after, turn.game.people):
        if player not in turn.game.boards and take_charge(turn, player):
            turn.say(_PROVIDED, player=player, noun=turn.game.layout.noun)


def follow_rename(turn: Turn, old: str, new: str) -> None:
    """The old name keeps its help too, as they may go by it another day."""
    settings = turn.state.settings
    if not settings.is_assisted(new):
        turn.assist(replace(settings.assistance_for(old), player=new))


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
