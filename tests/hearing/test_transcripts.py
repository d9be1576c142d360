"""How a bingo table's words guide what is written down."""

from dataclasses import replace

import pytest

from tests.hearing.scenery import book
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.hearing.score.diction import Diction
from voicecaller.hearing.score.transcripts import transcribe
from voicecaller.hearing.terms import Term
from voicecaller.language.inference.corpus import EDGE, Corpus

PLAY = replace(book(Topic.PLAY).expectation, players=("Auntie Bev", "Tom"))
WHO_IS_PLAYING = Expectation(Topic.PLAYERS, "numbers")


class Heard:
    """A slower model that writes one thing and finds others.

    Any wording of that length fits the sound, unless it has something `unlike` it.
    """

    def __init__(self, diction, written, *found, unlike=()):
        def score(text):
            fits = len(text.split()) == len(written.split()) and not any(u in text for u in unlike)
            return -3.0 if fits else -40.0

        self.transcript = lambda: (written, -3.0)
        self.search = lambda *_: [tuple(diction.terms_in(text)) for text in found]
        self.by_sound = lambda strings: self.by_spelling(map(diction.written, strings))
        self.by_spelling = lambda texts: [*map(score, texts)]


def written(expectation, *texts, hint="", unlike=()):
    diction = Diction(expectation)
    return transcribe(Heard(diction, *texts, unlike=unlike), diction, hint).likeliest[0].text


def likelihood(expectation, text):
    diction = Diction(expectation)
    return diction.likelihood(tuple(diction.terms_in(text)))


def test_usual_words_replace_odd_ones_that_fit_the_sound_no_better():
    assert written(PLAY, "Skip the dole", "skip the call") == "skip the call"


def test_talk_about_anything_else_keeps_its_words_if_they_fit_better():
    assert written(PLAY, "Skip the dole", "skip the call", unlike=["call"]) == "Skip the dole"


def test_one_word_may_come_from_the_search_and_a_new_name_from_the_model():
    found = written(WHO_IS_PLAYING, "Zolanda and Sofy", "so and Sophie", unlike=["so "])
    assert found == "Zolanda and Sophie"


def test_a_word_that_only_vosk_heard_is_tried():
    found = written(PLAY, "Have we had marmot", hint="have we had marmite")
    assert found == "have we had Marmite"


def test_names_are_written_as_they_would_be_typed():
    diction = Diction(PLAY)
    terms = (*diction.terms_in("twix red bull and auntie bev"), Term("'s"))
    assert diction.written(terms) == "Twix, Red Bull and Auntie Bev's"


def test_no_token_is_likelier_than_another_in_a_sentence():
    assert len({likelihood(PLAY, f"have we had {name}") for name in ("Twix", "Oxo", "Lego")}) == 1


def test_an_answer_is_likelier_when_it_has_been_asked_for():
    asking = replace(PLAY, topic=Topic.CLAIM_TYPE)
    assert likelihood(asking, "the top row") > likelihood(PLAY, "the top row")


@pytest.mark.parametrize("before", [EDGE, "the", "bingo", "no such word"])
def test_the_chances_of_the_next_word_add_up_to_one(before):
    corpus = Corpus()
    chance = corpus.following(Topic.PLAY, lambda label: 1)
    assert sum(chance(before, word) for word in corpus.counts) == pytest.approx(1)
