"""The details that are taken from a request once the model has labelled and marked it."""

import re

import pytest

from tests.support.table import Table
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.parts import Mention, Place
from voicecaller.language.inference.deciding import decide, infer
from voicecaller.language.inference.reading import Clause, Role, Span
from voicecaller.rules.board import Shape
from voicecaller.rules.variant import Grid

MARK = re.compile(r"\{(\w+):([^}]*)\}")


def clause(label, text, **other_odds):
    """`text` is marked as the training sentences are."""
    spans = tuple(Span(Role(role), words, 1) for role, words in MARK.findall(text))
    odds = {label: 1 - sum(other_odds.values()), **other_odds}
    return Clause(odds, spans, MARK.sub(r"\2", text))


def read(table, *clauses):
    expectation = table.listen.expectation
    return decide(infer(clauses, expectation), expectation.topic)


def told(table, *requests):
    table.mean(read(table, *map(clause, requests[::2], requests[1::2])))
    return table


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("{prize:a T} would be nice", ["t"]),
        ("{prize:the kite} and after that {prize:a coverall}", ["kite", "blackout"]),
        ("instead of {aside:a line}, {prize:the picture frame}", ["frame"]),
        ("{prize:that small frame} again", ["small-frame"]),
    ],
)
def test_patterns_are_found_in_order(text, names):
    table = told(Table("numbers", "Ann"), "pattern", text)
    assert [pattern.name for pattern in table.game.programme.patterns] == names


def test_an_unknown_pattern_is_asked_about():
    table = told(Table("numbers", "Ann"), "pattern", "go for {prize:the teapot}")
    assert table.reply.startswith("Which pattern?")


@pytest.mark.parametrize(
    ("label", "text", "grid"),
    [
        ("grid", "ours are {number:4} by {number:4}", Grid(4)),
        ("grid=free", "they have {number:9} squares, one of them free", Grid(3, True)),
        ("grid=smaller", "something smaller", Grid(3)),
    ],
)
def test_a_size_of_board_is_found(label, text, grid):
    assert told(Table("theme", "Ann"), label, text).game.setup.grid == grid


@pytest.mark.parametrize(
    ("label", "text", "count"),
    [
        ("opponents", "{number:3} of your players", 3),
        ("opponents", "you and me", 1),
        ("opponents=none", "without the robots", 0),
    ],
)
def test_opponents_are_counted(label, text, count):
    table = told(Table("ninety", "Ann", opponents=2), label, text)
    assert len(table.game.opponents) == count


def test_each_request_adds_to_the_set_up():
    game = told(
        Table(None, None),
        *("players", "{player:Priya} and {player:Kwame}"),
        *("start", "would like {game:Christmas},"),
        *("grid", "on {number:3} by {number:3} cards"),
    ).game
    assert (game.players, game.deck.name, game.layout.width) == (("Priya", "Kwame"), "Christmas", 3)


def test_a_kind_of_bingo_is_found_however_it_is_named():
    table = told(Table(None, None), "start", "we want {game:proper English bingo}")
    assert table.listen.expectation.game == "ninety"


def test_a_class_is_counted_and_just_calling_is_kept():
    requests = ("start", "{game:animal} bingo,", "player_count", "there are {number:12} pupils")
    assert len(told(Table(None, None), *requests).game.players) == 12
    requests = ("start", "we fancy {game:ninety ball},", "just_call", "but only call the numbers")
    game = told(Table(None, None), *requests).game
    assert (game.variant.name, game.players) == ("ninety", ())


def test_me_is_one_of_those_named_if_they_fill_the_table():
    text = "it's me, {player:Ann}, and {player:Bob}, {player:Cy} and {player:Di}"
    assert told(Table("logo", None), "players", text).game.players == ("Ann", "Bob", "Cy", "Di")


def test_changing_two_colours_unseats_nobody():
    text = "no, {player:Ann} is {colour:red} and {player:Bob} is {colour:yellow}"
    game = told(Table("logo", "Ann,Bob,Cy"), "players=instead", text).game
    assert game.players == ("Ann", "Bob", "Cy")
    assert (game.colours["Ann"], game.colours["Bob"]) == ("red", "yellow")


@pytest.mark.parametrize("costly", ["next", "undo", "end_game"])
def test_a_costly_act_needs_more_certainty(costly):
    table = Table()
    table.call(1)
    assert table.listen.expectation.topic is Topic.PLAY
    assert read(table, clause("louder", "words", talk=0.28)).sure
    assert not read(table, clause(costly, "words", talk=0.28)).sure


def test_a_name_that_has_no_place_is_a_reason_to_ask():
    assert read(Table(), clause("louder", "speak up")).sure
    assert not read(Table(), clause("louder", "speak up {player:Ann}")).sure


def test_no_guess_is_offered_while_its_opposite_is_likely():
    assert read(Table(), clause("louder", "words", scores=0.45)).act == "louder"
    assert read(Table(), clause("louder", "words", quieter=0.45)).act is None


@pytest.mark.parametrize(
    "text",
    [
        "it's {player:Ann} and {player:Bob}, and me, {player:Cy}",
        "it's me, {player:Ann}, and {player:Bob} and {player:Cy}",
        "it's me {player:Ann}, my son {player:Bob} and {player:Cy}",
    ],
)
def test_me_with_a_name_after_it_is_that_name(text):
    assert told(Table("logo", None), "players", text).game.players == ("Ann", "Bob", "Cy")


@pytest.mark.parametrize("role", ["colour", "player"])
def test_a_colour_that_the_box_lacks_is_named_and_seats_nobody(role):
    table = told(Table("logo", "Ann,Bob"), "players=instead", f"no, I wanted {{{role}:blue}}")
    assert table.game.players == ("Ann", "Bob")
    assert table.reply.startswith("There's no blue")


def test_a_name_given_twice_is_not_dropped_in_silence():
    text = "{player:Jack}, {player:Jack} and {player:Mia}"
    assert "only one Jack" in told(Table("ninety", None), "players", text).reply


def test_a_word_after_a_brand_is_no_token_of_its_own():
    table = Table()
    table.call(6)
    table.say("bingo, green, top row")
    spans = (Span(Role.TOKEN, "Tetley", 1, "Tetley"), Span(Role.TOKEN, "tea", 1))
    intent = read(table, Clause({"tokens": 1}, spans, "Tetley tea"))
    assert intent.tokens == (Mention("Tetley"),)


@pytest.mark.parametrize(
    ("label", "token"), [("have_we_had", "Heinz"), ("add_token", "Heinz Soup")]
)
def test_a_brand_with_more_words_is_new_only_where_tokens_may_be(label, token):
    span = Span(Role.TOKEN, "Heinz Soup", 1, "Heinz", says_more=True)
    assert read(Table(), Clause({label: 1}, (span,), span.text)).tokens == (Mention(token),)


def test_a_place_takes_in_the_words_beside_it():
    table = Table()
    table.call(6)
    table.say("bingo, green")
    place = read(table, clause("claim_type", "oh, second row {place:across}")).first.place
    assert place == Place(Shape.ROW, 1)


def test_an_answer_stands_and_a_doubtful_request_after_it_is_asked_about():
    table = Table()
    table.call(39)
    table.say("full house, green")
    table.mean(read(table, clause("no", "no,"), clause("undo", "words", louder=0.4)))
    assert table.game.totals["green"] == 120
    assert table.waiting == "confirm"


def test_a_yes_that_says_the_request_again_asks_nothing_more():
    table = Table()
    table.mean(read(table, clause("give_points", "give {player:red} {number:5}")))
    table.mean(read(table, clause("yes", "yes,"), clause("give_points", "do", louder=0.4)))
    assert (table.game.totals["red"], table.waiting) == (5, "next_round")


def test_a_wish_for_a_colour_seats_nobody_new():
    table = told(Table("logo", "Ann,Bob"), "players", "I want {colour:red}")
    assert table.reply == "Who wants red?"
    table.say("Bob")
    assert table.game.colours == {"Ann": "purple", "Bob": "red"}


def test_first_names_that_were_run_together_are_parted():
    text = "{player:dad} {player:tom lucy} and {player:auntie rose}"
    players = told(Table("logo", None), "players", text).game.players
    assert players == ("Dad", "Tom", "Lucy", "Auntie Rose")


def test_a_list_given_again_replaces_one_that_it_cannot_be_added_to():
    text = "{player:Ann}, {player:Bob}, {player:Cy} and {player:Di}"
    table = told(Table("logo", "Ann,Bob,Cy Di"), "players", text)
    assert table.game.players == ("Ann", "Bob", "Cy", "Di")


def test_a_greeting_beside_a_request_gets_no_reply_of_its_own():
    intent = read(Table(), clause("hello", "hello,"), clause("scores", "who's ahead?"))
    assert [each.act for each in intent.commands] == ["scores"]


def test_two_people_who_were_taken_for_one_are_parted():
    text = "no, {player:Cy} and {player:Di} are two people"
    table = told(Table("logo", "Ann,Cy Di"), "players=instead", text)
    assert table.game.players == ("Ann", "Cy", "Di")


@pytest.mark.parametrize(
    "text",
    [
        "it's {player:Ann} and my {player:husband} {player:Raj}",
        "it's {player:Ann}, and Raj, he's new",
    ],
)
def test_capitals_show_which_words_are_names(text):
    assert told(Table("logo", None), "players", text).game.players == ("Ann", "Raj")


def test_a_stranger_in_talk_of_colours_is_not_seated_unasked():
    table = told(Table("logo", "Ann,Bob"), "players", "{player:Mummy} can have {colour:red}")
    assert (table.game.players, table.waiting) == (("Ann", "Bob"), "confirm")


def test_a_colour_in_a_strange_brand_is_no_player():
    span = Span(Role.TOKEN, "Red Stripe", 1, "red", says_more=True)
    intent = read(Table(), Clause({"have_we_had": 1}, (span,), span.text))
    assert intent.tokens == (Mention("Red Stripe"),)
