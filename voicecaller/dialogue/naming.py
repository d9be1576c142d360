"""What things on the table are called."""

from collections.abc import Iterable, Sequence

from voicecaller.dialogue.effects import Say, saying
from voicecaller.dialogue.intents import Place
from voicecaller.dialogue.lines import Line
from voicecaller.rules.board import Shape, Way
from voicecaller.rules.claims import Prospect
from voicecaller.rules.game import Game
from voicecaller.rules.layout import Layout
from voicecaller.rules.prizes import Prize
from voicecaller.words import spell

MOST_NAMES_SPOKEN = 6
MOST_TOKENS_SPOKEN = 5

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


def declaration_name(place: Place | None, prize: Prize, layout: Layout) -> str:
    """What a player declared, as exactly as they did."""
    ways = [way for way in prize.ways if place and place.describes(way, layout)]
    if ways and place and place.shape is Shape.DIAGONAL:
        return "diagonal"
    return (way_name(ways[0], layout) if len(ways) == 1 else None) or prize.title


def prize_title(game: Game, name: str) -> str:
    return next(prize.title for stage in game.stages if (prize := stage.named(name)))


def only_prize(game: Game) -> Say:
    """For a player who claims something else."""
    prize = game.stage.prizes[0]
    return saying(Line.ONLY_PRIZE, summary=prize.summary, what=prize.title)


def in_words(number: int) -> str:
    return "-".join(spell(number))


def short_names(game: Game, tokens: Iterable[str]) -> list[str]:
    return [game.variant.short_name(token) for token in tokens]


def roll_call(players: Sequence[str]) -> Sequence[str]:
    """The players by name, unless that would take too long."""
    return players if len(players) <= MOST_NAMES_SPOKEN else [f"{len(players)} players"]
