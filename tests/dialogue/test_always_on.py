"""A speaker that is never switched off, only walked away from or unplugged."""

import pytest

from tests.support.table import Table
from voicecaller.dialogue import events
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.scene import Pause
from voicecaller.rules.settings import Settings


def leave_alone(table):
    """Returns how many seconds passed before the caller stopped waiting for anything."""
    seconds = 0
    while table.listen.patience is not None:
        seconds += table.listen.patience
        table.wait()
    return seconds


def six_calls_in(**how):
    table = Table(**how)
    table.call(6)
    return table


def corners(table, tokens=None):
    return ["bingo", "red", "four corners", *(tokens or table.called[-4:])]


BEFORE_A_GAME = [
    [],
    ["hang on"],
    ["let's play bingo"],
    ["let's play bingo", "pause"],
    ["let's play logo bingo"],
    ["let's play logo bingo", "green"],
    ["let's play number bingo", "Alice", "pause"],
    ["learn my box"],
    ["learn my box", "Twix", "spell it"],
]


@pytest.mark.parametrize("said", BEFORE_A_GAME, ids=str)
def test_left_alone_with_no_game_it_always_falls_asleep_and_wakes_afresh(said):
    table = Table(None, None, aloud=True)
    table.say(*said)
    leave_alone(table)
    assert table.listen.expectation.topic is Topic.IDLE
    assert table.say("louder") == ""
    assert table.say("let's play number bingo").startswith("Who's playing?")


def test_a_pause_while_learning_a_box_outlasts_a_phone_call():
    table = Table(None, None, aloud=True)
    table.say("learn my box", "Twix", "hang on")
    assert leave_alone(table) > 20 * 60
    assert table.state.settings.learning == ("Twix",)


def test_a_paused_game_waits_for_as_long_as_it_takes():
    table = six_calls_in(aloud=True)
    table.say("pause")
    assert (table.waiting, table.listen.patience) == ("paused", None)


@pytest.mark.parametrize("said", BEFORE_A_GAME[1:7], ids=str)
def test_the_game_that_is_named_is_the_one_set_up_even_before_it_sleeps(said):
    table = Table(None, None)
    table.say(*said, "let's play number bingo")
    assert (table.waiting, table.listen.expectation.game) == ("setup", "numbers")


def in_play(table):
    table.call(39)


def paused(table):
    table.say("ready", "pause")


def between_rounds(table):
    table.win_full_house("red")


@pytest.mark.parametrize("abandon", [in_play, paused, between_rounds])
def test_the_wake_phrase_in_somebody_elses_game_offers_a_new_one(abandon):
    table = Table()
    abandon(table)
    before, waiting = table.game, table.waiting
    assert table.say("let's play bingo").endswith("Put it aside and start a new one?")
    table.say("no")
    assert (table.game, table.waiting) == (before, waiting)
    assert table.say("let's play number bingo", "yes").endswith("how many players.")
    assert (table.all("game_over"), table.state.earlier_games) == ([], (before,))


def test_making_way_for_a_new_game_keeps_a_win_that_has_been_checked():
    table = Table()
    table.call(39)
    table.say("full house, red", "pause", "let's play bingo", "yes")
    table.say("carry on", "yes", "no")
    assert table.game.totals["red"] == 120


def test_the_wake_phrase_before_the_first_call_only_prompts_for_ready():
    assert Table().say("let's play bingo") == "Say ready."


@pytest.fixture
def offering():
    return Table(None, None, aloud=True, unfinished=six_calls_in().game)


def test_an_unanswered_offer_says_how_to_come_back_to_it(offering):
    leave_alone(offering)
    assert offering.reply.endswith("say: let's play bingo.")
    offering.say("let's play bingo", "yes")
    assert len(offering.called) == 6


def test_the_offer_outlasts_a_pause(offering):
    offering.say("hang on")
    leave_alone(offering)
    assert offering.say("let's play bingo").startswith("Pick up your game")


@pytest.mark.parametrize("said", [["new game"], ["let's play bingo", "no"]], ids=str)
def test_whoever_wants_a_new_game_need_not_ask_twice(offering, said):
    assert offering.say(*said) == "Logo Bingo, numbers, ninety ball or a theme?"


def test_naming_the_other_game_passes_over_the_offer(offering):
    leave_alone(offering)
    assert offering.say("let's play number bingo").startswith("Who's playing?")


@pytest.mark.parametrize("said", [["no"], ["new game"], ["new game", "logo"]], ids=str)
def test_a_game_declined_by_mistake_can_still_be_had(offering, said):
    assert offering.say(*said, "help").count("For the unfinished game, say: carry on.") == 1
    offering.say("carry on", "yes")
    assert len(offering.called) == 6


@pytest.mark.parametrize(
    ("command", "reply"),
    [("scores", "In your saved game, green has 0, red has 0."), ("end the game", "Not just now.")],
)
def test_it_neither_denies_nor_ends_the_game_that_it_is_offering(offering, command, reply):
    assert offering.say(command) == f"{reply} Pick up your game of Logo Bingo?"


def test_a_claim_cut_off_by_a_power_cut_is_asked_for_before_the_next_call(offering):
    assert "If you were claiming, shout again." in offering.say("yes")
    offering.say(corners(offering))
    assert offering.verdicts == [("red", "corners", "valid", 110)]


def test_a_resume_does_not_revive_a_claim_that_had_expired(offering):
    offering.say("yes")
    offering.say(corners(offering, offering.called[1:5]), "no")
    assert offering.verdicts == [("red", "corners", "late", 0)]


def test_nobody_is_told_to_claim_before_a_claim_is_possible():
    early = Table()
    early.call(3)
    assert "claiming" not in Table(unfinished=early.game).say("yes")


def fail_to_save(table, *lines):
    table.disk_is_full = True
    reply = table.say(*lines)
    table.disk_is_full = False
    return reply


@pytest.mark.parametrize("before", [[], ["pause"]], ids=str)
def test_a_claim_whose_verdict_could_not_be_saved_is_paid_on_carrying_on(before):
    table = six_calls_in(aloud=True)
    table.say(*before)
    assert fail_to_save(table, corners(table)) == "Full. Paused. Say carry on."
    assert fail_to_save(table, "carry on") == "Full. Paused. Say carry on."
    assert table.verdicts == []
    assert table.say("carry on").startswith("Well done, red!")
    assert (table.game.totals["red"], table.waiting, len(table.called)) == (110, "play", 6)


def test_the_last_step_of_a_slow_claim_need_not_be_said_again_after_a_failed_save():
    table = six_calls_in(aloud=True)
    table.say("bingo", "red", "four corners", "mumble")
    fail_to_save(table, table.called[-4:])
    assert (table.waiting, table.listen.patience) == ("paused", None)
    assert table.say("carry on").startswith("Well done, red!")


@pytest.mark.parametrize("words", ["play again", "let's play again", "same players"])
def test_the_offer_of_another_game_takes_the_same_words_as_a_rematch(words):
    table = Table(rounds=1)
    table.win_full_house("red")
    table.say(words)
    assert table.waiting == "next_round"


def test_a_rematch_follows_the_rules_as_they_now_are():
    table = six_calls_in()
    table.say(corners(table), "end the game", "yes", "warn for false calls", "play again")
    assert not table.game.follows("false-call=out")


def test_a_pause_that_was_pressed_is_never_timed_out():
    table = Table(None, None, aloud=True)
    table.say("let's play logo bingo")
    table.happen(events.Uttered("pause", Intent.of(Pause()), table.now, typed=True))
    assert (table.waiting, table.listen.patience) == ("paused", None)


def test_the_same_players_can_play_again_after_the_offer_has_gone():
    table = six_calls_in()
    table.say(corners(table), "end the game", "yes", "play again")
    assert (table.game.totals, table.waiting) == ({"green": 0, "red": 0}, "next_round")


def test_with_nobody_to_play_again_a_game_is_set_up():
    assert Table(None, None).say("play again") == "Logo Bingo, numbers, ninety ball or a theme?"


def test_a_box_can_be_learned_when_another_game_is_on_offer():
    table = Table(rounds=1)
    table.win_full_house("red")
    assert table.say("learn my box").startswith("Read me your tokens")


def test_a_gated_microphone_is_not_blamed_when_nothing_was_asked():
    table = Table(None, None, aloud=True)
    assert table.wait(microphone_dead=True) == ""


def test_nudges_at_a_big_table_are_few_and_go_first_to_new_winners():
    names = ",".join(f"Player {n}" for n in range(1, 101))
    table = Table("numbers", names, settings=Settings(nudge=True))
    table.say("deal everyone a board")
    table.call(40)
    nudged = [e["text"].split(",")[0] for e in table.all("said") if "Shout!" in e["text"]][-4:]
    assert table.reply.count("Shout!") == 4
    assert all(table.game.boards[player][0].find(table.called[-1]) for player in nudged)
