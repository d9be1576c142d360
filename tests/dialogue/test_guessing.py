"""What the conversation does with the intent model's readings."""

from dataclasses import replace

import pytest

from tests.support.table import Table
from voicecaller.dialogue import commands
from voicecaller.dialogue.answers import Tokens, Yes
from voicecaller.dialogue.ending import EndGame
from voicecaller.dialogue.enquiries import Scores
from voicecaller.dialogue.intents import AT_A_LOSS, Intent
from voicecaller.dialogue.parts import Mention
from voicecaller.dialogue.scene import Next, Pause
from voicecaller.dialogue.seating import Leave


def inferred(*commands):
    return Intent(commands, inferred=True)


def guessed(*commands):
    return replace(inferred(*commands), sure=False)


def in_play(calls=6, **options):
    table = Table(**options)
    table.call(calls)
    return table


def test_a_guess_is_a_question_with_no_tokens_and_no_intent():
    table = in_play()
    assert table.mean(guessed(Scores())) == "Did you want the scores?"
    assert (table.waiting, table.asked_about) == ("confirm", [])
    assert table.all("heard")[-1]["intent"] is None


@pytest.mark.parametrize(("answer", "calls"), [("yes", 7), ("no", 6), ("nice cake", 6)])
def test_a_guessed_draw_waits_for_a_yes(answer, calls):
    table = in_play()
    table.mean(guessed(Next()))
    assert len(table.called) == 6
    table.say(answer)
    assert (len(table.called), table.waiting) == (calls, "play")


def test_an_unanswered_guess_is_let_go_and_calling_goes_on():
    table = in_play(aloud=True)
    table.mean(guessed(Scores()))
    assert (table.wait(), table.waiting) == ("", "play")
    table.wait()
    assert len(table.called) == 7


def test_a_shout_or_a_newer_guess_replaces_a_guess():
    table = in_play()
    table.mean(guessed(Scores()))
    assert table.mean(guessed(Pause())) == "Did you want to pause?"
    table.say("bingo")
    assert table.waiting == "player"
    table.say("cancel")
    assert table.waiting == "play"


@pytest.mark.parametrize("kind", commands.ALL)
def test_no_guess_is_met_with_silence_or_changes_the_game(kind):
    table = in_play()
    before = table.game
    parts = {"players": ("red",), "tokens": (Mention("Twix"),), "number": 3}
    assert "?" in table.mean(guessed(kind().having(**parts)))
    assert table.game == before


def test_with_no_guess_it_says_what_it_can_do():
    table = in_play()
    assert "give the scores" in table.mean(AT_A_LOSS)
    assert table.waiting == "play"


def test_an_open_question_is_put_again_and_no_other_is_asked_over_it():
    table = in_play()
    question = table.say("end the game")
    assert table.mean(guessed(Scores())) == f"Sorry? {question}"


def test_a_typed_yes_with_more_words_admits_a_token_but_a_protest_does_not():
    table = in_play()
    table.say("bingo, green, top row", [*table.called[-4:], table.game.box[0]])
    assert "plain yes or no" in table.mean(inferred(Yes(past=True)))
    assert not table.game.out
    table.mean(inferred(Yes()))
    assert list(table.game.out) == ["green"]


def test_only_a_plain_yes_puts_a_speaking_player_out():
    table = in_play(aloud=True)
    table.say("bingo, green, top row", [*table.called[-4:], table.game.box[0]])
    assert "put you out" in table.reply
    assert "plain yes or no" in table.mean(inferred(Yes()))
    assert "put you out" in table.reply
    table.mean(inferred(Tokens(answer=True, tokens=(Mention(table.game.box[0]),))))
    assert not table.game.out
    table.say("yes")
    assert list(table.game.out) == ["green"]


def test_an_inferred_departure_is_confirmed():
    table = in_play(game="numbers", players="Ann,Bob,Cy")
    assert table.mean(inferred(Leave(players=("Bob",)))) == "Take Bob out of the game?"
    assert "Bob" in table.game.players
    table.say("yes")
    assert "Bob" not in table.game.players


def test_an_overlong_line_is_refused_and_changes_nothing():
    table = in_play()
    assert table.mean(Intent.of(Next()), "next " * 241) == "That's too long for me."
    assert (len(table.called), table.all("heard")[-1]["intent"]) == (6, None)


def test_a_typed_brand_is_learned_whatever_the_model_makes_of_it():
    table = Table(game=None, players="", learn=True)
    assert "Stop Gap" in table.mean(inferred(Pause()), "Stop Gap")
    assert table.waiting == "setup"


def test_a_guess_at_something_that_is_confirmed_anyway_is_asked_about_once():
    table = in_play()
    assert table.mean(guessed(EndGame())).startswith("End this game?")
    table.say("yes")
    assert table.all("game_over")


def test_a_yes_to_a_guess_carries_out_the_whole_sentence():
    table = in_play()
    table.mean(guessed(Scores(), Next()))
    table.say("yes")
    assert (len(table.all("scores")), len(table.called)) == (1, 7)
