"""What a game draws, and how each draw is called."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from voicecaller.rules.deck import Deck, Token
from voicecaller.words import spell, spoken


@dataclass(frozen=True)
class Names:
    """The tokens of whichever deck the table chooses."""

    @property
    def deck(self) -> Deck | None:
        return None

    def call(self, token: Token, flourish: bool) -> str:
        """The words that announce a token. Without the flourish, just its name."""
        name = as_sentence(token.name)
        return f"{name} {as_sentence(token.tagline)} {name}" if flourish and token.tagline else name

    def lead_in(self, token: Token) -> str:
        """What is said before its recording."""
        return as_sentence(token.name)

    def short_name(self, token: str) -> str:
        """How a token is named in a list."""
        return token


@dataclass(frozen=True)
class Balls:
    """Numbers from 1, shared evenly among the letters if there are any."""

    count: int
    letters: str = ""

    @cached_property
    def deck(self) -> Deck:
        return Deck(f"{self.count} numbers", tuple(map(self.token, range(1, self.count + 1))))

    def token(self, number: int) -> Token:
        if not self.letters:
            return Token(str(number))
        letter = self.letters[(number - 1) * len(self.letters) // self.count]
        # "I 22" comes out unstressed without the comma.
        return Token(f"{letter} {number}", say=f"{letter}, {number}", aliases=(str(number),))

    def in_columns(self, width: int) -> tuple[tuple[str, ...], ...]:
        size = self.count // width
        return tuple(self.deck.names[at : at + size] for at in range(0, self.count, size))

    def call(self, token: Token, flourish: bool) -> str:
        number = number_of(token.name)
        words = "-".join(spell(number))
        plain = f"{token.name[0]}, {words}." if self.letters else f"{words.capitalize()}."
        digits = ", ".join(spoken(list(str(number)))).capitalize()
        echo = digits if number > 9 else f"Number {words}"
        return f"{plain} {echo}." if flourish else plain

    def lead_in(self, token: Token) -> str:
        return ""

    def short_name(self, token: str) -> str:
        return str(number_of(token))


TokenSet = Names | Balls


def number_of(token: str) -> int:
    return int(token.rpartition(" ")[2])


def total(tokens: Sequence[str]) -> int:
    return sum(map(number_of, tokens))


def as_sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?")) else f"{text}."
