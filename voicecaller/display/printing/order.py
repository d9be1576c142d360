"""What is to be printed, and the words that every kind of file gives it."""

import unicodedata
from dataclasses import dataclass, replace

from voicecaller.decks.catalogue import builtin_deck
from voicecaller.errors import FlagError
from voicecaller.rules.cards import MOST_CARDS
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.variant import Variant
from voicecaller.words import in_words, normalise, spell

FREE = "FREE"
USUAL_COUNT = 4
MOST_SETS = 20
"""Of tokens, or blank boards."""
LABEL_WIDTH = 18
"""Two of these go across a braille page."""


@dataclass(frozen=True)
class Order:
    variant: Variant
    deck: Deck
    cards: range
    paper: str = "a4"
    blank_boards: int = 0
    token_sets: int = 0
    per_page: int = 1
    checklist: bool = False
    label_width: int = LABEL_WIDTH
    """In braille cells."""

    @property
    def title(self) -> str:
        if self.variant.fixed_deck or self.deck == builtin_deck():
            return self.variant.title
        deck = replace(self.deck, name=visible(self.deck.name))
        return self.variant.title_with(deck) if self.variant.widths else deck.name

    @property
    def sorted_tokens(self) -> list[Token]:
        if self.variant.has_numbers:
            return list(self.deck.tokens)
        return sorted(self.deck.tokens, key=lambda token: _in_order(token.name))

    @property
    def checklist_entries(self) -> list[str]:
        """Every token and, for a person who does the calling, its tagline."""
        if self.variant.has_numbers:
            return list(self.deck.names)
        return [": ".join(filter(None, (t.name, t.tagline))) for t in self.sorted_tokens]

    def card_name(self, number: int) -> str:
        return f"{self.variant.layout.card_noun.capitalize()} {number}"

    def how_to_claim(self, number: int) -> str:
        words = in_words(number).replace("hundred ", "hundred and ")
        return f"Say “bingo, {self.variant.layout.card_noun} {words}”"


def card_numbers(first: int, count: int, has_extras: bool) -> range:
    """The extras are a checklist, blank boards and tokens, any of which may be printed alone."""
    if not (count or has_extras):
        remedy = "give --count, --checklist, --blank-boards or --token-sets"
        raise FlagError("There is nothing to print", remedy, "ask for a card or more")
    if first + count - 1 > MOST_CARDS:
        raise FlagError(
            f"Card numbers stop at {MOST_CARDS}",
            "lower --first or --count",
            "ask for fewer, or start lower",
        )
    return range(first, first + count)


def row_name(index: int) -> str:
    """In words, so that it is not taken for a square's number."""
    return f"Row {' '.join(spell(index + 1))}"


def visible(text: str) -> str:
    """On one line, with accents joined to their letters."""
    composed = unicodedata.normalize("NFC", text)
    # Soft hyphens and the like are invisible by nature, so nothing is lost with them.
    return " ".join("".join(c for c in composed if unicodedata.category(c) != "Cf").split())


def described(character: str) -> str:
    return unicodedata.name(character, f"U+{ord(character):04X}").lower()


def _in_order(name: str) -> list[str]:
    """Éclair among the Es, and 9 before 10."""
    return [word.zfill(9) if word.isdigit() else word for word in normalise(name)]
