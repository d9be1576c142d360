"""What people say in play when they have read no manual."""

import pytest

from tests.support.table import Table, digits, number_line
from voicecaller.rules.variants import LOGO


@pytest.fixture
def table():
    table = Table()
    table.call(6)
    return table


@pytest.mark.parametrize(
    "shout", ["Bingo, it's Mum", "bingo, this is auntie bev", "Bingo! Priya here"]
)
def test_a_shout_with_a_name_that_no_player_has_is_not_lost(table, shout):
    assert table.say(shout) == "Is that green or red?"
    table.say("red, top row", table.called[-5:])
    assert table.game.totals["red"] == 100


@pytest.mark.parametrize(
    ("shout", "player"), [("Bingo, it's Mum", "Mum"), ("bingo, it's Bev", "Auntie Bev")]
)
def test_a_shout_may_give_a_name_or_the_part_that_nobody_shares(shout, player):
    table = Table(players="Mum,Auntie Bev,Auntie Jo")
    table.call(6)
    assert table.say(shout) == f"Which line, {player}?"


def test_a_shared_part_of_a_name_is_asked_about():
    table = Table(players="Auntie Bev,Auntie Jo")
    table.call(6)
    assert table.say("bingo", "auntie") == "Which Auntie: Auntie Bev or Auntie Jo?"


@pytest.mark.parametrize("answer", ["twelve", "12", "number twelve", "player twelve"])
def test_a_numbered_player_answers_to_the_number(answer):
    table = Table("numbers", None)
    table.say("twenty players", "ready")
    line = number_line(table)
    assert table.say("bingo", "it's me") == "Which player number?"
    assert table.say(answer) == "Read them out, Player 12."
    assert table.say(digits(line), "three") == "Read them out, Player 3."


@pytest.mark.parametrize("claim", ["full house, Ann", "bingo, Ann, four corners"])
def test_a_prize_that_number_bingo_lacks_is_explained(claim):
    table = Table("numbers", "Ann,Bob")
    table.call(6)
    assert table.say(claim) == "Any line of five wins this game. Read them out, Ann."


def test_every_number_that_would_win_is_named():
    table = Table("numbers", "Ann,Bob")
    table.say("deal Ann a board", "ready")
    board, winning = table.game.boards["Ann"][0], set()
    while len(winning) < 2:
        table.say("next")
        needs = [board.needs(line, table.called) for line in LOGO.layout.lines]
        winning = {tokens[0] for tokens in needs if len(tokens) == 1}
    assert all(needs)
    reply = table.say("what do I need?")
    assert reply.startswith("Ann needs just one: ")
    assert all(number in reply for number in digits(winning))


@pytest.mark.parametrize("change", ["taglines off", "short wording"])
def test_repeat_words_the_call_as_the_settings_now_ask(table, change):
    call = table.reply
    assert table.say(change, "repeat") == f"{table.called[-1]}."
    assert table.say("taglines on", "full wording", "repeat") == call


@pytest.mark.parametrize(
    ("words", "reply"),
    [
        ("slower", "8 seconds between calls."),
        ("faster", "5 seconds between calls."),
        ("lower the volume", "Volume 7."),
        ("turn the volume up", "Volume 9."),
        ("how many points has red got?", "Red has 0 points."),
        ("what's green's score?", "Green has 0 points."),
    ],
)
def test_plain_requests_are_answered(words, reply):
    assert Table(aloud=True).say("ready", words) == reply


def test_in_a_claim_slower_is_about_the_voice(table):
    table.say("bingo", "slower")
    assert (table.state.settings.speed, table.state.settings.gap) == (90, 6)


def test_start_begins_a_game():
    assert Table(None, None).say("start") == "Logo Bingo, numbers, ninety ball or a theme?"


@pytest.mark.parametrize("answer", ["yes", "go", "okay", "start"])
def test_there_are_other_ways_to_say_ready(answer):
    table = Table(aloud=True)
    table.say(answer)
    assert len(table.called) == 1


def test_a_yes_that_answers_nothing_does_not_begin_a_round():
    table = Table(aloud=True)
    table.say("yes", before_question=True)
    table.wait()
    table.say("yes")
    assert table.called == []
    table.say("go")
    assert len(table.called) == 1


def test_not_knowing_which_line_leads_to_questions_for_yes_or_no(table):
    assert table.say("bingo, green", "I don't know") == "Is it four corners?"
    assert table.say("no", "not sure") == "Take your time. Does it go through the centre?"
    table.say("no", table.called[-5:])
    assert table.game.totals["green"] == 100


def test_not_knowing_never_puts_a_player_out(table):
    table.say("bingo, green, top row", [*table.called[-4:], table.game.box[0]], "I don't know")
    assert (table.waiting, table.verdicts) == ("confirm", [])


@pytest.mark.parametrize("said", [["bingo, green"], ["bingo, green, top row"]], ids=str)
def test_no_to_an_open_question_keeps_the_claim_and_says_what_to_do(table, said):
    question = table.say(*said)
    assert table.say("no") == f"If you're not green, say who. To withdraw, say cancel. {question}"
    table.say("top row", table.called[-5:])
    assert table.game.totals["green"] == 100


def test_after_that_no_a_name_replaces_the_one_that_was_heard(table):
    assert table.say("bingo, green", "no", "red") == "Which line, red?"


def test_undo_says_when_it_reaches_into_a_finished_round(table):
    question = "Round 1 is over. Take back its full house for red?"
    table.win_full_house("red")
    assert table.say("undo") == question
    assert "We're back in round 1." in table.say("yes")
    table.win_full_house("red")
    assert table.say("ready", "undo") == question
