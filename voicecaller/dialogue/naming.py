"""What things on the table are called."""

from collections.abc import Iterable, Sequence

from voicecaller.dialogue.intents import Place
from voicecaller.rules.board import LINES, Combination, Pattern, Shape
from voicecaller.rules.game import Game
from voicecaller.words import spell

MOST_NAMES_SPOKEN = 6

_ROWS = ("top", "second", "middle", "fourth", "bottom")
_COLUMNS = ("first", "second", "middle", "fourth", "last")
_COMBINATIONS = {
    Combination.LINE: "line",
    Combination.CENTRE_LINE: "centre line",
    Combination.CORNERS: "four corners",
    Combination.FULL_HOUSE: "full house",
}


def combination_name(combination: Combination) -> str:
    return _COMBINATIONS[combination]


def pattern_name(pattern: Pattern) -> str:
    match pattern.shape:
        case Shape.ROW:
            return f"{_ROWS[pattern.index]} row"
        case Shape.COLUMN:
            return f"{_COLUMNS[pattern.index]} column"
        case Shape.DIAGONAL:
            return f"diagonal from the top {'right' if pattern.index else 'left'}"
    return combination_name(pattern.combination)


def declaration_name(place: Place | None, combination: Combination) -> str:
    """What a player declared, as exactly as they did."""
    if place and place.shape is Shape.DIAGONAL:
        return "diagonal"
    if place and place.index is not None:
        return next(pattern_name(pattern) for pattern in LINES if place.describes(pattern))
    return combination_name(combination)


def in_words(number: int) -> str:
    return "-".join(spell(number))


def short_names(game: Game, tokens: Iterable[str]) -> list[str]:
    return [game.variant.short_name(token) for token in tokens]


def roll_call(players: Sequence[str]) -> Sequence[str]:
    """The players by name, unless that would take too long."""
    return players if len(players) <= MOST_NAMES_SPOKEN else [f"{len(players)} players"]
