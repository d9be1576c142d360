"""Printed cards. A card's number and its deck fix what is on it, in every release."""

import unicodedata

from voicecaller.rules.board import Board
from voicecaller.rules.chance import digest
from voicecaller.rules.deck import Deck
from voicecaller.rules.variant import Variant

MOST_CARDS = 999


def card(variant: Variant, deck: Deck, number: int) -> Board:
    """Only the set of names counts: their order, capitals and taglines do not.

    Decks that differ by one name get unrelated cards, so a glance at a corner tells them apart.
    """
    names = {_plain(name): name for name in deck.names}
    dealt = variant.layout.card(list(names), number, "card", fingerprint(deck))
    return Board(tuple(tuple(square and names[square] for square in row) for row in dealt.rows))


def fingerprint(deck: Deck) -> str:
    return digest("\0".join(sorted(map(_plain, deck.names))))


def _plain(name: str) -> str:
    return unicodedata.normalize("NFC", name).upper()
