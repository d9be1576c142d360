"""The details that are taken from a sentence once its act is known."""

import pytest

from tests.support.table import Table
from voicecaller.language.inference.classifier import Classifier
from voicecaller.language.inference.filling import filled
from voicecaller.language.inference.sentence import Sentence
from voicecaller.rules.variant import Grid

EVERYDAY = Classifier.load().everyday_words


def told(table, label, text):
    table.mean(filled(label, Sentence(text, table.listen.expectation), EVERYDAY), text)
    return table


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a T would be nice", ["t"]),
        ("the kite and after that a coverall", ["kite", "blackout"]),
        ("instead of a line, the picture frame", ["frame"]),
        ("that small frame again", ["small-frame"]),
    ],
)
def test_patterns_are_found_in_order(text, names):
    table = told(Table("numbers", "Ann"), "pattern", text)
    assert [pattern.name for pattern in table.game.programme.patterns] == names


def test_an_unknown_pattern_is_asked_about():
    table = told(Table("numbers", "Ann"), "pattern", "go for the teapot")
    assert table.reply.startswith("Which pattern?")


@pytest.mark.parametrize(
    ("text", "grid"),
    [
        ("ours are 4x4", Grid(4)),
        ("they have 9 squares, one of them free", Grid(3, True)),
        ("something smaller", Grid(3)),
    ],
)
def test_a_size_of_board_is_found(text, grid):
    assert told(Table("theme", "Ann"), "grid", text).game.setup.grid == grid


@pytest.mark.parametrize(
    ("text", "count"), [("3 of your players", 3), ("you and me", 1), ("without the robots", 0)]
)
def test_opponents_are_counted(text, count):
    table = told(Table("ninety", "Ann", opponents=2), "opponents", text)
    assert len(table.game.opponents) == count


def test_a_deck_is_not_taken_for_a_player():
    text = "Priya and Kwame would like Christmas, on 3 by 3 cards"
    game = told(Table(None, None), "start", text).game
    assert (game.players, game.deck.name, game.layout.width) == (("Priya", "Kwame"), "Christmas", 3)


@pytest.mark.parametrize(
    ("text", "game"), [("merely shout out the numbers", None), ("merely call 1 to 90", "ninety")]
)
def test_just_calling_the_numbers_names_no_game(text, game):
    assert told(Table(None, None), "just_call", text).listen.expectation.game == game


def test_a_kind_of_bingo_is_not_taken_for_a_player():
    game = told(Table(None, None), "start", "Priya wants proper English bingo, ninety balls").game
    assert game.players == ("Priya",)


def test_a_class_is_counted_and_just_calling_is_kept():
    game = told(Table(None, None), "start", "animal bingo, there are 12 pupils in today").game
    assert len(game.players) == 12
    game = told(Table(None, None), "start", "we fancy ninety ball, but only call the numbers").game
    assert (game.variant.name, game.players) == ("ninety", ())
