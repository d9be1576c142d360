"""H3 to H5: points, the length of the game, and playing a round again."""

import pytest

from tests.support.powers import agree, ask, call_falsely, followed_sums, standing, win_bingo
from tests.support.table import Table, digits, number_line
from voicecaller.dialogue.answers import No, Players
from voicecaller.dialogue.length import LastRound, MoreRounds, Rounds, Target
from voicecaller.dialogue.points import DockPoints, GivePoints, SetPoints
from voicecaller.dialogue.replaying import ReplayRound
from voicecaller.dialogue.undoing import Redo, Undo

ANN, BOB = ("Ann",), ("Bob",)


def pair(game="logo", **options):
    return Table(game, "Ann,Bob", **options)


@pytest.mark.parametrize(
    ("command", "ann", "bob"),
    [
        (GivePoints(BOB, 50), 100, 50),
        (GivePoints(ANN + BOB, 5), 105, 5),
        (GivePoints(BOB, 30, source="Ann"), 70, 30),
        (DockPoints(ANN, 20), 80, 0),
        (DockPoints(number=20, source="Ann"), 80, 0),
        (DockPoints(ANN, 500), 0, 0),
        (SetPoints(ANN, 0), 0, 0),
        (SetPoints(BOB, 220), 100, 220),
    ],
)
def test_h3_points_change_after_one_question_and_undo_puts_them_back(command, ann, bob):
    table = pair()
    win_bingo(table, "Ann")
    agree(table, command)
    assert table.all("scores")[-1]["totals"] == {"Ann": ann, "Bob": bob}
    agree(table, Undo())
    assert table.all("scores")[-1]["totals"] == {"Ann": 100, "Bob": 0}


@pytest.mark.parametrize(
    "command",
    [GivePoints(BOB, 0), GivePoints(BOB, 10**9), GivePoints(BOB, 5, "Ann"), DockPoints(BOB, 5)],
)
def test_h3_an_impossible_change_gets_a_reason(command):
    table = pair()
    assert ask(table, command)
    assert table.waiting == "next_round"
    assert not table.game.changes


def test_h3_it_asks_whose_points():
    table = pair()
    ask(table, GivePoints(number=10))
    agree(table, Players(BOB))
    assert table.game.totals == {"Ann": 0, "Bob": 10}


def test_h3_points_given_after_the_game_can_change_its_winner():
    table = pair(rounds=1)
    table.win_full_house("Ann")
    agree(table, GivePoints(BOB, 200))
    assert table.all("game_over")[-1]["winners"] == BOB


def test_h3_points_that_reach_the_target_end_the_game_and_the_question_says_so():
    table = pair("numbers")
    line = number_line(table)
    table.say("bingo, Ann", digits(line), "no")
    assert "end the game" in agree(table, SetPoints(BOB, 1000))
    assert table.game.winners == BOB
    agree(table, DockPoints(BOB, 1))
    assert table.waiting == "next_round"


def test_h4_this_is_the_last_round():
    table = pair()
    table.call(3)
    ask(table, LastRound())
    assert table.waiting == "play"
    table.win_full_house("Ann")
    assert table.game.winners == ANN


def test_h4_between_rounds_the_last_round_is_the_coming_one():
    table = pair()
    table.win_full_house("Ann")
    ask(table, LastRound())
    assert (table.game.rounds, table.waiting) == (2, "next_round")


def test_h4_one_more_reopens_a_finished_game_and_undo_ends_it_again():
    table = pair(rounds=1)
    table.win_full_house("Ann")
    finished = standing(table.game)
    ask(table, MoreRounds())
    assert (table.game.rounds, table.waiting) == (2, "next_round")
    table.call(3)
    agree(table, Undo())
    assert standing(table.game) == finished


def test_h4_one_more_goes_back_to_a_game_that_has_been_put_away():
    table = pair(rounds=1)
    table.win_full_house("Ann")
    ask(table, No())
    agree(table, MoreRounds())
    table.win_full_house("Bob")
    assert table.game.winners == ANN + BOB


def test_h4_one_more_hand_lifts_a_target_that_has_been_reached():
    table = pair("numbers", target=10)
    line = number_line(table)
    table.say("bingo, Ann", digits(line), "no")
    ask(table, MoreRounds(2))
    assert (table.game.rounds, table.game.target, table.waiting) == (3, None, "next_round")


def test_h4_one_more_with_rounds_to_come_names_the_new_length_first():
    table = pair()
    table.call(1)
    assert "5 rounds" in agree(table, MoreRounds())
    assert table.game.rounds == 5


@pytest.mark.parametrize("calls", [0, 3])
@pytest.mark.parametrize("command", [Rounds(1), Target(100)])
def test_h4_a_length_already_reached_ends_the_game_after_one_question(command, calls):
    table = pair()
    table.win_full_house("Ann")
    if calls:
        table.call(calls)
    before = standing(table.game)
    agree(table, command)
    assert table.all("game_over")[-1]["winners"] == ANN
    agree(table, Undo())
    assert standing(table.game) == before


@pytest.mark.parametrize("command", [Rounds(0), Rounds(1000), Target(0), MoreRounds(0)])
def test_h4_an_impossible_length_gets_a_reason(command):
    table = pair()
    assert ask(table, command)
    assert (table.game.rounds, table.game.target, table.waiting) == (4, None, "next_round")


def test_h4_the_length_is_part_of_a_set_up():
    table = Table("numbers", None)
    ask(table, Rounds(2))
    table.say("Ann and Bob")
    assert (table.game.rounds, table.game.target) == (2, None)


def test_h4_a_length_chosen_before_the_first_call_holds_for_the_next_game_too():
    table = pair()
    ask(table, Rounds(1))
    table.win_full_house("Ann")
    table.say("yes")
    assert (table.game.round, table.game.rounds) == (0, 1)


def test_h5_a_round_is_played_again_with_no_verdicts_and_a_fresh_draw():
    table = pair()
    table.win_full_house("Bob")
    call_falsely(table, "Bob")
    win_bingo(table, "Ann")
    first, third = table.called, table.game.draws(3)
    agree(table, ReplayRound())
    assert table.waiting == "next_round"
    assert table.game.totals == followed_sums(table) == {"Ann": 0, "Bob": 120}
    table.events.clear()
    assert table.call(len(first)) != first
    assert [(call["round"], call["n"]) for call in table.all("call")][:2] == [(2, 1), (2, 2)]
    assert not table.game.out
    assert table.game.draws(3) == third


def test_h5_between_rounds_it_is_the_round_just_ended_even_the_last():
    table = pair(rounds=1)
    table.win_full_house("Ann")
    agree(table, ReplayRound())
    table.win_full_house("Bob")
    assert table.game.winners == BOB
    assert table.game.round == 1


@pytest.mark.parametrize("calls", [0, 4])
def test_h5_undo_brings_back_the_round_with_its_calls(calls):
    table = pair()
    win_bingo(table, "Ann")
    before, coming = standing(table.game), table.game.next_token
    agree(table, ReplayRound())
    if calls:
        table.call(calls)
    agree(table, Undo())
    assert standing(table.game) == before
    assert table.game.totals == followed_sums(table)
    assert table.call(6)[-1] == coming


def test_h5_a_round_that_has_not_begun_is_not_played_again():
    table = pair()
    table.win_full_house("Ann")
    table.call(2)
    agree(table, ReplayRound())
    assert ask(table, ReplayRound())
    assert (table.waiting, table.game.totals["Ann"]) == ("next_round", 120)


def test_undo_goes_latest_first_and_each_question_names_its_change():
    table = pair()
    win_bingo(table, "Ann")
    agree(table, GivePoints(BOB, 50))
    ask(table, LastRound())
    assert "4 rounds" in agree(table, Undo())
    assert "Bob 0" in agree(table, Undo())
    assert "Ann" in agree(table, Undo())
    assert ask(table, Undo())
    assert table.waiting == "play"
    assert len(table.called) == 5


def test_h5_a_replay_that_was_undone_does_not_give_away_the_next():
    table = pair()
    first = table.call(6)
    agree(table, ReplayRound())
    heard = table.call(6)
    agree(table, Undo())
    agree(table, ReplayRound())
    assert table.call(6) not in (first, heard)


def test_h5_undo_brings_back_a_win_that_waited_for_anyone_else():
    table = pair()
    table.call(39)
    table.say("full house, Ann")
    agree(table, ReplayRound())
    agree(table, Undo())
    assert table.waiting == "others"
    ask(table, No())
    assert table.game.totals == {"Ann": 120, "Bob": 0}


def test_an_undo_made_by_mistake_can_be_put_back():
    table = Table()
    win_bingo(table, "green")
    table.win_full_house("red")
    before = standing(table.game)
    agree(table, Undo())
    agree(table, Redo())
    assert standing(table.game) == before
    assert followed_sums(table) == {"green": 100, "red": 120}


def test_nothing_is_put_back_once_play_has_moved_on():
    table = Table()
    win_bingo(table, "green")
    agree(table, Undo())
    table.say("next")
    assert ask(table, Redo()).startswith("Nothing has just been undone")
    assert table.game.totals["green"] == 0
