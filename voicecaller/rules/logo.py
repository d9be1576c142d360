"""Logo Bingo: brands, a bingo and then a full house in each round."""

from voicecaller.rules.layout import Layout
from voicecaller.rules.prizes import Prize, Stage
from voicecaller.rules.tokens import Names
from voicecaller.rules.variant import Variant

_BOARD = Layout(5, 5)
_THROUGH = tuple(line for line in _BOARD.lines if _BOARD.centre in line.squares)
_BESIDE = tuple(line for line in _BOARD.lines if line not in _THROUGH)

_LINE = Prize("line", "line", "row or column", _BESIDE, 100, expires=True)
_CENTRE = Prize(
    "centre_line", "centre line", "line through the centre", _THROUGH, 110, expires=True
)
_CORNERS = Prize("corners", "four corners", "four corners", (_BOARD.corners,), 110, expires=True)
_HOUSE = Prize(
    "full_house",
    "full house",
    "the full house",
    (_BOARD.whole,),
    120,
    is_divided=True,
    most_spares=24,
)

LOGO = Variant(
    "logo",
    "Logo Bingo",
    _BOARD,
    Names(),
    stages=(
        Stage(
            (_LINE, _CENTRE, _CORNERS),
            f"A row or column scores {_LINE.points}; a diagonal, any line through the centre or "
            f"four corners, {_CENTRE.points}.",
            is_race=True,
        ),
        Stage((_HOUSE,), f"A full house, all 25, scores {_HOUSE.points}."),
    ),
    lessons=(
        "Lay any 25 of your tokens on your board. When I call a brand you have, turn it over. "
        "Get a line of five, or the four corners, and shout bingo.",
        "Shout before the next call. I'll ask who you are and which line, then you read it out. "
        "A line scores 100. Through the centre, or the corners, scores 110.",
        "Then play on. Turn over all 25 and shout full house, for 120 and the end of the round. "
        "After the last round, the highest total wins.",
    ),
    fewest_players=2,
    most_players=4,
    colours=("purple", "green", "yellow", "red"),
    house_rules=("caller", "bingos", "late", "false-call", "check", "draws"),
    default_rounds=lambda players: 3 if players == 3 else 4,
)
