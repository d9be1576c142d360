"""What the conversation does with the intent model's readings."""

from dataclasses import replace

import pytest

from tests.support.table import Table
from voicecaller.dialogue.intents import Act, Intent, Mention


def inferred(act, **parts):
    return Intent(act, inferred=True, **parts)


def guessed(act, **parts):
    return replace(inferred(act, **parts), sure=False)


def in_play(calls=6, **options):
    table = Table(**options)
    table.call(calls)
    return table


def test_a_guess_is_a_question_with_no_tokens_and_no_intent():
    table = in_play()
    assert table.mean(guessed(Act.SCORES)) == "Did you want the scores?"
    assert (table.waiting, table.asked_about) == ("confirm", [])
    assert table.all("heard")[-1]["intent"] is None


@pytest.mark.parametrize(("answer", "calls"), [("yes", 7), ("no", 6), ("nice cake", 6)])
def test_a_guessed_draw_waits_for_a_yes(answer, calls):
    table = in_play()
    table.mean(guessed(Act.NEXT))
    assert len(table.called) == 6
    table.say(answer)
    assert (len(table.called), table.waiting) == (calls, "play")


def test_an_unanswered_guess_is_let_go_and_calling_goes_on():
    table = in_play(aloud=True)
    table.mean(guessed(Act.SCORES))
    assert (table.wait(), table.waiting) == ("", "play")
    table.wait()
    assert len(table.called) == 7


def test_a_shout_or_a_newer_guess_replaces_a_guess():
    table = in_play()
    table.mean(guessed(Act.SCORES))
    assert table.mean(guessed(Act.PAUSE)) == "Did you want to pause?"
    table.say("bingo")
    assert table.waiting == "player"
    table.say("cancel")
    assert table.waiting == "play"


@pytest.mark.parametrize("act", list(Act))
def test_no_guess_is_met_with_silence_or_changes_the_game(act):
    table = in_play()
    before = table.game
    parts = {"players": ("red",), "tokens": (Mention("Twix"),), "number": 3}
    assert "?" in table.mean(guessed(act, **parts))
    assert table.game == before


def test_with_no_guess_it_says_what_it_can_do():
    table = in_play()
    assert "give the scores" in table.mean(guessed(Act.HELP))
    assert table.waiting == "play"


def test_an_open_question_is_put_again_and_no_other_is_asked_over_it():
    table = in_play()
    question = table.say("end the game")
    assert table.mean(guessed(Act.SCORES)) == f"Sorry? {question}"


def test_only_a_plain_yes_puts_a_player_out():
    table = in_play()
    table.say("bingo, green, top row", [*table.called[-4:], table.game.box[0]])
    assert "put you out" in table.reply
    assert "plain yes or no" in table.mean(inferred(Act.YES, answer=True))
    assert "put you out" in table.reply
    table.mean(inferred(Act.TOKENS, answer=True, tokens=(Mention(table.game.box[0]),)))
    assert not table.game.out
    table.say("yes")
    assert list(table.game.out) == ["green"]


def test_an_inferred_departure_is_confirmed():
    table = in_play(game="numbers", players="Ann,Bob,Cy")
    assert table.mean(inferred(Act.LEAVE, players=("Bob",))) == "Take Bob out of the game?"
    assert "Bob" in table.game.players
    table.say("yes")
    assert "Bob" not in table.game.players


def test_an_overlong_line_is_refused_and_changes_nothing():
    table = in_play()
    assert table.mean(Intent(Act.NEXT), "next " * 241) == "That's too long for me."
    assert (len(table.called), table.all("heard")[-1]["intent"]) == (6, None)


def test_a_typed_brand_is_learned_whatever_the_model_makes_of_it():
    table = Table(game=None, players="", learn=True)
    assert "Stop Gap" in table.mean(inferred(Act.PAUSE), "Stop Gap")
    assert table.waiting == "setup"
