"""How the caller comes across over a whole game."""

import re

import pytest

from tests.support.table import Table
from voicecaller.dialogue.lines import Line
from voicecaller.rules.deck import Deck, Token


def win_bingo(table, player):
    return table.say([f"bingo, {player}, top row", *table.call(6)[-5:]])


def test_openings_and_praise_differ_from_round_to_round():
    table = Table()
    openings, praise = set(), set()
    for _ in range(4):
        openings.add(table.say("ready").partition(".")[0])
        praise.add(table.win_full_house("red").partition(", red!")[0])
    assert (len(openings), len(praise)) == (4, 4)


def test_consolation_differs_from_one_false_call_to_the_next():
    table = Table(rules=["false-call=warn"])
    claim = ["bingo, red, top row", *table.call(6)[-4:], table.game.box[0]]
    assert len({table.say(claim, "yes") for _ in range(3)}) == 3


def test_the_last_few_tokens_are_counted_down_before_their_names():
    table = Table()
    table.call(34)
    replies = [table.say("next") for _ in range(5)]
    assert replies[0].startswith("Five to go.")
    assert replies[0].endswith(f"{table.called[34]}.")
    assert replies[1].startswith(table.called[35])
    assert replies[4].startswith("And the very last.")


def test_only_a_close_game_is_called_close():
    table = Table()
    win_bingo(table, "green")
    assert "Red 120, green 100. It's close!" in table.win_full_house("red")
    assert "close" not in table.win_full_house("red")


def test_a_level_game_is_remarked_on():
    table = Table()
    table.win_full_house("red")
    assert "It's level at the top!" in table.win_full_house("green")


def test_the_winner_is_congratulated_and_a_narrow_win_is_measured():
    table = Table(rounds=1)
    win_bingo(table, "green")
    assert "Red wins the game! By just 20 points! Congratulations!" in table.win_full_house("red")


def test_zeros_are_reported_but_read_out_only_when_asked():
    table = Table()
    win_bingo(table, "green")
    assert "Green 100." in table.reply
    assert "Nothing yet" not in table.reply
    assert table.say("scores") == "Green 100. Nothing yet for red."
    assert table.all("scores")[-1]["totals"] == {"green": 100, "red": 0}


def test_short_wording_leaves_the_patter_out():
    table = Table(rounds=1)
    table.say("short wording")
    win_bingo(table, "green")
    assert table.win_full_house("red") == (
        "Red. Full house, 120. Red 120, green 100. Red wins the game! Play again?"
    )


def test_no_short_wording_is_longer_than_the_full():
    def words(template):
        return len(re.sub(r"\{(praise|consolation)\}", "Well done, you!", template).split())

    assert [line.name for line in Line if words(line.short) > words(line.full)] == []


def test_spell_that_spells_the_last_call():
    table = Table()
    table.call(2)
    assert table.say("spell that") == "Twix: T, W, I, X."
    assert table.say("how do you spell Oxo?") == "Oxo: O, X, O."


def test_marks_in_a_name_are_spelled_by_their_names():
    deck = Deck("odd", (Token("M&M's 2"), *Table().game.deck.tokens[:30]))
    reply = Table(deck=deck).say("spell M&M's 2")
    assert reply == "M&M's 2: M, ampersand, M, apostrophe, S, space, 2."


@pytest.mark.parametrize(("is_here", "reply"), [(True, "British voice."), (False, "I need the")])
def test_the_british_voice_is_asked_for_by_voice_and_remembered(is_here, reply):
    table = Table(has_british_voice=is_here)
    assert table.say("use a British voice").startswith(reply)
    assert table.saves[-1].settings.british
    table.say("usual voice")
    assert not table.saves[-1].settings.british
