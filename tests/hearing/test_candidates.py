"""What gets on to the list, and how it fares when Vosk alone has had a say."""

import statistics

import pytest

from tests.hearing.scenery import book, names, numbers_book
from voicecaller.dialogue.expectation import Topic
from voicecaller.hearing.decide.calibration import Evidence, probabilities
from voicecaller.hearing.pronouncing import flattened, sayings
from voicecaller.hearing.score.candidates import parse, proposed, scored
from voicecaller.hearing.score.transcripts import Transcript
from voicecaller.hearing.terms import Guess, Term
from voicecaller.hearing.vocabulary import vocabulary_for


def terms_of(phrasebook, text):
    tokens = {term.text: term for term in vocabulary_for(phrasebook).terms if term.token}
    return tuple(tokens.get(word, Term(word)) for word in text.split(", ") if word)


def likeliest(phrasebook, *guesses):
    """Each guess is its terms joined by commas, and its score."""
    heard = proposed([Guess(terms_of(phrasebook, text), x) for text, x in guesses], phrasebook)
    seconds = 0.1 + 0.075 * statistics.mean(len(text) for text, _ in guesses)
    chances = probabilities(Evidence(heard, True, None, seconds), phrasebook)
    assert sum(chances) == pytest.approx(1)
    return heard[chances.index(max(chances))].intent


class Indifferent:
    """A slower model with guesses of its own, to which every text is as good as any other."""

    def __init__(self, *strings):
        self.search = lambda vocabulary, most: list(strings)
        self.by_sound = self.by_spelling = lambda texts: [0.0] * len(texts)


def lists_from(phrasebook, by_vosk, by_the_other):
    guesses, own = [Guess(terms_of(phrasebook, by_vosk), 0)], terms_of(phrasebook, by_the_other)
    found = scored(guesses, Indifferent(own), [], Transcript("", 0, 0, 0), phrasebook)
    return [names(each.intent) for each in found if each.intent]


def test_each_model_may_have_a_different_part_of_a_list_right():
    found = lists_from(book(Topic.READBACK), "twix, oxo, lego", "heinz, oxo, bisto")
    assert ["Twix", "Oxo", "Bisto"] in found
    assert ["Heinz", "Oxo", "Lego"] in found


def test_a_number_that_may_have_been_cut_short_has_its_longer_forms_for_rivals():
    found = lists_from(numbers_book(), "four, seventy", "four, seventy")
    assert all(["B 4", f"O {number}"] in found for number in range(70, 76))


def test_guesses_that_mean_the_same_are_one_candidate_with_the_best_score():
    phrasebook = book(Topic.CONFIRM)
    guesses = [Guess((Term(word),), score) for word, score in (("yeah", 9), ("no", 7), ("yes", 6))]
    found = {
        each.intent and each.intent.act: each.by_vosk for each in proposed(guesses, phrasebook)
    }
    assert found == {None: None, "yes": 0, "no": -2}


def test_a_read_back_of_the_right_length_is_preferred():
    four = "twix, oxo, lego, heinz"
    assert len(likeliest(book(Topic.READBACK), (four, 0), (f"{four}, vimto", -1)).tokens) == 5


def test_numbers_that_could_make_a_line_are_preferred():
    line = "four, twenty, thirty three, {}, seventy two"
    intent = likeliest(numbers_book(), (line.format("fifteen"), 0), (line.format("fifty"), -1))
    assert names(intent) == ["B 4", "I 20", "N 33", "G 50", "O 72"]


def test_twenty_then_two_is_not_twenty_two():
    assert names(parse(terms_of(numbers_book(), "twenty, two"), numbers_book())) == ["I 20", "B 2"]


@pytest.mark.parametrize("talk", ["[unk], bingo", "my, bingo", "bingo, down", ""])
def test_a_shout_among_other_words_is_table_talk(talk):
    assert likeliest(book(Topic.PLAY), (talk, 0)) is None


def test_no_decoy_sounds_just_like_a_command():
    phrasebook = book(Topic.PLAY)
    terms = [term for term in vocabulary_for(phrasebook).terms if not term.token]
    commands = {term for term in terms if parse((term,), phrasebook)}
    sounds = {term: set(flattened(options)) for term, options in sayings(terms).items()}
    commanding = {phones for term in commands for phones in sounds[term]}
    assert [term.text for term in sounds.keys() - commands if sounds[term] & commanding] == []


def test_no_token_is_likelier_than_another():
    counts = vocabulary_for(book(Topic.READBACK)).counts
    assert len({count for term, count in counts.items() if term.token}) == 1
