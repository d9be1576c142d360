"""Logo Bingo: brands, a bingo and then a full house in each round."""

from collections.abc import Sequence

from voicecaller.rules.board import CORNERS, LINES, SQUARES, Board, Combination
from voicecaller.rules.chance import shuffled
from voicecaller.rules.deck import Token
from voicecaller.rules.variant import Variant

_POINTS = {
    Combination.LINE: 100,
    Combination.CENTRE_LINE: 110,
    Combination.CORNERS: 110,
    Combination.FULL_HOUSE: 120,
}


class Logo(Variant):
    name = "logo"
    title = "Logo Bingo"
    round_word = "round"
    fewest_players = 2
    most_players = 4
    colours = ("purple", "green", "yellow", "red")
    bingos = (Combination.LINE, Combination.CENTRE_LINE, Combination.CORNERS)
    finale = Combination.FULL_HOUSE
    patterns = (*LINES, CORNERS)
    has_house_rules = True

    def default_rounds(self, players: int) -> int:
        return 3 if players == 3 else 4

    def call(self, token: Token, flourish: bool) -> str:
        name = _as_sentence(token.name)
        return (
            f"{name} {_as_sentence(token.tagline)} {name}" if flourish and token.tagline else name
        )

    def points(self, claim: Combination, tokens: Sequence[str], winners: int = 1) -> int:
        return _POINTS[claim] // winners

    def deal(self, names: Sequence[str], *key: object) -> Board:
        return Board.of(shuffled(names, *key)[:SQUARES])


def _as_sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
