"""90-ball bingo, as in a British hall: a line, two lines and the full house."""

from dataclasses import dataclass
from itertools import combinations, pairwise

from voicecaller.rules.board import Shape, Way
from voicecaller.rules.deck import Token
from voicecaller.rules.nicknames import NICKNAMES
from voicecaller.rules.prizes import Prize, Stage
from voicecaller.rules.tickets import Tickets
from voicecaller.rules.tokens import Balls, number_of
from voicecaller.rules.variant import Variant
from voicecaller.words import spell


@dataclass(frozen=True)
class HallBalls(Balls):
    """A nickname, then the digits, then the number. Any of the three may be read back."""

    def token(self, number: int) -> Token:
        nickname, *others = NICKNAMES[number]
        return Token(str(number), nickname, aliases=(_digits(number), nickname, *others))

    def call(self, token: Token, flourish: bool) -> str:
        number = number_of(token.name)
        words = "-".join(spell(number))
        if not flourish:
            return f"{words.capitalize()}."
        plain = _digits(number) if number < 10 else f"{_digits(number)}, {words}"
        return f"{token.tagline}. {plain}." if token.tagline else f"{plain}."


def _digits(number: int) -> str:
    tens, units = (spell(digit)[0] for digit in divmod(number, 10))
    if number < 10:
        return f"On its own, {units}"
    return (f"{tens} and {units}" if number % 10 else f"{tens}-oh").capitalize()


BALLS = HallBalls(90)

_COLUMN_STARTS = (1, *range(10, 90, 10), 91)
_COLUMNS = tuple(tuple(map(str, range(first, end))) for first, end in pairwise(_COLUMN_STARTS))
_TICKET = Tickets(3, 9, column_tokens=_COLUMNS, noun="ticket")
_PAIRS = tuple(Way(upper.squares + lower.squares) for upper, lower in combinations(_TICKET.rows, 2))

_ANY_FIVE = Way(_TICKET.whole.squares, count=5)
_ENDS = Way(_TICKET.rows[0].squares + _TICKET.rows[-1].squares, Shape.CORNERS, count=4)

_FIVE = Prize("first_five", "first five", "the first five", (_ANY_FIVE,), expires=True)
_CORNERS = Prize("corners", "corners", "the corners", (_ENDS,), expires=True)
_LINE = Prize("line", "line", "one line", _TICKET.rows, 1, expires=True, rows=1)
_TWO = Prize("two_lines", "two lines", "two lines", _PAIRS, 2, expires=True, rows=2)
_HOUSE = Prize(
    "full_house", "full house", "the full house", (_TICKET.whole,), 3, expires=True, rows=3
)

_CHOICES = {
    "first-five": Stage((_FIVE,), "The first five: any five numbers on one ticket, for 1 point."),
    "corners": Stage(
        (_CORNERS,), "The corners: both ends of the top and bottom rows, for 1 point."
    ),
    "line": Stage((_LINE,), "One line: all five numbers across a row, for 1 point."),
    "two-lines": Stage((_TWO,), "Two lines, on the same ticket, for 2 points."),
    "full-house": Stage((_HOUSE,), "The full house: all fifteen on one ticket, for 3 points."),
}

NINETY = Variant(
    "ninety",
    "90-ball bingo",
    _TICKET,
    BALLS,
    stages=(),
    lessons=(
        "Each ticket has three rows of five numbers. When I call one you have, mark it. "
        "We play for one line, then two lines, then the full house.",
        "Shout as soon as you have it. I'll ask who you are, then you read your numbers out, or "
        "say your ticket's number. The prizes score 1, 2 and 3, and the highest total wins.",
    ),
    round_word="hand",
    house_rules=("late", "false-call", "check", "draws"),
    own_rules=("late=allow", "false-call=warn"),
    prize_choices=_CHOICES,
).playing_for(("line", "two-lines", "full-house"))
