"""75-ball number bingo: a line wins the hand and scores its sum."""

from collections import Counter
from collections.abc import Sequence

from voicecaller.rules.board import CENTRE, LINES, SIDE, WHOLE, Board, Combination, Pattern
from voicecaller.rules.chance import shuffled
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.variant import Variant
from voicecaller.words import spell, spoken

LETTERS = "BINGO"
_PER_LETTER = 15


def name_of(number: int) -> str:
    return f"{LETTERS[(number - 1) // _PER_LETTER]} {number}"


def number_of(token: str) -> int:
    return int(token[2:])


def _column_of(token: str) -> int:
    return LETTERS.index(token[0])


def _token(number: int) -> Token:
    # "I 22" comes out unstressed without the comma.
    name = name_of(number)
    return Token(name, say=name.replace(" ", ", "), aliases=(str(number),))


DECK = Deck("75 numbers", tuple(map(_token, range(1, SIDE * _PER_LETTER + 1))))

_POSSIBLE_LETTERS = {"BINGO", "BIGO", "NNNN", *(letter * SIDE for letter in "BIGO")}


class Numbers(Variant):
    name = "numbers"
    title = "Number bingo"
    round_word = "hand"
    fewest_players = 1
    most_players = 100
    fixed_deck = DECK
    bingos = (Combination.LINE,)
    finale = Combination.LINE
    patterns = LINES
    has_free_space = True
    open_table = True
    default_target = 1000

    def claim_for(self, pattern: Pattern) -> Combination:
        return Combination.LINE

    def is_possible(self, tokens: Sequence[str]) -> bool:
        return "".join(token[0] for token in sorted(tokens, key=number_of)) in _POSSIBLE_LETTERS

    def could_be_part(self, tokens: Sequence[str]) -> bool:
        letters = Counter(token[0] for token in tokens)
        return any(letters <= Counter(line) for line in _POSSIBLE_LETTERS)

    def call(self, token: Token, flourish: bool) -> str:
        number = number_of(token.name)
        digits = ", ".join(spoken(list(str(number)))).capitalize()
        plain = f"{token.name[0]}, {'-'.join(spell(number))}."
        echo = digits if number > 9 else f"Number {digits.lower()}"
        return f"{plain} {echo}." if flourish else plain

    def short_name(self, token: str) -> str:
        return str(number_of(token))

    def fits(self, token: str, column: int) -> bool:
        return _column_of(token) == column

    def points(self, claim: Combination, tokens: Sequence[str], winners: int = 1) -> int:
        return sum(map(number_of, tokens))

    def deal(self, names: Sequence[str], *key: object) -> Board:
        order = shuffled(names, *key)
        columns = [[name for name in order if self.fits(name, c)] for c in range(SIDE)]
        return Board.of([None if r == c == CENTRE else columns[c][r] for r, c in WHOLE.squares])
