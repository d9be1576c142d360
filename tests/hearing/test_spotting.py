import itertools

import numpy as np
import pytest

from voicecaller.hearing.score import spotting
from voicecaller.hearing.score.spotting import BLANK
from voicecaller.hearing.terms import UNKNOWN, Term, Vocabulary

A, B, C = Term("a"), Term("b"), Term("c")
SPELLINGS = {A: [(0, 1)], B: [(2,), (2, 0)], C: [(1, 1, 2)]}
VOCABULARY = Vocabulary({A: 1, B: 1, C: 1, UNKNOWN: 1})


def frames(*labels, certainty=0.9):
    phones = np.full((len(labels), BLANK + 1), (1 - certainty) / BLANK)
    phones[range(len(labels)), labels] = certainty
    return spotting.chances_of(np.log(phones))


def by_brute_force(chances, spelling):
    """The sum over every path of labels that reads as this spelling."""
    total = 0
    for path in itertools.product((0, 1, 2, BLANK), repeat=len(chances)):
        if tuple(label for label, _ in itertools.groupby(path) if label != BLANK) == spelling:
            total += chances[range(len(path)), path].prod()
    return total


def test_a_terms_likelihood_is_the_sum_over_all_its_timings_and_spellings():
    chances = frames(2, BLANK, 1, 0, 0, BLANK, certainty=0.3)
    a, b, c = spotting.likelihoods(chances, [(A,), (B,), (C,)], SPELLINGS)
    each = {t: sum(by_brute_force(chances, way) for way in SPELLINGS[t]) for t in SPELLINGS}
    assert (a - b, a - c) == pytest.approx(np.log([each[A] / each[B], each[A] / each[C]]))


def test_the_search_strings_terms_together_in_any_order():
    chances = frames(BLANK, 2, BLANK, 1, BLANK, 1, 2, BLANK, 0, 0, 1)
    assert spotting.Spotter(VOCABULARY, SPELLINGS).search(chances, 1) == [(B, C, A)]


def test_a_phone_that_lasts_is_not_heard_twice():
    held, repeated = frames(1, 1, 1, 2), frames(1, BLANK, 1, 2)
    assert spotting.likelihoods(repeated, [(C,)], SPELLINGS) == [0]
    assert spotting.likelihoods(held, [(C,)], SPELLINGS)[0] < -3


def test_other_words_are_likelier_to_be_unknown_than_a_term():
    unknown, term = spotting.likelihoods(frames(7, BLANK, 9), [(UNKNOWN,), (A,)], SPELLINGS)
    assert unknown > term + 5


def test_silence_holds_no_likely_term():
    silence = frames(*[BLANK] * 50, certainty=0.9999)
    assert spotting.likelihoods(silence, [(), (A,)], SPELLINGS)[1] < -20
