"""Stopping for now, ending, starting again and going back."""

import pytest

from tests.support.table import Table
from voicecaller.dialogue.answers import CarryOn, No, Ready, Yes
from voicecaller.dialogue.effects import SaveGame
from voicecaller.dialogue.ending import EndGame, GoBack, Restart, StopForNow
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.setup import Start
from voicecaller.dialogue.undoing import Undo

GAMES = ["logo", "numbers", "ninety", "theme"]


def do(table, *commands):
    return table.mean(Intent.of(*commands))


def last_saved(table):
    return [save.game for save in table.saves if isinstance(save, SaveGame)][-1]


def under_way(game="logo", players="Ann,Bob", calls=3, **how):
    table = Table(game, players, **how)
    table.call(calls)
    return table


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("words", [[CarryOn()], [Ready()], [GoBack()], [Start(), Yes()]])
def test_h6_a_game_stopped_for_now_names_no_winner_and_comes_back_as_it_was(game, words):
    table = under_way(game)
    before = table.game
    assert "saved" in do(table, StopForNow())
    assert (table.waiting, table.game, table.all("game_over")) == ("idle", None, [])
    for command in words:
        do(table, command)
    assert (table.game, table.waiting) == (before, "play")


def test_h6_aloud_the_caller_sleeps_and_offers_the_game_on_waking():
    table = under_way(aloud=True)
    before = table.game
    do(table, StopForNow())
    assert (table.listen.waiting_for, table.listen.patience) == ("idle", None)
    do(table, Start("logo"))
    assert table.waiting == "resume"
    do(table, Yes())
    assert table.game == before


def test_h6_a_win_approved_before_stopping_is_paid_afterwards():
    table = under_way(calls=39)
    table.say("full house, Ann")
    do(table, StopForNow())
    later = Table(None, None, unfinished=last_saved(table))
    later.say("yes")
    assert later.waiting == "others"
    later.say("no")
    assert later.verdicts == [("Ann", "full_house", "valid", 120)]


def test_h6_with_no_game_the_caller_only_says_goodnight():
    table = Table(None, None)
    assert (do(table, StopForNow()), table.waiting) == ("Goodnight.", "idle")


def test_h6_the_question_before_ending_offers_to_keep_the_game():
    table = under_way()
    before = table.game
    assert "save it" in do(table, EndGame())
    do(table, No(), StopForNow())
    assert (table.all("game_over"), table.state.unfinished) == ([], before)


def test_h6_ending_pays_an_approved_win_and_names_the_winner_once():
    table = under_way(calls=39, rounds=1)
    table.say("full house, Ann")
    do(table, EndGame())
    do(table, Yes())
    assert [event["winners"] for event in table.all("game_over")] == [("Ann",)]


def test_starting_again_in_a_round_offers_to_replay_only_that():
    assert "replay this round" in do(under_way(), Restart())


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("leaving", [EndGame(), Restart()])
@pytest.mark.parametrize("returning", [GoBack(), Undo()])
def test_h7_an_ended_or_restarted_game_goes_on_from_where_it_stood(game, leaving, returning):
    table = under_way(game)
    before = table.game
    for command in (leaving, Yes(), returning, Yes()):
        do(table, command)
    table.say("next")
    assert table.called == [*before.called, before.next_token]
    assert table.state.earlier_games == ()


def test_h7_a_game_that_was_won_early_has_no_result_once_it_is_reopened():
    table = Table()
    table.win_full_house("red")
    for command in (EndGame(), Yes(), GoBack(), Yes()):
        do(table, command)
    assert (table.game.totals["red"], table.waiting) == (120, "next_round")
    assert (table.game.winners, table.state.last_finished) == (None, None)


def test_h7_a_declined_game_is_not_pressed_on_the_table_but_carry_on_finds_it():
    saved = under_way().game
    table = Table(None, None, unfinished=saved)
    table.say("no", "let's play bingo")
    assert table.waiting == "setup"
    table.say("carry on", "yes")
    assert table.game == saved


def test_h7_going_back_puts_the_game_in_play_aside_in_its_turn():
    saved = under_way().game
    table = Table("numbers", "Cy,Di", unfinished=saved)
    table.say("no")
    table.call(2)
    second = table.game
    assert "Logo Bingo for Ann and Bob" in do(table, GoBack())
    do(table, Yes(), GoBack())
    assert (table.game, last_saved(table), table.waiting) == (saved, saved, "play")
    assert table.state.settings.household == ("Ann", "Bob")
    do(table, GoBack())
    do(table, Yes())
    assert (table.game, table.state.put_aside) == (second, (saved,))


def test_h7_each_no_offers_the_game_before_and_the_last_changes_nothing():
    earlier = (under_way("ninety").game, under_way("numbers").game)
    table = under_way(put_aside=earlier)
    before = table.game
    assert "90-ball" in do(table, GoBack())
    assert "Number bingo" in do(table, No(), GoBack())
    do(table, No())
    assert (table.game, table.state.put_aside, table.waiting) == (before, earlier, "play")


def test_h7_a_kind_of_game_can_be_asked_for():
    earlier = (under_way("ninety").game, under_way("numbers").game)
    table = Table(None, None, put_aside=earlier)
    do(table, GoBack("logo"))
    assert table.waiting == "idle"
    do(table, GoBack("numbers"))
    do(table, Yes())
    assert table.game == earlier[1]


def test_h7_neither_a_set_up_nor_a_game_played_out_is_offered():
    table = Table(rounds=1)
    table.win_full_house("red")
    for command in (Yes(), Restart(), Yes(), GoBack()):
        do(table, command)
    assert (table.state.earlier_games, table.waiting) == ((), "next_round")


def test_h7_a_full_disk_loses_neither_game():
    saved = under_way("ninety").game
    table = under_way(put_aside=(saved,))
    before = table.game
    do(table, GoBack())
    table.disk_is_full = True
    do(table, Yes())
    assert (table.game, table.state.put_aside) == (before, (saved,))


@pytest.mark.parametrize("game", ["numbers", "theme"])
def test_h7_a_win_paid_as_the_game_was_ended_is_not_on_offer_again(game):
    table = under_way(game, calls=9, rules=["check=host"])
    table.say("bingo, Ann", "yes")
    assert table.waiting == "others"
    for command in (EndGame(), Yes(), GoBack(), Yes()):
        do(table, command)
    assert (table.waiting, table.game.round) == ("next_round", 1)
    assert table.game.totals == {"Ann": 1, "Bob": 0}


def test_h6_undo_takes_back_a_stop():
    table = under_way()
    before = table.game
    do(table, StopForNow())
    do(table, Undo())
    assert (table.game, table.waiting) == (before, "play")
