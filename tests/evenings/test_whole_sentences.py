"""Sentences of which a fragment means something else, read by the real intent model."""

import pytest

from tests.support.powers import win_bingo
from tests.support.table import Table
from voicecaller.language.understanding import Understanding
from voicecaller.storage.models import intent_model


def table_of(game="logo", players="Bill,Doris,Ann", calls=0, **options):
    assert intent_model(), "There is no intent model. Run the tests with scripts/test."
    table = Table(game, players, understanding=Understanding(intent_model()), **options)
    if calls:
        table.call(calls)
    return table


@pytest.mark.parametrize(
    "words", ["Bill says Doris has a line", "Bill, Doris has got bingo!", "Bingo! Doris, not Bill"]
)
def test_whoever_reports_a_win_or_is_told_of_it_is_no_claimant(words):
    table = table_of("theme", calls=12)
    table.say(words, table.called[-5:], "no")
    assert table.game.totals == {"Bill": 0, "Doris": 1, "Ann": 0}


def test_each_of_several_cards_is_checked_for_its_own_holder():
    table = table_of("theme", None)
    table.say("twenty eight players")
    table.call(len(table.game.deck.tokens))
    table.say("bingo", "Cards three, seventeen and twenty one", "yes", "yes", "yes", "that's all")
    assert {player for player, points in table.game.totals.items() if points} == {
        "Player 3",
        "Player 17",
        "Player 21",
    }


@pytest.mark.parametrize("words", ["Don't pause", "don't go faster", "please don't end the game"])
def test_a_request_with_a_not_changes_nothing(words):
    table = table_of(calls=3)
    before = table.game, table.state.settings
    assert table.say(words)
    assert ((table.game, table.state.settings), table.waiting) == (before, "play")
    assert table.all("heard")[-1]["intent"] is None


@pytest.mark.parametrize(
    ("words", "name", "value"),
    [
        ("Call every 2.5 seconds", "gap", 2.5),
        ("could we have half a minute between calls?", "gap", 30),
        ("volume five", "volume", 5),
    ],
)
def test_an_amount_is_taken_whole(words, name, value):
    table = table_of(calls=3)
    table.say(words)
    assert {"event": "setting", "name": name, "value": value} in table.events


def test_a_question_about_two_numbers_is_answered_for_both():
    reply = table_of("ninety", calls=3).say("Have we had 18 or 19?")
    assert "18" in reply
    assert "19" in reply


def test_only_what_was_offered_as_a_token_becomes_one():
    table = table_of(None, None)
    table.say("learn my box", "Haribo", "Mum what's this one", "ok next one is Flumps")
    assert table.state.settings.learning == ("Haribo", "Flumps")


def test_a_language_is_no_player():
    table = table_of("numbers", None)
    assert "English" in table.say("Can you call the numbers in Spanish?")
    assert table.listen.expectation.players == ()


def test_a_printed_ticket_is_given_by_its_number():
    table = table_of("ninety", "Susan,Ann")
    table.say("Give Susan ticket two")
    assert table.game.known_boards("Susan") == (table.game.card(2),)


def test_no_it_was_somebody_else_moves_the_win():
    table = table_of(players="Ann,Bob")
    win_bingo(table, "Ann")
    table.say("No, it was Bob", "yes")
    assert table.game.totals == {"Ann": 0, "Bob": 100}


def test_a_player_comes_back_to_her_points_by_a_shorter_name():
    table = table_of(players="Auntie Bev,Ann,Bob")
    win_bingo(table, "Auntie Bev")
    table.say("Auntie Bev is leaving", "Bev's back, she wants to play again")
    assert table.game.totals == {"Ann": 0, "Bob": 0, "Auntie Bev": 100}


def test_bedtime_keeps_the_game_for_tomorrow():
    table = table_of(calls=7)
    table.say("It's bedtime, can we finish tomorrow?")
    assert (len(table.state.unfinished.called), table.all("game_over")) == (7, [])


def test_two_requests_are_both_carried_out():
    table = table_of("ninety")
    table.say("can you go nice and slowly and say each number twice")
    assert table.all("heard")[-1]["intents"][1:] == ["switch"]
    assert {each["name"] for each in table.all("setting")} in ({"gap", "twice"}, {"speed", "twice"})


@pytest.mark.parametrize(
    ("words", "cards"),
    [("tickets one to six", (1, 2, 3, 4, 5, 6)), ("tickets one and six", (1, 6))],
)
def test_a_run_of_tickets_is_every_one_of_them(words, cards):
    table = table_of("ninety")
    table.say(f"Doris has {words}")
    assert tuple(table.game.given["Doris"]) == cards


def test_whoever_says_that_they_have_a_ticket_is_asked_who_they_are():
    table = table_of("ninety")
    table.say("I've got ticket five", "Doris")
    assert tuple(table.game.given["Doris"]) == (5,)
