"""Mishearings and interruptions in the middle of claims."""

import pytest

from tests.support.table import Table, digits, number_line
from voicecaller.dialogue.answers import Tokens
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.parts import Mention


@pytest.fixture
def table():
    table = Table(players="green,red,yellow", aloud=True)
    table.call(6)
    return table


@pytest.fixture
def line(table):
    return table.called[-5:]


@pytest.fixture
def others(table):
    """Green's full house has been checked, and the caller has asked for anyone else."""
    table.call(38)
    table.say("full house, green", "no")
    return table


@pytest.mark.parametrize(
    "shout",
    [
        "yes, bingo",
        "wait, bingo",
        "hang on, bingo",
        "bingo, it's me",
        "bingo over here",
        "I think I've got a line",
        "green's got a line",
        "four corners",
        "I've won",
        "bingo reedy",
    ],
)
def test_a_shout_may_come_with_other_words(table, shout):
    table.say(shout)
    assert table.waiting in ("player", "claim_type")


@pytest.mark.parametrize(("answer", "points"), [("no", 120), ("yes", 0)])
def test_withdrawing_a_checked_win_is_confirmed_by_name(others, answer, points):
    assert others.say("never mind") == "Withdraw the claim for green?"
    others.say(answer, "no")
    assert others.game.totals["green"] == points


def test_a_name_corrected_at_anyone_else_moves_the_win_and_does_not_share_it(others):
    assert others.say("no, red") == "Was that red, not green?"
    others.say("yes", "no")
    assert others.verdicts == [("red", "full_house", "valid", 120)]


def test_a_number_corrected_at_anyone_else_changes_the_score():
    table = Table("numbers", "Ann,Bob")
    *rest, misheard, right = digits(number_line(table, "BINGOO"))
    table.say("bingo, Ann", [*rest, misheard], f"no, {right} not {misheard}", "no")
    assert table.game.totals["Ann"] == sum(map(int, [*rest, right]))


def test_ending_the_game_pays_a_win_that_has_been_checked(others):
    others.say("end the game", "yes")
    assert others.all("game_over")[0]["winners"] == ("green",)


def test_a_sharer_who_is_too_late_is_pointed_to_undo(others):
    assert "say undo" in others.say("no", "full house")


def test_a_bingo_paid_to_the_wrong_player_can_be_put_right_until_the_next_draw(table, line):
    table.say(["bingo, red, top row", *line])
    assert table.say("green") == ""
    table.say("no, it was green", "yes")
    assert table.game.totals == {"green": 100, "red": 0, "yellow": 0}
    assert table.say("next", "no, it was red") == ""


def test_withdrawing_from_a_race_withdraws_the_newcomer(table, line):
    table.say("bingo, green, top row", "red", "only joking", line)
    assert table.verdicts == [("red", "line", "withdrawn", 0), ("green", "line", "valid", 100)]


def test_no_coin_is_tossed_unless_the_table_agrees(table, line):
    table.say("bingo, green, top row", "red", line)
    for _ in range(2):
        table.say("mumble")
        table.wait()
    assert table.reply.endswith("Shall I toss a coin?")
    table.say("no", "green")
    assert table.verdicts == [("green", "line", "valid", 100)]


def test_a_colour_in_a_short_read_back_is_no_second_claimant(table, line):
    table.say("bingo, green, top row", [*line[:4], "red"])
    assert table.wait().endswith("One more?")


@pytest.mark.parametrize("correction", ["no, green", "green, not red"])
def test_a_name_may_be_corrected_in_the_same_breath_as_the_read_back(table, line, correction):
    table.say("bingo, red, top row", [correction, *line])
    assert table.verdicts == [("green", "line", "valid", 100)]


@pytest.mark.parametrize("late_words", ["green", "bingo, green"])
def test_owning_up_after_play_has_resumed_keeps_the_claim_and_its_grace(table, line, late_words):
    table.finishes_calls = False
    table.wait()
    table.finishes_calls = True
    table.say("bingo")
    table.wait()
    table.say(late_words, "top row", line)
    assert table.verdicts == [("green", "line", "valid", 100)]


def test_a_name_misheard_as_no_can_still_be_given(table, line):
    table.say("bingo", "no")
    assert table.waiting == "play"
    table.say("green", "top row", line)
    assert table.verdicts == [("green", "line", "valid", 100)]


def test_a_shout_that_somebody_has_owned_is_never_dropped(table):
    assert table.say("bingo", "it's me") == "Is that green, red or yellow?"
    table.wait()
    table.wait()
    assert table.waiting == "paused"


@pytest.mark.parametrize("protest", ["it was", "yes it was", "yes it was, green"])
def test_protesting_that_a_token_was_called_puts_nobody_out(table, line, protest):
    table.say(["bingo, green, top row", *line[1:], table.game.box[0]], protest)
    assert (table.waiting, table.game.out) == ("confirm", ())


def test_a_repeat_in_pieces_does_not_keep_a_misheard_token(table, line):
    misheard, uncalled = table.called[0], table.game.box[0]
    table.say("bingo, green, top row", [*line[1:3], misheard], line[1:], [uncalled])
    assert (table.verdicts, table.asked_about) == ([], [uncalled])


def test_a_free_that_cannot_be_in_the_line_may_have_been_a_three():
    table = Table("numbers", "Ann,Bob")
    table.call(75)
    assert table.say("bingo, Ann", "free, 20, 40, 50, 70") == "Was that B 3?"
    table.say("yes", "no")
    assert table.game.totals["Ann"] == 183


def test_a_number_that_is_always_heard_as_free_ends_in_yes_or_no():
    table = Table("numbers", "Ann,Bob")
    table.call(75)
    table.say("bingo, Ann", "20, 40, 50, 70", "free", "no", "free", "free")
    assert (table.waiting, table.asked_about[0][0]) == ("confirm", "B")


def read_out(table, *mentions):
    return table.mean(Intent.of(Tokens(tokens=mentions)))


def test_repeats_that_are_misheard_differently_each_time_end_in_yes_or_no(table):
    a, b, c, d, e, f = table.called
    table.say("bingo, green, top row", [a, b, c, f], [a, b, d, f], [a, b, e, f])
    assert table.wait().endswith("one of them?")


def test_yes_and_no_begin_with_the_latest_call_and_then_what_was_nearly_heard(table):
    table.call(20)
    a, b, c, nearly = table.called[:4]
    table.say("bingo, green, top row")
    read_out(table, Mention(a, rivals=(nearly,)), Mention(b), Mention(c))
    table.say([a], [a])
    assert table.wait() == f"Is {table.called[-1]} one of them?"
    table.say("yes")
    assert table.asked_about == [nearly]


@pytest.mark.parametrize("word", ["yes", "no"])
def test_a_word_said_while_the_caller_waits_for_more_answers_no_question(table, word):
    assert table.say("bingo, green, top row", *[table.called[:4]] * 3, word) == ""
    assert table.wait().endswith(f"Is {table.called[-1]} one of them?")
    assert table.verdicts == []


def test_doubts_that_are_confirmed_are_not_failures(table, line):
    table.say("bingo, green, top row")
    for token in line[:2]:
        read_out(table, Mention(token, sure=False))
        table.wait()
        table.say("yes")
    assert table.reply.endswith("Three more?")


def test_only_a_called_runner_up_is_worth_a_question(table, line):
    doubtful, unlikely = table.game.box[:2]
    table.say("bingo, green, top row")
    read_out(table, *map(Mention, line[1:]), Mention(doubtful, False, (unlikely, line[0])))
    assert table.say("no") == f"Was that {line[0]}?"


def test_trouble_naming_the_line_does_not_cost_the_chance_to_read_it_out(table):
    table.say("bingo, green")
    for _ in range(2):
        table.say("mumble")
        table.wait()
    assert table.say("top row") == "Read them out, green."


def test_start_again_in_a_read_back_restarts_only_the_read_back(table, line):
    assert table.say("bingo, green, top row", line[:2], "start again") == "Read them out, green."


def test_two_cards_in_one_breath_are_not_crossed(table):
    table.say("bingo, green, card seven and red, card eight", "green")
    assert table.reply.startswith("Green. Card 7:")
    assert "Red. Card 8:" in table.say("cancel")


def test_naming_called_brands_does_not_undo_a_no_to_the_spares(table, line):
    table.call(38)
    table.say("full house, green", f"no, I have {line[0]} and {line[1]}")
    assert table.waiting == "others"


def test_a_late_answer_ends_the_pause_that_silence_brought(others):
    others.wait()
    others.wait()
    assert others.waiting == "paused"
    others.say("no")
    assert others.game.totals["green"] == 120


def test_a_yes_during_that_pause_puts_nobody_out_without_the_question_again(table, line):
    table.say(["bingo, green, top row", *line[1:], table.game.box[0]])
    table.wait()
    table.wait()
    assert "put you out" in table.say("yes")
    assert table.game.out == ()


def test_rotating_the_caller_sits_nobody_out_until_the_next_round(table, line):
    table.say("rotate the caller", ["bingo, green, top row", *line])
    assert table.game.totals["green"] == 100
    assert "Red is Caller" in table.win_full_house("green")
