"""Forms send commands: each name typed is one player, or is refused with the reason."""

import pytest

from tests.display.games import Watched, deck_of
from tests.display.pressing import press, refusal
from voicecaller.display import setting_up
from voicecaller.rules.variant import Grid

START = "start the game"
THEME, NINETY, NUMBERS = "Theme bingo", "90-ball bingo", "Number bingo"
WORDS = deck_of([f"Word {letter}" for letter in "ABCDEFGHIJKLMNOP"], "Spellings")


@pytest.fixture
def table():
    return Watched(None, None, stored=(WORDS,))


def fields(table, **values):
    return {each.name: each.as_json() for each in setting_up.form(table.state, values).fields}


@pytest.mark.parametrize(
    "names",
    [
        ["Jack", "Jack B", "Jack Brown"],
        ["Tom & Ann", "Sam and Jo"],
        ["An", "Do", "So"],
        ["Red team", "Blue team", "Mrs Green"],
        ["siobhán", "O'Neill", "李明", "<b>Al</b>", "Table 1", "Table 2"],
    ],
    ids=lambda names: names[0],
)
def test_each_name_is_one_player_as_it_was_typed(table, names):
    press(table, START, game=NINETY, names=names)
    assert table.game.players == tuple(names)


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (["Jack", "Tom", "jack"], "There is already one “Jack”. Add a surname or an initial"),
        (["Zoë", "Zoe"], "There is already one “Zoë”"),
        (["Ann", "Smith, John"], "“Smith, John” has a comma"),
        (["Ann", "???"], "“???” has no letter or digit"),
        (["Ann", "x" * 41], "is too long; keep it to 40 characters"),
        (["Ann", "\x1b[2JBob"], "“[2JBob” has a control character"),
        (["Ann", "Bingo"], "“Bingo” means something else in the game"),
        ([f"Pupil {n}" for n in range(101)], "That is 101 names, and the most is 100."),
        ([" "], "Give the players' names"),
        ("Ann", "Give the players' names"),
    ],
    ids=range(10),
)
def test_a_name_that_cannot_be_a_player_is_refused_with_the_reason(table, names, reason):
    refused = refusal(table, START, game=THEME, names=names)
    assert (refused.field, table.game) == ("names", None)
    assert reason in refused.reasons[0]


def test_every_fault_in_a_list_is_told_at_once(table):
    assert len(refusal(table, START, game=THEME, names=["Sam", "Sam", "Jo", "Jo"]).reasons) == 2


def test_a_name_has_the_colour_that_it_was_typed_beside(table):
    press(table, START, roster={"purple": "Mrs Green", "yellow": "", "red": "Blue team"})
    assert table.game.colours == {"Mrs Green": "purple", "yellow": "yellow", "Blue team": "red"}


@pytest.mark.parametrize(
    ("roster", "reason"),
    [
        ({}, "Tick at least 2 colours"),
        ({"red": "Sam"}, "Tick at least 2 colours"),
        ({"red": "Sam", "green": "Sam"}, "already one “Sam”"),
        ({"red": "Green", "purple": ""}, "“Green” is another colour"),
    ],
)
def test_colours_that_do_not_make_a_table_are_refused(table, roster, reason):
    refused = refusal(table, START, roster=roster)
    assert refused.field == "roster"
    assert reason in refused.reasons[0]


def test_a_family_need_change_nothing(table):
    press(table, START)
    assert (table.game.title, table.game.players) == ("Logo Bingo", ("purple", "green"))
    assert table.waiting == "next_round"


def test_one_form_settles_the_game_deck_size_prizes_players_and_rules(table):
    choices = {"deck": "Spellings", "size": "3 by 3, free centre", "check": "The host"}
    press(table, START, game=THEME, patterns=["Four corners", "Blackout"], count="30", **choices)
    game = table.game
    assert (game.deck, game.setup.grid) == (WORDS, Grid(3, free_centre=True))
    assert [stage.name for stage in game.stages] == ["corners", "blackout"]
    assert (len(game.players), game.follows("check=host")) == (30, True)


def test_the_screen_starts_from_the_game_as_it_stands(table):
    press(table, START, game=NINETY, names=["Jo", "Al"], prizes=["Full house", "Line"], rounds="5")
    before = table.game
    assert before.prizes == ("line", "full-house")
    press(table, START)
    assert (table.game.players, table.game.prizes, table.game.rounds) == (
        before.players,
        before.prizes,
        5,
    )


def test_a_group_too_large_for_the_game_does_not_gain_the_colours_that_play_instead(table):
    club = ("Ann", "Bob", "Cy", "Di", "Ed")
    press(table, START, game=NINETY, names=list(club), group="Tuesday club")
    assert fields(table, game=NUMBERS)["group"]["value"] == "Tuesday club"
    press(table, START, game="Logo Bingo")
    assert (table.game.players, table.game.group) == (("purple", "green"), None)
    assert table.state.settings.groups[0].players == club


def test_a_group_that_has_finished_is_offered_but_not_filled_in(table):
    press(table, START, game=NINETY, names=["Ann", "Bob"], group="Tuesday club")
    table.call(1)
    table.say("end the game", "yes")
    another_day = Watched(None, None, settings=table.state.settings)
    for shown in (fields(table, game=NINETY), fields(another_day, game=NINETY)):
        assert not shown["group"]["value"]
        assert not shown["names"]["value"]
        assert shown["group"]["groups"] == [{"name": "Tuesday club", "players": ("Ann", "Bob")}]


def test_the_screen_starts_from_what_has_been_said(table):
    table.say("let's play number bingo", "Ann and Bob")
    shown = fields(table)
    assert (shown["game"]["value"], shown["names"]["value"]) == (NUMBERS, ["Ann", "Bob"])


@pytest.mark.parametrize(
    ("values", "game"),
    [
        ({"deck": "built-in"}, "Logo Bingo"),
        ({"deck": "animals"}, THEME),
        ({"deck": "animals", "game": "Logo Bingo"}, "Logo Bingo"),
        ({"deck": "Spellings", "game": "Logo Bingo"}, THEME),
    ],
)
def test_a_new_deck_chooses_its_game_unless_one_that_can_use_it_was_chosen(table, values, game):
    assert fields(table, **values)["game"]["value"] == game


def test_only_choices_that_suit_one_another_are_offered(table):
    assert "Spellings" not in fields(table, game="Logo Bingo")["deck"]["choices"]
    assert not {"deck", "size"} & fields(table, game=NINETY).keys()
    shown = fields(table, deck="Spellings")
    assert (shown["game"]["value"], shown["size"]["value"]) == (THEME, "4 by 4")
    assert shown["size"]["choices"] == ["3 by 3", "3 by 3, free centre", "4 by 4"]
    assert "Letter T" not in shown["patterns"]["choices"]
    assert "Letter T" in fields(table, game=NUMBERS)["patterns"]["choices"]


@pytest.mark.parametrize(
    ("values", "field"),
    [
        ({"game": "Chess"}, "game"),
        ({"deck": "Deleted"}, "deck"),
        ({"deck": "Spellings", "size": "5 by 5"}, "size"),
        ({"size": ["3 by 3"]}, "size"),
        ({"patterns": []}, "patterns"),
        ({"patterns": ["Surprise us", "Line"]}, "patterns"),
        ({"rounds": "0"}, "rounds"),
        ({"rounds": "three"}, "rounds"),
        ({"count": "30"}, "count"),
    ],
)
def test_a_choice_that_cannot_be_had_is_refused_at_its_own_box(table, values, field):
    assert refusal(table, START, **{"game": THEME, "names": ["Ann"], **values}).field == field


def test_a_game_under_way_is_put_aside_only_after_a_yes():
    table = Watched()
    called = table.call(3)
    press(table, START, game=NINETY, names=["Ann"])
    assert table.called == called
    press(table, "yes")
    assert table.game.players == ("Ann",)
    assert list(table.state.put_aside[0].called) == called


def test_a_saved_game_that_is_on_offer_is_kept_when_another_is_set_up():
    saved = Watched()
    saved.call(3)
    table = Watched(None, None, unfinished=saved.game)
    press(table, START, game=NINETY, names=["Ann"])
    assert (table.waiting, table.state.put_aside) == ("next_round", (saved.game,))


def test_just_calling_needs_no_names_and_moves_on_through_the_prizes(table):
    press(table, "just call", game=NINETY, names=["Sam", "Sam"])
    table.call(20)
    for prize in ("two lines", "the full house"):
        press(table, "bingo")
        assert f"Now for {prize}." in press(table, f"on to {prize}")
        assert (table.game.stage.summary, table.waiting) == (prize, "play")
    press(table, "bingo")
    assert [answer.words for answer in table.moment.question.answers] == ["carry on", "new game"]
