"""Theme bingo: any list of words, for a class, a care home or a party."""

from voicecaller.rules.layout import Layout
from voicecaller.rules.patterns import LINE
from voicecaller.rules.tokens import Names
from voicecaller.rules.variant import Variant

_BOARD = Layout(5, 5)

THEME = Variant(
    "theme",
    "Theme bingo",
    _BOARD,
    Names(),
    stages=(LINE.stage(_BOARD, points=1),),
    lessons=(
        "Everyone has a board of words. When I call one you have, mark it. "
        "Get a whole line across, down or corner to corner, and shout bingo.",
        "I'll ask who you are, then you read your line out, or say your card's number. "
        "Each win scores 1, and a wrong shout costs nothing.",
        "For a quiz, say: call the clues. Then I give only a clue, and you mark its answer.",
    ),
    house_rules=("check", "calls", "draws"),
    widths=(3, 4, 5),
    takes_patterns=True,
)
