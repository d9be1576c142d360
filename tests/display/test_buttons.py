import pytest

from tests.display.games import game_after
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.display.buttons import controls, question
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.rules.variants import LOGO, NUMBERS

GAMES = [game_after(9), game_after(9, NUMBERS, players=("Player 1", "Player 2", "Zoë"))]
each_game = pytest.mark.parametrize("game", GAMES, ids=[LOGO.name, NUMBERS.name])


def understood(game, topic, line):
    expectation = Expectation(topic, game.variant.name, game.deck.tokens, game.players)
    return phrasebook_for(expectation).parse(line)


@each_game
@pytest.mark.parametrize("topic", sorted(set(Topic) - {Topic.PLAY}))
def test_every_question_has_buttons_and_the_caller_understands_them(game, topic):
    answers = question(game, topic).answers
    assert answers
    assert [line for line in answers if not understood(game, topic, line)] == []


@each_game
@pytest.mark.parametrize("topic", [Topic.PLAY, Topic.PAUSED])
def test_the_caller_understands_every_control(game, topic):
    assert all(understood(game, topic, control.line) for control in controls(game, topic))


@each_game
@pytest.mark.parametrize("topic", [Topic.READBACK, Topic.DICTATION])
def test_picked_squares_are_understood_as_just_those_tokens(game, topic):
    names = [choice for choice in question(game, topic).choices if choice != "free"]
    for at in range(len(names)):
        picked = names[at::10][:5]
        heard = understood(game, topic, ", ".join(picked)).tokens
        assert [game.variant.short_name(mention.token) for mention in heard] == picked
