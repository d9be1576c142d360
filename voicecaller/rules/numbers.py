"""75-ball number bingo: a line wins the hand and scores its sum."""

from voicecaller.rules.layout import Layout
from voicecaller.rules.prizes import Prize, Stage
from voicecaller.rules.tokens import Balls
from voicecaller.rules.variant import Variant

BALLS = Balls(75, "BINGO")
DECK = BALLS.deck

_CARD = Layout(5, 5, True, BALLS.in_columns(5), BALLS.letters)
_LINE = Prize("line", "line", "any line of five", _CARD.lines, points=None)

NUMBERS = Variant(
    "numbers",
    "Number bingo",
    _CARD,
    BALLS,
    stages=(Stage((_LINE,), "Any line of five wins, and scores its total."),),
    lessons=(
        "Each of you needs a 75-ball card. When I call a number you have, mark it. "
        "The centre is free. Get five across, down or corner to corner, and shout bingo.",
        "I'll ask who you are, then you read your line out. You score its total. "
        "A wrong shout costs nothing, and the highest total wins the game.",
    ),
    round_word="hand",
    house_rules=("check", "draws", "columns"),
    takes_patterns=True,
    default_rounds=lambda players: None,
    default_target=1000,
)
