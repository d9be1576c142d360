"""Who is playing: nobody, a host who judges, or the speaker's own players."""

import pytest

from tests.support.table import Table
from voicecaller.rules import claims
from voicecaller.rules.variants import VARIANTS


@pytest.mark.parametrize("game", ["logo", "numbers", "ninety ball", "animals"])
def test_just_calling_has_no_players_and_a_shout_pauses_it(game):
    table = Table(None, None)
    table.say("just call the numbers", game, "ready", "next", "bingo")
    assert (table.game.players, table.waiting) == ((), "paused")
    table.say("carry on", "next")
    assert len(table.called) == 3
    table.say("bingo", "new game", "ready")
    assert len(table.called) == 1
    assert table.verdicts == table.all("prize") == []


def test_just_calling_does_not_forget_who_played_last():
    table = Table("ninety", "Ann,Bob")
    table.say("just call")
    assert (table.game.players, table.state.settings.household) == ((), ("Ann", "Bob"))


def test_the_host_judges_and_in_number_bingo_a_win_then_scores_one_over_three_hands():
    table = Table("numbers", "Ann,Bob")
    table.say("the host checks")
    assert (table.game.setup.rounds, table.game.setup.target) == (3, None)
    first = table.call(20)[0]
    assert table.say("bingo", "Ann") == "Ann. Is it a win?"
    assert (table.waiting, table.asked_about) == ("confirm", [])
    assert table.say(f"have we had {first}").startswith("Yes, call 1")
    table.say("no", "bingo, Bob", "yes", "no")
    assert table.verdicts == [("Ann", "line", "false", 0), ("Bob", "line", "valid", 1)]


def test_with_a_host_logo_bingo_still_asks_which_line_and_a_no_puts_nobody_out():
    table = Table(rules=["check=host"])
    table.call(10)
    assert table.say("bingo, red") == "Which line, red?"
    table.say("top row", "no", "bingo, red, diagonal", "yes")
    assert table.verdicts == [("red", "line", "false", 0), ("red", "centre_line", "valid", 110)]


@pytest.mark.parametrize("game", VARIANTS)
def test_opponents_claim_only_when_the_next_token_is_due_and_can_finish_a_game(game):
    table = Table(game, "Ann", opponents=2, rounds=1)
    assert "Mabel and Otis are my own players" in table.reply
    table.call(1)
    while not table.game.is_over:
        could = any(claims.can_claim(table.game, name) for name in table.game.opponents)
        calls = len(table.called)
        table.say("next")
        assert len(table.called) == calls + (not could)
        if table.waiting == "others":
            table.say("no")
    assert {(verdict[0] == "Ann", verdict[2]) for verdict in table.verdicts} == {(False, "valid")}


@pytest.mark.parametrize("waits", [False, True])
def test_a_person_who_won_on_the_same_call_is_never_beaten_to_it(waits):
    table = Table("theme", "Ann", opponents=1, aloud=True)
    table.call(1)
    while not claims.can_claim(table.game, "Mabel"):
        table.wait()
    if waits:
        assert table.wait().endswith("Anyone else?")
    table.say("bingo", table.called[:5])
    assert table.game.totals == {"Ann": 1, "Mabel": int(waits)}


def test_a_person_on_their_own_gets_opponents_and_keeps_them_for_the_next_game():
    table = Table(None, None)
    assert table.say("I'm on my own", "ninety ball") == "And what's your name?"
    table.say("Mabel")
    assert table.game.players == ("Mabel", "Otis", "Winnie")
    table.say("one opponent", "restart the game", "yes")
    assert (table.game.people, table.game.opponents) == (("Mabel",), ("Otis",))
    assert table.state.settings.household == ("Mabel",)


def test_a_host_who_reads_a_claim_out_is_told_what_has_been_called():
    table = Table("ninety", "Ann,Bob", rules=["check=host"])
    first, second = table.call(20)[:2]
    missing = table.game.box[-1]
    question = "Ann. Is it a win?"
    assert table.say("line, Ann", [first, second]) == f"We've had {first} and {second}. {question}"
    assert table.say([first, missing]) == f"We haven't had {missing}. {question}"
    assert table.verdicts == []


def test_just_calling_names_every_prize_and_no_total():
    table = Table("ninety", None, just_call=True)
    assert "The full house" in table.say("ready", "what wins")
    table = Table("numbers", None, just_call=True)
    assert "total" not in table.say("four corners", "ready", "what wins")


def test_just_calling_answers_a_second_shout_and_says_what_follows_an_empty_box():
    table = Table("theme", None, just_call=True)
    assert table.say("ready", "bingo") == table.say("bingo") != ""
    table.say("carry on")
    table.call(len(table.game.deck.tokens))
    assert table.reply.endswith("say: new game.")


def test_the_computer_may_be_listed_among_the_players():
    table = Table("ninety", None)
    table.say("Ann, Bob and the computer")
    assert (table.game.people, table.game.opponents) == (("Ann", "Bob"), ("Mabel",))
