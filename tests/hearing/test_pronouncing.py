import pytest
from hypothesis import given
from hypothesis import strategies as st

from voicecaller.hearing.phones import PHONES, distance
from voicecaller.hearing.pronouncing import flattened, pronunciations, sayings, sound_alike
from voicecaller.hearing.terms import Term

phones = st.lists(st.sampled_from(PHONES), max_size=8).map(tuple)


def ways(term):
    return {" ".join(way) for way in flattened(sayings([term])[term])}


@given(phones, phones)
def test_distance_is_symmetric_and_zero_only_between_equals(one, other):
    assert distance(one, other) == pytest.approx(distance(other, one))
    assert (distance(one, other) == 0) == (one == other)


@given(st.text(max_size=20))
def test_any_text_gives_only_phones_that_the_recognisers_have(text):
    assert all(set(way) <= set(PHONES) for way in pronunciations(text))


def test_a_name_has_its_american_and_its_british_pronunciation():
    assert {"M AA R M AY T", "M AA M AY T"} <= ways(Term("marmite", "Marmite", ("Marmite",)))


def test_a_name_may_be_said_as_respelled_or_as_written():
    assert {"AY ER N B R UW", "ER N B R UW"} <= ways(Term("irn bru", "Irn-Bru", ("Iron Brew",)))


def test_punctuation_alone_cannot_be_said():
    assert pronunciations("...") == ()
    assert ways(Term("", "...", ("...",))) == set()


@pytest.mark.parametrize(
    ("one", "other", "alike"),
    [
        ("Flour", "Flower", True),
        ("Mars", "Marz", True),
        ("15", "50", False),
        ("Twix", "Oxo", False),
    ],
)
def test_only_names_that_differ_by_a_whisker_sound_alike(one, other, alike):
    assert sound_alike(one, other) is alike
