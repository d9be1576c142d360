"""Cards that people have printed must hold in every release. Never update these to pass."""

from voicecaller.decks.catalogue import builtin_deck
from voicecaller.rules.cards import MOST_CARDS, card
from voicecaller.rules.chance import digest
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.variants import LOGO, NUMBERS

LARDER = (
    "Apple, Bread, Crème fraîche, Dates, Eggs, Fish & chips, Gâteau, Honey, Ice cream, Jalapeño, "
    "Kale, Lemon, Müsli, Nuts, Oats, Pâté, Quince, Rice, Soufflé, Tea, Udon, Vanilla, Weißwurst, "
    "Xigua, Yam, Za'atar, 5 spice, Żurek"
)
DECK = Deck("Larder", tuple(map(Token, LARDER.split(", "))))


def rows(variant, deck, number):
    return [", ".join(map(str, row)) for row in card(variant, deck, number).rows]


def every_card(variant, deck):
    return digest(repr([rows(variant, deck, n) for n in range(1, MOST_CARDS + 1)]))[:16]


def test_a_logo_card_never_changes():
    assert rows(LOGO, DECK, 7) == [
        "Xigua, Soufflé, Müsli, Nuts, Oats",
        "Za'atar, Tea, Lemon, Ice cream, Yam",
        "Kale, Gâteau, Bread, Fish & chips, Honey",
        "Quince, Dates, 5 spice, Crème fraîche, Apple",
        "Rice, Eggs, Jalapeño, Vanilla, Żurek",
    ]
    assert every_card(LOGO, DECK) == "b7bd78b5d030aa76"


def test_a_number_card_never_changes():
    assert rows(NUMBERS, NUMBERS.fixed_deck, 7) == [
        "B 12, I 20, N 37, G 56, O 72",
        "B 9, I 29, N 39, G 53, O 63",
        "B 14, I 26, None, G 57, O 64",
        "B 13, I 19, N 35, G 58, O 69",
        "B 5, I 23, N 43, G 47, O 62",
    ]
    assert every_card(NUMBERS, NUMBERS.fixed_deck) == "8e80663bc22edf4a"


def test_the_built_in_deck_keeps_its_names_and_so_its_cards():
    assert rows(LOGO, builtin_deck(), 7) == [
        "Oxo, Tesco, Maltesers, Skittles, Jaffa Cakes",
        "Nutella, Ribena, Smarties, Pot Noodle, Tetley",
        "Haribo, Heinz, Irn-Bru, Lucozade, Colgate",
        "Vimto, Duracell, Persil, Lego, Hovis",
        "Mr Kipling, KitKat, Twix, Flumps, Coca-Cola",
    ]
    assert every_card(LOGO, builtin_deck()) == "e50fb9d6226eb214"


def test_order_capitals_taglines_and_the_decks_name_do_not_change_a_card():
    retyped = Deck("Pantry", tuple(Token(n.lower(), "Tasty") for n in reversed(DECK.names)))
    assert rows(LOGO, retyped, 7) == [row.lower() for row in rows(LOGO, DECK, 7)]


def test_changing_one_name_changes_how_nearly_every_card_starts():
    other = Deck("Larder", (*DECK.tokens[1:], Token("Apricot")))
    starts = [[card(LOGO, deck, n).rows[0][:2] for deck in (DECK, other)] for n in range(1, 201)]
    assert sum(ours == theirs for ours, theirs in starts) <= 2
