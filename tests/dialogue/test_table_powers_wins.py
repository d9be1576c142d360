"""H1 and H2: the table puts a verdict right."""

import pytest

from tests.support.powers import (
    agree,
    ask,
    call_falsely,
    claim_late,
    followed_sums,
    standing,
    win_bingo,
    win_on_the_hosts_word,
)
from tests.support.table import Table, digits, number_line
from voicecaller.dialogue.answers import No, Players
from voicecaller.dialogue.boards import AssignCard
from voicecaller.dialogue.pardoning import AllowLate, LetOff
from voicecaller.dialogue.revising import Award, MoveWin, ShareWin, TakeBack
from voicecaller.dialogue.undoing import Undo
from voicecaller.rules.tokens import total

ANN, BOB, ZOE = ("Ann",), ("Bob",), ("Zoe",)


def family(game="logo", **options):
    return Table(game, "Ann,Bob,Zoe", **options)


def assert_scores(table, ann, bob, zoe):
    totals = {"Ann": ann, "Bob": bob, "Zoe": zoe}
    assert table.game.totals == table.all("scores")[-1]["totals"] == followed_sums(table) == totals


def share_the_house(table):
    table.call(39)
    table.say("full house, Ann", "Bob", "Zoe")
    if table.waiting == "others":
        table.say("no")
    assert_scores(table, 40, 40, 40)


def test_h1_a_bingo_is_moved_after_one_question_and_after_further_calls():
    table = family()
    win_bingo(table, "Ann")
    table.call(9)
    question = agree(table, MoveWin(BOB))
    assert "Ann" in question
    assert "Bob" in question
    assert_scores(table, 0, 100, 0)
    assert len(table.called) == 9
    assert table.waiting == "play"


def test_h1_a_no_leaves_the_win_where_it_was():
    table = family()
    win_bingo(table, "Ann")
    ask(table, MoveWin(BOB))
    ask(table, No())
    assert_scores(table, 100, 0, 0)


@pytest.mark.parametrize("game", ["numbers", "ninety", "theme"])
def test_h1_a_win_is_moved_in_every_game(game):
    table = family(game, rules=["check=host"])
    win_on_the_hosts_word(table, "Ann")
    agree(table, MoveWin(BOB))
    assert_scores(table, 0, 1, 0)


def test_h1_moving_an_earlier_win_keeps_a_followers_sums_right():
    table = family()
    win_bingo(table, "Ann")
    table.win_full_house("Ann")
    agree(table, MoveWin(BOB, ("line",)))
    assert_scores(table, 120, 100, 0)


def test_h1_the_winner_is_announced_again_when_the_last_win_is_moved():
    table = family(rounds=1)
    table.win_full_house("Ann")
    agree(table, MoveWin(BOB))
    assert [event["winners"] for event in table.all("game_over")] == [ANN, BOB]
    assert table.game.winners == BOB


def test_h1_a_win_is_closed_by_the_next_rounds_first_call():
    table = family()
    table.win_full_house("Ann")
    table.call(1)
    for command in (MoveWin(BOB), ShareWin(BOB), TakeBack(ANN)):
        assert ask(table, command)
        assert table.waiting == "play"
    assert_scores(table, 120, 0, 0)


def test_h1_it_asks_whose_the_win_was_and_whose_share_to_move():
    table = Table("logo", "Ann,Bob,Zoe,Kit")
    table.call(39)
    table.say("full house, Ann", "Bob", "no")
    ask(table, MoveWin(ZOE))
    assert table.waiting == "player"
    agree(table, Players(BOB))
    ask(table, MoveWin(source="Ann"))
    agree(table, Players(("Kit",)))
    assert table.game.totals == {"Ann": 0, "Bob": 0, "Zoe": 60, "Kit": 60}


def test_h1_a_false_call_is_moved_to_whoever_made_it():
    table = family()
    call_falsely(table, "Ann")
    agree(table, MoveWin(BOB))
    assert table.game.out == BOB


def test_h1_a_late_claim_is_moved_and_can_then_be_allowed():
    table = family()
    claim_late(table, "Ann")
    agree(table, MoveWin(BOB))
    agree(table, AllowLate())
    assert_scores(table, 0, 100, 0)


def test_h1_a_ruling_on_a_held_board_is_not_moved_but_the_claim_is_heard_afresh():
    table = family()
    table.say("deal Ann a board")
    table.call(5)
    table.say("bingo, Ann")
    assert table.verdicts[-1][2] == "false"
    agree(table, MoveWin(BOB))
    assert not table.game.verdicts
    assert table.waiting == "claim_type"
    assert "Bob" in table.reply


def test_h1_the_question_says_why_a_player_could_not_have_won():
    table = family()
    table.say("deal Zoe a board")
    call_falsely(table, "Bob")
    win_bingo(table, "Ann")
    assert "Bob is out" in ask(table, MoveWin(BOB))
    assert "Zoe still needs" in ask(table, MoveWin(ZOE))


def test_h1_a_printed_ticket_goes_with_its_win_and_comes_back_on_undo():
    table = family("ninety")
    ask(table, AssignCard(players=ANN, cards=(4,)))
    table.call(90)
    table.say("bingo, Ann", "no")
    agree(table, MoveWin(BOB))
    assert table.game.holder_of(4) == "Bob"
    agree(table, Undo())
    assert table.game.holder_of(4) == "Ann"


def test_h1_a_split_bingo_is_divided_and_whole_again_when_a_share_goes():
    table = Table("logo", "Ann,Bob")
    win_bingo(table, "Ann")
    assert "50" in agree(table, ShareWin())
    assert table.game.totals == followed_sums(table) == {"Ann": 50, "Bob": 50}
    agree(table, TakeBack(ANN))
    assert table.game.totals == followed_sums(table) == {"Ann": 0, "Bob": 100}


def test_h1_with_a_bingo_each_an_added_winner_takes_nothing_from_the_first():
    table = family(rules=["bingos=each"])
    win_bingo(table, "Ann")
    agree(table, ShareWin(BOB))
    assert_scores(table, 100, 100, 0)


def test_h1_a_full_house_is_divided_afresh_for_one_more_or_one_fewer():
    table = family()
    share_the_house(table)
    agree(table, TakeBack(BOB))
    assert_scores(table, 60, 0, 60)
    assert table.waiting == "next_round"
    agree(table, ShareWin(BOB))
    assert_scores(table, 40, 40, 40)


def test_h1_nobody_has_one_prize_twice():
    table = family()
    win_bingo(table, "Ann")
    for command in (ShareWin(ANN), MoveWin(ANN)):
        assert "already" in ask(table, command)
    assert_scores(table, 100, 0, 0)


def test_h1_taking_back_the_only_winner_reopens_the_prize_the_round_and_the_game():
    table = family(rounds=1)
    table.win_full_house("Ann")
    assert "reopen" in agree(table, TakeBack(ANN))
    assert table.waiting == "play"
    assert not table.game.is_over
    table.say("full house, Bob", "no")
    assert table.game.winners == BOB


def test_h1_taking_back_a_line_does_not_reopen_it_once_two_lines_have_gone():
    table = family("ninety", rules=["check=host"])
    win_on_the_hosts_word(table, "Ann")
    win_on_the_hosts_word(table, "Bob")
    agree(table, TakeBack(ANN))
    assert table.game.stage.name == "full_house"
    assert_scores(table, 0, 2, 0)


def test_h1_p3_a_moved_row_keeps_its_total_and_an_added_winner_scores_the_average():
    table = family("numbers", rounds=2)
    line = number_line(table)
    table.say("bingo, Ann", digits(line), "no")
    agree(table, MoveWin(BOB))
    assert "average" in agree(table, ShareWin(ZOE))
    assert_scores(table, 0, total(line), 177)


def test_h1_an_award_of_a_prize_that_has_gone_moves_a_bingo_and_shares_a_house():
    table = family()
    win_bingo(table, "Ann")
    agree(table, Award(BOB))
    table.win_full_house("Ann")
    agree(table, Award(ZOE, full_house=True))
    assert_scores(table, 60, 100, 60)


def test_h2_a_child_is_let_back_in_with_no_question_and_can_win():
    table = family()
    call_falsely(table, "Bob")
    table.call(8)
    ask(table, LetOff())
    assert table.waiting == "play"
    assert not table.game.out
    win_bingo(table, "Bob")
    assert_scores(table, 0, 100, 0)


def test_h2_letting_off_reopens_a_round_that_everyone_was_out_of():
    table = Table("logo", "Ann,Bob", rounds=1)
    call_falsely(table, "Ann")
    call_falsely(table, "Bob")
    ended = standing(table.game)
    ask(table, LetOff(ANN))
    assert (table.waiting, table.game.still_in) == ("play", ANN)
    agree(table, Undo())
    assert standing(table.game) == ended


def test_h2_with_several_out_it_means_whoever_was_named_last_or_else_asks():
    table = Table("logo", "Ann,Bob,Zoe,Kit")
    for player in ("Ann", "Bob", "Zoe"):
        call_falsely(table, player)
    ask(table, LetOff())
    assert table.game.out == ANN + BOB
    ask(table, LetOff())
    assert table.waiting == "player"
    ask(table, Players(ANN))
    assert table.game.out == BOB


@pytest.mark.parametrize("command", [LetOff(), LetOff(ANN), AllowLate(), TakeBack(), ShareWin()])
def test_h1_h2_with_nothing_to_put_right_the_caller_says_so(command):
    table = family()
    table.call(5)
    game = table.game
    assert ask(table, command)
    assert table.game is game
    assert table.waiting == "play"


def test_h2_one_late_claim_is_allowed_after_further_calls_and_the_rule_stays():
    table = family()
    claim_late(table, "Ann")
    table.call(10)
    assert "100" in agree(table, AllowLate(ANN))
    assert_scores(table, 100, 0, 0)
    assert table.game.race_is_over
    assert table.game.follows("late=refuse")


def test_h2_a_late_claim_shares_a_bingo_that_has_been_won_since():
    table = family()
    claim_late(table, "Ann")
    win_bingo(table, "Bob")
    assert "Bob" in agree(table, AllowLate())
    assert_scores(table, 50, 50, 0)


@pytest.mark.parametrize("command", [MoveWin(BOB), ShareWin(BOB), TakeBack(ANN)])
def test_h1_undo_restores_a_finished_game_exactly(command):
    table = family(rounds=1)
    table.win_full_house("Ann")
    before = standing(table.game)
    agree(table, command)
    agree(table, Undo())
    assert standing(table.game) == before
    assert table.all("game_over")[-1]["winners"] == ANN
    assert_scores(table, 120, 0, 0)


def test_undo_at_anyone_else_takes_back_the_win_just_checked_and_no_earlier_one():
    table = family()
    win_bingo(table, "Bob")
    table.call(39)
    table.say("full house, Ann")
    assert "Ann" in agree(table, Undo())
    assert (table.waiting, table.game.approved) == ("play", ())
    assert_scores(table, 0, 100, 0)
