"""The details that are taken from a request once the model has labelled and marked it."""

import re

import pytest

from tests.support.table import Table
from voicecaller.dialogue.expectation import Topic
from voicecaller.language.inference.deciding import decide, infer
from voicecaller.language.inference.reading import Clause, Role, Span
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
    assert read(table, clause("repeat", "words", talk=0.35)).sure
    assert not read(table, clause(costly, "words", talk=0.35)).sure


def test_a_name_that_has_no_place_is_a_reason_to_ask():
    assert read(Table(), clause("louder", "speak up")).sure
    assert not read(Table(), clause("louder", "speak up {player:Ann}")).sure


def test_no_guess_is_offered_while_its_opposite_is_likely():
    assert read(Table(), clause("louder", "words", scores=0.45)).act == "louder"
    assert read(Table(), clause("louder", "words", quieter=0.45)).act is None
