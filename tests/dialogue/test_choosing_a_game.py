"""Which game, and how it is to be played: in one breath, in answer, and on second thoughts."""

import pytest

from tests.support.table import Table
from voicecaller.dialogue.expectation import Topic
from voicecaller.rules.variants import VARIANTS

SET_UP = "let's play number bingo for Sam and Nana, four corners, two hands"


def asleep(**how):
    table = Table(None, None, aloud=True, **how)
    while table.listen.expectation.topic is not Topic.IDLE:
        table.wait()
    return table


def under_way(game="numbers"):
    table = Table(game, "Ann,Bob")
    table.call(3)
    return table


def is_as_set_up(table):
    if table.state.hesitating:
        table.wait()
    setup = table.game.setup
    patterns = [pattern.name for pattern in setup.programme.patterns]
    return (setup.players, patterns, setup.rounds) == (("Sam", "Nana"), ["corners"], 2)


@pytest.mark.parametrize(
    ("table", "answers"),
    [
        (lambda: Table(None, None), []),
        (asleep, []),
        (lambda: asleep(unfinished=under_way().game), ["no"]),
        (lambda: Table(None, None, unfinished=under_way("logo").game), []),
        (lambda: Table("numbers", "Ann,Bob"), []),
        (lambda: Table("theme", "Ann,Bob"), []),
        (under_way, ["yes"]),
    ],
)
def test_a_whole_set_up_may_follow_the_wake_phrase_wherever_that_is_heard(table, answers):
    table = table()
    table.say(SET_UP, *answers)
    assert is_as_set_up(table)


@pytest.mark.parametrize("talk", ["bingo for Sam and Nana", "let's play bingo after the news"])
def test_asleep_it_takes_no_set_up_without_the_wake_phrase_and_no_other_talk_with_it(talk):
    table = asleep()
    assert (table.say(talk), table.listen.expectation.topic) == ("", Topic.IDLE)


def test_house_rules_may_come_in_the_same_breath_and_are_announced_once():
    table = Table(None, None)
    table.say("animal bingo with clues for twelve children, with the host checking")
    assert len(table.game.players) == 12
    assert table.game.follows("calls=clue")
    assert table.game.follows("check=host")
    assert table.reply.count("only the clues") == 1


def test_a_rule_that_the_game_lacks_is_refused_and_not_remembered():
    table = Table(None, None)
    assert table.say("ninety ball with clues").startswith("90-ball bingo doesn't have that rule.")
    assert table.state.settings.rules.calls == "name"


@pytest.mark.parametrize(("position", "game"), [*enumerate(VARIANTS)])
def test_a_game_may_be_chosen_by_its_place_in_the_question(position, game):
    table = Table(None, None)
    table.say("let's play bingo", f"the {['first', 'second', 'third', 'last'][position]} one")
    assert table.listen.expectation.game == game


def test_a_theme_that_there_is_not_is_neither_played_nor_seated():
    table = Table(None, None)
    assert table.say("can we play Easter bingo").startswith("I don't have that one. My themes are")
    table.say("animals", "Ann")
    assert table.game.players == ("Ann",)


def test_the_games_can_be_listed():
    assert "ninety ball uses British tickets" in Table(None, None).say("what games are there")


@pytest.mark.parametrize(
    ("answer", "count"), [("twelve", 12), ("about 30", 30), ("a hundred", 100)]
)
def test_a_bare_number_answers_how_many_players(answer, count):
    table = Table("theme", None)
    table.say(answer)
    assert len(table.game.players) == count


def test_another_game_before_the_first_call_keeps_the_players_and_a_length_that_was_chosen():
    table = Table("numbers", "Ann,Bob", opponents=1)
    assert table.say("ninety ball").startswith("90-ball bingo for Ann, Bob and Mabel: 3 hands.")
    assert table.say("five hands", "logo bingo").startswith("Logo Bingo for Ann, Bob and Mabel: 5")


def test_another_game_is_confirmed_first_if_a_held_board_would_be_lost():
    table = Table("numbers", "Ann")
    assert table.say("deal me a board", "ninety ball").endswith("start a new one?")


def test_the_theme_can_be_changed_when_just_calling():
    table = Table("theme", None, just_call=True)
    table.say("Christmas bingo")
    assert (table.game.title, table.game.players) == ("Christmas bingo", ())


def test_a_size_of_board_that_was_not_chosen_follows_the_new_theme():
    table = Table("theme", "Ann,Bob")
    reply = table.say("let's play first words bingo for Mia and Leo")
    assert reply.startswith("First words bingo for Mia and Leo: 3 rounds. Boards are four by four.")
