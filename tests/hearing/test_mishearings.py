"""Things that people say, which sound like something that the caller would act on.

A deaf listener would let them all pass, so each test also has it hear what was nearly said.
"""

import pytest
from bench.voices import FLITE

from tests.hearing.scenery import book, events_of, numbers_book, speech
from voicecaller.dialogue.expectation import Topic
from voicecaller.simulation.clips import first_acted_on

pytestmark = pytest.mark.parametrize("voice", [*FLITE, "john"])


def taken(ears, phrasebook, text, voice):
    """The act, and the tokens that would be accepted with no question."""
    heard = first_acted_on(events_of(ears, phrasebook, speech(text, voice=voice)))
    intent = heard and heard.intent
    return (intent.act, [m.token for m in intent.tokens if m.sure]) if intent else (None, [])


@pytest.mark.parametrize("number", ["Seventy six.", "Seventy nine.", "Eighty two."])
def test_a_number_past_the_last_ball_is_not_two_balls_or_another(ears, voice, number):
    assert taken(ears, numbers_book(), number, voice)[1] == []
    assert taken(ears, numbers_book(), "Seventy four.", voice) == ("tokens", ["O 74"])


def test_for_us_is_not_full_house(ears, voice):
    assert taken(ears, book(Topic.PLAY), "For us.", voice) == (None, [])
    assert taken(ears, book(Topic.PLAY), "Full house!", voice) == ("full_house", [])


def test_actually_no_is_a_no_and_not_a_brand(ears, voice):
    assert taken(ears, book(Topic.READBACK), "Actually, no.", voice) == ("no", [])


@pytest.mark.parametrize(
    ("grunt", "in_words", "meant"),
    [("Uh huh.", "Yes, please.", "yes"), ("Uh uh.", "No, thank you.", "no")],
)
def test_a_grunt_is_taken_as_it_was_meant_or_not_at_all(ears, voice, grunt, in_words, meant):
    assert taken(ears, book(Topic.CONFIRM), in_words, voice) == (meant, [])
    assert taken(ears, book(Topic.CONFIRM), grunt, voice) in ((None, []), (meant, []))
