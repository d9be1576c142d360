"""The intent model by itself: the words that it sees, and what it marks in them."""

from dataclasses import replace

import numpy as np
import pytest
from intents import examples

from voicecaller.dialogue.events import LONGEST_LINE
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.language.inference.labels import TALK
from voicecaller.language.inference.model import WEIGHTS, IntentModel
from voicecaller.language.inference.reading import Role
from voicecaller.language.inference.sentence import masked_words
from voicecaller.storage.models import intent_model, manifest

FAMILY = replace(examples.table(Topic.PLAY), players=("Mum", "Dad", "Auntie Bev", "Zoë"))
SET_UP = Expectation(Topic.PLAYERS)


@pytest.fixture(scope="module")
def model():
    assert intent_model(), "There is no intent model. Run the tests with scripts/test."
    return IntentModel(*intent_model())


def label_of(clause):
    return max(clause.odds, key=clause.odds.get)


def marks_in(clause):
    return [(span.role, span.text) for span in clause.spans if span.role is not Role.ASIDE]


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("Auntie Bev's got Red Bull!", "sam's got pepsi ,"),
        ("has zoe had Maltesrs?", "has sam had pepsi ?"),
        ("dads got it", "sam's got it"),
        ("Red, Bull", "red , bull"),
        ("2.5 seconds, or 1,000", "two point five seconds , or one thousand"),
        ("Mr. Okoro & B12", "mr okoro and b twelve"),
    ],
)
def test_players_and_tokens_are_masked_and_numerals_are_spelled_out(text, seen):
    assert " ".join(word.text for word in masked_words(text, FAMILY)) == seen


def test_a_span_is_as_written_and_names_what_it_stood_for(model):
    (clause,) = model.read("that win was really zoe's, not Auntie Bev's", FAMILY)
    assert label_of(clause) == "move_win"
    assert [(span.role, span.text, span.known) for span in clause.spans] == [
        (Role.PLAYER, "zoe", "Zoë"),
        (Role.SOURCE, "Auntie Bev", "Auntie Bev"),
    ]


def test_a_misspelt_token_is_known_but_not_exact(model):
    ((_, (span,), _),) = model.read("did we get Maltesrs already?", FAMILY)
    assert (span.role, span.known, span.is_exact) == (Role.TOKEN, "Maltesers", False)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("there's Ann K, Ann W and Mr. O'Hara", ["Ann K", "Ann W", "Mr. O'Hara"]),
        ("we have tom priya nana", ["tom", "priya", "nana"]),
    ],
)
def test_new_names_are_told_apart(model, text, names):
    (clause,) = model.read(text, SET_UP)
    assert marks_in(clause) == [(Role.PLAYER, name) for name in names]


def test_each_request_in_a_line_has_its_own_label_and_words(model):
    first, second = model.read("give Mum 20 points and leave 7.5 seconds between calls", FAMILY)
    assert (label_of(first), label_of(second)) == ("give_points", "set_gap")
    assert marks_in(first) == [(Role.PLAYER, "Mum"), (Role.NUMBER, "20")]
    assert marks_in(second) == [(Role.NUMBER, "7.5")]


def test_a_slip_of_one_letter_reads_as_the_word(model):
    slipped, meant = (model.read(f"a bit {word} please", FAMILY) for word in ("quieetr", "quieter"))
    assert slipped[0].odds == meant[0].odds


def test_an_answer_is_table_talk_unless_it_was_asked_for(model):
    (asked,) = model.read("it's Twix", replace(FAMILY, topic=Topic.READBACK))
    (unasked,) = model.read("it's Twix", FAMILY)
    assert (label_of(asked), label_of(unasked)) == ("tokens", TALK)


@pytest.mark.parametrize("piece", ["77 ", "?", "x", "Twix, ", "\u5bb6", "\u0663", "\u00bd ", "\0"])
def test_any_line_of_the_greatest_length_is_read(model, piece):
    clauses = model.read((piece * LONGEST_LINE)[:LONGEST_LINE], FAMILY)
    assert [sum(clause.odds.values()) for clause in clauses] == pytest.approx([1] * len(clauses))
    assert clauses


def test_loading_leaves_nothing_behind(tmp_path, monkeypatch):
    files = intent_model()
    monkeypatch.setenv("VOICECALLER_MODELS", str(tmp_path))
    (clause,) = IntentModel(*files).read("who is out in front on points?", FAMILY)
    assert (label_of(clause), list(tmp_path.rglob("*.onnx"))) == ("scores", [])


def test_the_weights_are_for_this_network_and_these_sentences_and_commands():
    """If not, run `python -m intents`."""
    taught = {label for e in examples.written() for r in e.requests for label in r.labels}
    with np.load(WEIGHTS) as weights:
        labels = weights["labels"].tolist()
        assert weights["checksum"] == manifest.load().minilm.files[0].digest
        assert set(labels) == taught
        assert weights["topics"].tolist() == list(Topic)
        assert weights["live"].tolist() == [
            [examples.is_live(label, topic) for label in labels] for topic in Topic
        ]
