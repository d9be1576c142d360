"""What things on the table are called."""

from collections.abc import Iterable, Sequence

from voicecaller.dialogue import recorded
from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.parts import Place
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.rules.board import Board, Shape, Way
from voicecaller.rules.claims import Prospect
from voicecaller.rules.facts import Result, Verdict
from voicecaller.rules.game import Game
from voicecaller.rules.layout import Layout
from voicecaller.rules.prizes import Prize, Stage
from voicecaller.rules.tokens import as_sentence
from voicecaller.words import spell

MOST_NAMES_SPOKEN = 6
MOST_TOKENS_SPOKEN = 5

_LIST = Phrasing("{items:and}")
_FAILED_CLAIMS = {Result.LATE: "late claim", Result.FALSE: "false call"}
_WHOLE_BOARD = {"full_house", "blackout"}
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")


def way_name(way: Way, layout: Layout) -> str | None:
    """None if it goes by the name of its prize."""
    match way.shape:
        case Shape.ROW:
            return f"{_position(way.index, layout.height, 'top', 'bottom')} row"
        case Shape.COLUMN:
            return f"{_position(way.index, layout.width, 'first', 'last')} column"
        case Shape.DIAGONAL:
            return f"diagonal from the top {'right' if way.index else 'left'}"
        case Shape.CORNERS:
            return "four corners"
    return None


def _position(index: int, count: int, first: str, last: str) -> str:
    if index in (0, count - 1):
        return last if index else first
    return "middle" if 2 * index + 1 == count else _ORDINALS[index]


def prospect_name(prospect: Prospect, layout: Layout) -> str:
    return way_name(prospect.way, layout) or prospect.prize.title


def win_name(prospect: Prospect) -> str:
    """As in "that's a line"."""
    is_a_line = prospect.way.shape in (Shape.ROW, Shape.COLUMN, Shape.DIAGONAL)
    return "a line" if is_a_line else prospect.prize.summary.removeprefix("any ")


def declaration_name(place: Place | None, prize: Prize, layout: Layout) -> str:
    """What a player declared, as exactly as they did."""
    ways = [way for way in prize.ways if place and place.describes(way, layout)]
    if ways and place and place.shape is Shape.DIAGONAL:
        return "diagonal"
    return (way_name(ways[0], layout) if len(ways) == 1 else None) or prize.title


def stage_title(game: Game, prize: str) -> str:
    """Whichever line won a race, it was "the bingo"."""
    return "bingo" if game.race and game.race.named(prize) else game.prize_title(prize)


def verdict_title(game: Game, verdict: Verdict) -> str:
    return _FAILED_CLAIMS.get(verdict.result) or stage_title(game, verdict.claim)


def stage_called(stages: Iterable[Stage], name: str) -> Stage | None:
    """The name may be a prize's, a pattern's, or "bingo"."""
    names = {name, name.replace("-", "_")}
    if names & _WHOLE_BOARD:
        names |= _WHOLE_BOARD
    return next((s for s in stages if s.title == name or any(map(s.named, names))), None)


def prize_list(game: Game) -> Say:
    return saying(_LIST, items=[stage.summary for stage in game.stages])


def length_of(game: Game) -> str:
    rounds, target = game.rounds, game.target
    limits = (
        rounds and f"{rounds} {game.variant.round_word}{'s' * (rounds > 1)}",
        target and f"first to {target}",
    )
    return ", or ".join(limit for limit in limits if limit)


def only_prize(game: Game) -> Say:
    """For a player who claims something else."""
    prize = game.stage.prizes[0]
    line = Line.PLAYING_FOR if game.has_choice_of_prize or game.race else Line.ONLY_PRIZE
    return saying(line, summary=prize.summary, what=prize.title)


def board_owner(game: Game, player: str, board: Board) -> str:
    """The player or, of several boards, "Ann's second ticket"."""
    boards = game.known_boards(player)
    if len(boards) == 1:
        return player
    return f"{player}'s {_nth(boards.index(board), game.layout.noun)}"


def _nth(index: int, noun: str) -> str:
    return f"{_ORDINALS[index]} {noun}" if index < len(_ORDINALS) else f"{noun} {index + 1}"


def square_on(game: Game, player: str, board: Board, token: str) -> dict[str, str]:
    """The values for a line that says where a token lies."""
    square = board.find(token)
    assert square is not None
    row, column = (in_words(index + 1) for index in square)
    return {"player": board_owner(game, player, board), "row": row, "column": column}


def last_call(game: Game) -> Say:
    if not game.called:
        return saying(Line.NO_CALLS)
    token = game.called[-1]
    if clue := game.clue_for(token):
        return recorded.last_clue(game) or saying(Line.LAST_CLUE, clue=as_sentence(clue))
    return saying(Line.LAST_CALL, token=token)


def in_words(number: int) -> str:
    return "-".join(spell(number))


def short_names(game: Game, tokens: Iterable[str]) -> list[str]:
    return [game.variant.short_name(token) for token in tokens]


def roll_call(players: Sequence[str]) -> Sequence[str]:
    """The players by name, unless that would take too long."""
    return players if len(players) <= MOST_NAMES_SPOKEN else [f"{len(players)} players"]
