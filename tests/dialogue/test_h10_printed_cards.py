"""H10: the table says who has which printed card, and it is then a known board."""

import pytest

from tests.support.table import Table
from voicecaller.dialogue.assisting import LookAfter
from voicecaller.dialogue.boards import AssignCard
from voicecaller.dialogue.editing import AddToken
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.marking import ReadBoard, WhatDoINeed
from voicecaller.dialogue.parts import Mention
from voicecaller.rules.cards import card
from voicecaller.rules.variants import NINETY


def assign(table, players, *cards):
    return table.mean(Intent.of(AssignCard(tuple(players.split()), cards)))


@pytest.mark.parametrize("game", ["logo", "numbers", "ninety", "theme"])
@pytest.mark.parametrize("calls", [0, 3])
def test_the_card_is_the_printed_one_and_its_start_is_said(game, calls):
    table = Table(game, "Ann,Bob")
    if calls:
        table.call(calls)
    reply = assign(table, "Bob", 4)
    printed = card(table.game.variant, table.game.deck, 4)
    assert table.all("board") == [
        {"event": "board", "player": "Bob", "rows": printed.rows, "card": 4}
    ]
    assert table.game.known_boards("Bob") == (printed,)
    assert ", ".join(map(table.game.variant.short_name, printed.tokens()[:2])) in reply


@pytest.mark.parametrize(
    ("players", "cards", "given"),
    [
        ("Ann Bob", (7, 2), {"Ann": (7,), "Bob": (2,)}),
        ("Ann", (1, 2, 2), {"Ann": (1, 2)}),
        ("Ann Bob", (1, 2, 3), {}),
        ("Ann Bob", (5, 5), {}),
        ("Ann", (0,), {}),
        ("Ann Bob", (3, 1000), {}),
        ("Ann", (1, 2, 3, 4, 5, 6, 7), {"Ann": (1, 2, 3, 4, 5, 6)}),
    ],
)
def test_cards_pair_off_with_players_or_are_refused(players, cards, given):
    table = Table("ninety", "Ann,Bob")
    assert assign(table, players, *cards)
    assert table.game.given == given


def test_with_no_name_the_caller_asks_whose():
    table = Table("ninety", "Ann,Bob")
    assign(table, "", 4)
    table.say("Bob")
    assert table.game.given == {"Bob": (4,)}


def test_a_card_named_in_set_up_is_given_once_there_is_a_game():
    table = Table("numbers", None)
    table.say("Ann and Bob")
    assign(table, "Bob", 4)
    table.say("two hands")
    assert table.game.given == {"Bob": (4,)}


@pytest.mark.parametrize("named", ["Bob", ""])
def test_a_card_named_during_its_players_claim_checks_that_claim(named):
    table = Table("ninety", "Ann,Bob")
    ticket = card(NINETY, table.game.deck, 2)
    table.call(1)
    while all(ticket.needs(row, table.called) for row in NINETY.layout.rows):
        table.say("next")
    table.say("line, Bob")
    assign(table, named, 2)
    table.say("yes", "no")
    assert table.verdicts == [("Bob", "line", "valid", 1)]


def test_board_questions_are_answered_from_a_given_card():
    table = Table("ninety", "Ann,Bob")
    assign(table, "Bob", 2, 3)
    table.call(1)
    reply = table.mean(Intent.of(ReadBoard(number=2)))
    assert all(token in reply for token in table.game.card(3).tokens())
    assert table.mean(Intent.of(WhatDoINeed())).startswith("Bob")


def test_looking_after_a_player_with_a_printed_card_marks_that_card():
    table = Table("ninety", "Ann,Bob")
    assign(table, "Bob", 2)
    table.mean(Intent.of(LookAfter(("Bob",))))
    assert table.game.boards["Bob"] == table.game.known_boards("Bob") == (table.game.card(2),)


def test_a_deck_edit_warns_that_the_cards_will_not_match_later_games():
    table = Table()
    assign(table, "green", 4)
    before = table.game.known_boards("green")
    assert "new cards" in table.mean(Intent.of(AddToken(tokens=(Mention("Zappy"),))))
    assert table.game.known_boards("green") == before


def test_a_card_that_undo_gives_back_is_reported():
    table = Table("ninety", "Ann,Bob")
    assign(table, "Ann", 4)
    assign(table, "Bob", 4)
    table.say("undo", "yes")
    assert [(e["player"], e["card"]) for e in table.all("board")][1:] == [("Bob", 4), ("Ann", 4)]
