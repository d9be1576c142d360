"""H12, and the other things that a table asks. None of them changes the game."""

import pytest

from tests.support.powers import win_bingo
from tests.support.table import Table
from voicecaller.dialogue.answers import Ready
from voicecaller.dialogue.boards import Deal
from voicecaller.dialogue.enquiries import (
    IsSaved,
    RoundsLeft,
    Scores,
    WhoIsOut,
    WhoIsPlaying,
    WhoWon,
)
from voicecaller.dialogue.explaining import Why
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.preferences import SetGap, SetVolume
from voicecaller.dialogue.queries import HaveWeHad, WhatNow
from voicecaller.dialogue.teaching import HowToLayOut


def ask(table, question):
    before = table.game
    reply = table.mean(Intent.of(question))
    assert table.game is before
    return reply


def claim(table, player, tokens, *answers):
    return table.say([f"bingo, {player}, top row", *tokens], *answers)


@pytest.fixture
def table():
    table = Table("logo", "Mum,Dad,Jack")
    table.call(6)
    return table


@pytest.mark.parametrize("game", [None, "logo", "numbers", "ninety", "theme"])
@pytest.mark.parametrize("seating", [{}, {"players": None}, {"players": None, "just_call": True}])
@pytest.mark.parametrize(
    "question", [WhoIsPlaying, WhoIsOut, RoundsLeft, WhoWon, IsSaved, HowToLayOut, Why]
)
def test_every_question_is_answered_in_every_game_and_in_none(game, seating, question):
    table = Table(game, **seating)
    assert ask(table, question())
    if table.game:
        table.call(2)
        assert ask(table, question())


def test_who_is_playing_gives_colours_or_a_whole_big_table(table):
    assert "Mum is purple, Dad is green and Jack is yellow" in ask(table, WhoIsPlaying())
    names = ["Ann", "Bob", "Cat", "Dan", "Eve", "Fay", "Gus", "Hal"]
    setting_up = Table("numbers", None)
    setting_up.say(names)
    for big in (Table("ninety", ",".join(names)), setting_up):
        assert all(name in ask(big, WhoIsPlaying()) for name in names)


def test_who_is_out_and_why(table):
    assert "Nobody" in ask(table, WhoIsOut())
    missing = table.game.box[0]
    claim(table, "Jack", [*table.called[-4:], missing], "yes")
    assert "Jack is out" in ask(table, WhoIsOut())
    assert ask(table, WhoIsOut(("Mum",))) == "Mum is in."
    assert all(part in ask(table, Why()) for part in (missing, "let Jack off"))
    claim(table, "Mum", table.called[-5:])
    assert "let Jack off" in ask(table, Why(("Jack",)))
    table.win_full_house("Mum")
    assert "Nobody" in ask(table, WhoIsOut())


def test_why_explains_a_late_claim_a_second_bingo_and_an_early_house(table):
    claim(table, "Dad", table.called[:5], "no")
    assert "latest call" in ask(table, Why())
    claim(table, "Mum", table.called[-5:])
    assert "Mum had the first" in ask(table, Why())
    table.say("bingo, Jack")
    assert "one bingo each" in ask(table, Why())
    table.say("full house, Jack")
    assert "25 calls" in ask(table, Why())


def test_rounds_left_counts_down(table):
    assert ask(table, RoundsLeft()) == "This round, and 2 more."
    table.win_full_house("Mum")
    assert "2 rounds" in ask(table, RoundsLeft())
    table.win_full_house("Mum")
    table.call(1)
    assert "the last round" in ask(table, RoundsLeft())
    assert "1000" in ask(Table("numbers", "Ann"), RoundsLeft())


def test_who_won_names_each_prize_by_round(table):
    claim(table, "Jack", table.called[-5:])
    table.win_full_house("Mum")
    table.win_full_house("Dad")
    assert ask(table, WhoWon()) == (
        "Round 1: line to Jack, full house to Mum. Round 2: full house to Dad."
    )


def test_the_scores_asked_for_leave_nobody_out_and_outlast_the_game():
    table = Table(rounds=1)
    table.call(5)
    claim(table, "red", table.called)
    assert all(part in table.say("scores") for part in ("Red 100", "green"))
    table.win_full_house("red")
    assert "red has 220" in table.say("no", "scores")


def test_a_saved_game_has_scores_before_it_is_taken_up(table):
    table.win_full_house("Mum")
    assert "Mum has 120" in Table(None, None, unfinished=table.game).say("scores")


def test_have_we_had_answers_for_every_token(table):
    had, not_yet = table.called[0], table.game.box[0]
    reply = ask(table, HaveWeHad((Mention(had), Mention(not_yet))))
    assert reply == f"We've had {had}. We haven't had {not_yet}."


def test_laying_out_is_for_the_game_in_hand():
    assert "any 25" in ask(Table("logo", None), HowToLayOut())
    assert "ticket" in ask(Table("ninety", "Ann"), HowToLayOut())
    assert "five by five" in ask(Table("theme", "Ann"), HowToLayOut())


@pytest.mark.parametrize("command", [Scores(), Deal(("green",)), Ready()])
def test_another_request_ends_a_lesson(command):
    table = Table()
    assert table.say("how do you play").endswith("More?")
    assert table.say("talk slower").endswith("More?")
    assert "More?" not in table.mean(Intent.of(command))
    assert table.waiting in ("next_round", "play")


@pytest.mark.parametrize(("level", "kept"), [(1, 1), (10, 10), (0, 8), (11, 8)])
def test_a_volume_level_is_taken_within_its_range(table, level, kept):
    assert ask(table, SetVolume(level))
    assert table.state.settings.volume == kept


@pytest.mark.parametrize(("seconds", "kept"), [(2.5, 2.5), (60, 60), (1.5, 6), (61, 6)])
def test_the_gap_may_be_a_fraction(table, seconds, kept):
    assert ask(table, SetGap(seconds))
    assert table.state.settings.gap == kept


def test_what_happens_now_depends_on_whether_the_round_is_over():
    table = Table()
    win_bingo(table, "green")
    assert table.mean(Intent.of(WhatNow())).startswith("Keep your boards")
    assert table.reply.endswith("playing for the full house.")
    table.win_full_house("red")
    assert table.mean(Intent.of(WhatNow())).startswith("Clear your boards")


def test_the_last_games_scores_are_given_in_full_after_it_is_put_away():
    table = Table(rounds=1)
    table.win_full_house("red")
    table.say("no")
    reply = table.mean(Intent.of(Scores(("green",))))
    assert reply == "In the last game, green has 0, red has 120."
