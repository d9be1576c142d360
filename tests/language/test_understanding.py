"""The real intent model, and the details that are found within a sentence."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.parts import Mention, Place
from voicecaller.language.inference.places import place_in
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.language.understanding import Understanding
from voicecaller.rules import numbers
from voicecaller.rules.board import Shape
from voicecaller.storage.models import intent_model
from voicecaller.words import normalise


@pytest.fixture(scope="module")
def understanding():
    assert intent_model(), "There is no intent model. Run the tests with scripts/test."
    return Understanding(intent_model())


def expecting(topic=Topic.PLAY, game="logo", players=("green", "red", "Priya")):
    deck = builtin_deck() if game == "logo" else numbers.DECK
    return Expectation(topic, game, deck.tokens, players)


def book(*occasion):
    return phrasebook_for(expecting(*occasion))


@pytest.mark.parametrize(
    ("topic", "text", "act"),
    [
        (Topic.PLAY, "oh my god, bingo!", "bingo"),
        (Topic.PLAY, "that's me done, full house", "full_house"),
        (Topic.PLAY, "we'll have taglines off, thanks", "switch"),
        (Topic.LOBBY, "shall we have a game of bingo?", "start"),
        (Topic.PAUSED, "right, we're all back, on you go", "carry_on"),
        (Topic.CONFIRM, "no dear, that's not on mine", "no"),
    ],
)
def test_people_may_say_things_their_own_way(understanding, topic, text, act):
    intent = understanding.intent_of(text, book(topic))
    assert (intent.act, intent.sure, intent.inferred) == (act, True, True)


@pytest.mark.parametrize(
    "text", ["my gran loved her bingo", "pop next door for some milk", "Lucy, stop pulling faces"]
)
def test_table_talk_means_nothing(understanding, text):
    assert understanding.intent_of(text, book()) is None


@pytest.mark.parametrize(
    ("game", "text", "token"),
    [
        ("logo", "can you check if Toblerone's been called?", "Toblerone"),
        ("logo", "sorry, has Red Bull come out yet", "Red Bull"),
        ("numbers", "could you check whether 42 has come up", "N 42"),
    ],
)
def test_a_token_is_found_within_a_question(understanding, game, text, token):
    intent = understanding.intent_of(text, book(Topic.PLAY, game))
    assert (intent.act, intent.tokens, intent.players) == ("have_we_had", (Mention(token),), ())


def test_a_set_up_is_found_within_a_sentence(understanding):
    text = "we'd love a game of number bingo for Siobhán and Auntie Bev, just two hands"
    start, seat, rounds = understanding.intent_of(
        text, phrasebook_for(Expectation(Topic.LOBBY))
    ).commands
    assert (start.game, seat.names) == ("numbers", ("Siobhán", "Auntie Bev"))
    assert (rounds.act, rounds.number) == ("rounds", 2)


@pytest.mark.parametrize(
    ("text", "place"),
    [
        ("the one going down on the left", Place(Shape.COLUMN, 0)),
        ("right, the top one", Place(Shape.ROW, 0)),
        ("second row from the bottom", Place(Shape.ROW, -2)),
        ("third row down", Place(Shape.ROW, 2)),
        ("top left to bottom right", Place(Shape.DIAGONAL)),
        ("a row that misses the middle", Place(Shape.ROW, centre=False)),
        ("five in a row", Place()),
        ("all right, I have won", None),
    ],
)
def test_a_place_is_found_however_it_is_put(text, place):
    assert place_in(normalise(text)) == place


def test_listed_sentences_and_overlong_lines_do_not_load_the_model():
    understanding = Understanding((Path("absent"), Path("absent")))
    assert understanding.intent_of("next", book()) == book().parse("next")
    assert understanding.intent_of("say that again " * 81, book()) is None


def test_threads_may_share_it():
    understanding, text = Understanding(intent_model()), "who is out in front on points?"
    with ThreadPoolExecutor(4) as pool:
        intents = set(pool.map(lambda _: understanding.intent_of(text, book()), range(8)))
    assert [intent.act for intent in intents] == ["scores"]
