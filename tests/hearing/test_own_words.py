"""Sentences and names that the grammar lacks, through the real models."""

from dataclasses import replace

import pytest
from bench import trials
from bench.splits import Split
from bench.stage import Setting, Stage

from tests.hearing.scenery import book, events_of, names, speech
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.hearing.events import Heard
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.language.understanding import Understanding
from voicecaller.simulation.clips import first_acted_on
from voicecaller.storage.models import intent_model

WHO_IS_PLAYING = phrasebook_for(Expectation(Topic.PLAYERS, "numbers"))
SCORES = "Could you tell us who is out in front?"


def intent_of(ears, phrasebook, text, voice="rms"):
    return first_acted_on(events_of(ears, phrasebook, speech(0.3, text, 0.3, voice=voice))).intent


@pytest.mark.parametrize(
    ("topic", "text", "act"),
    [
        (Topic.PLAY, "Oh my god, bingo!", "bingo"),
        (Topic.PLAY, "That's me done, full house.", "full_house"),
        (Topic.PLAY, SCORES, "scores"),
        (Topic.IDLE, "Shall we have a game of bingo?", "start"),
        (Topic.CONFIRM, "No, I haven't got that one anywhere.", "no"),
    ],
)
def test_a_request_is_understood_aloud_as_it_is_typed(ears, topic, text, act):
    typed = Understanding(intent_model()).intent_of(text, book(topic))
    heard = intent_of(ears, book(topic), text)
    assert heard.sure
    assert heard.act == typed.act == act


@pytest.mark.parametrize("voice", ["john", "ljspeech", "slt"])
def test_a_setting_is_changed_in_own_words(ears, voice):
    """In flite's other voices, both models garble a word, and the request is missed."""
    intent = intent_of(ears, book(Topic.PLAY), "We'll have taglines off, thanks.", voice)
    assert intent == replace(book(Topic.PLAY).parse("taglines off"), inferred=True)


def test_a_token_is_found_within_a_sentence(ears):
    intent = intent_of(ears, book(Topic.PLAY), "Can you check if Toblerone's been called?")
    assert (intent.act, names(intent)) == ("have_we_had", ["Toblerone"])


def test_a_guess_may_be_passed_over_aloud(ears):
    beneath = book(Topic.PLAY).expectation
    guessing = phrasebook_for(replace(beneath, topic=Topic.GO_AHEAD, beneath=beneath))
    assert intent_of(ears, guessing, "Yes please.").act == "yes"
    assert intent_of(ears, guessing, "Next please.").act == "next"


@pytest.mark.parametrize(
    "text", ["She went to bingo with her sister.", "Is there any left for us?", "Pass the salt."]
)
def test_table_talk_gets_nothing(ears, text):
    events = events_of(ears, book(Topic.PLAY), speech(0.3, text, 0.3))
    assert [event.intent for event in events if isinstance(event, Heard)] == [None]


def test_only_a_plain_yes_is_one_that_can_put_a_player_out(ears):
    assert not intent_of(ears, book(Topic.CONFIRM), "Yes.").inferred
    in_own_words = intent_of(ears, book(Topic.CONFIRM), "Yes, I'm afraid that's what I said.")
    assert (in_own_words.act, in_own_words.inferred) == ("yes", True)


@pytest.mark.parametrize(
    ("text", "players"),
    [
        ("Priya, Kwame and Grandad.", ("Priya", "Kwame", "Grandad")),
        ("I'm Uncle George.", ("Uncle George",)),
    ],
)
def test_names_are_taken_down(ears, text, players):
    assert intent_of(ears, WHO_IS_PLAYING, text).players == players


def test_a_common_name_that_the_grammar_hears_in_a_kitchen_is_not_lost_to_the_transcript(ears):
    def taken(ears, clip):
        heard = first_acted_on(events_of(ears, WHO_IS_PLAYING, clip))
        return heard.intent.players if heard and heard.intent and heard.intent.sure else ()

    said = [
        ((name,), trials.said(Stage(Split.TUNING), Setting.KITCHEN, voice, f"{name}."))
        for name in ("Stuart", "Stephen", "Ryan", "Heather", "Rosie", "Betty")
        for voice in ("rms", "awb", "slt")
    ]
    listed = replace(ears, worker=None)
    heard = [(name, clip) for name, clip in said if taken(listed, clip) == name]
    assert len(heard) > 3
    assert [taken(ears, clip) for _, clip in heard] == [name for name, _ in heard]


def test_a_name_may_come_with_a_colour(ears):
    intent = intent_of(ears, phrasebook_for(Expectation(Topic.PLAYERS, "logo")), "Olivia is green.")
    assert intent.first.colours == (("Olivia", "green"),)


def test_a_name_on_no_list_is_known_later_by_its_sound(ears):
    (name,) = intent_of(ears, WHO_IS_PLAYING, "My name is Zolanda.").players
    asking = Expectation(Topic.PLAYER, "numbers", players=("Sam", name, "Nana", "Sandra"))
    assert intent_of(ears, phrasebook_for(asking), "Zolanda.").players == (name,)


def test_a_spelled_name_is_known_by_the_sound_that_it_had(ears):
    players, heard_as = ("Sam", "Caoimhe", "Kevin"), (("Caoimhe", "Keever"),)
    asking = Expectation(Topic.PLAYER, "numbers", players=players, heard_as=heard_as)
    assert intent_of(ears, phrasebook_for(asking), "Keever.").players == ("Caoimhe",)


def test_own_words_are_understood_with_no_vosk(ears):
    assert intent_of(replace(ears, vosk=None), book(Topic.PLAY), SCORES).act == "scores"
