import statistics

import pytest

from tests.hearing.scenery import book, names, numbers_book
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.parts import Mention
from voicecaller.hearing.interpret.judging import judge
from voicecaller.hearing.interpret.scoring import Evidence, parse
from voicecaller.hearing.pronouncing import flattened, sayings
from voicecaller.hearing.terms import Guess, Term
from voicecaller.hearing.vocabulary import vocabulary_for


def verdict(phrasebook, *guesses, is_amid_talk=False, false_alarms=0):
    """Each guess is its terms joined by commas, and its score."""
    tokens = {term.text: term for term in vocabulary_for(phrasebook).terms if term.token}
    heard = [
        Guess(tuple(tokens.get(word, Term(word)) for word in text.split(", ") if word), score)
        for text, score in guesses
    ]
    seconds = 0.1 + 0.06 * statistics.mean(len(text) for text, _ in guesses)
    return judge(
        Evidence(heard, None, seconds, is_amid_talk, False, false_alarms), phrasebook
    ).intent


def test_only_the_token_with_a_close_rival_is_in_doubt():
    intent = verdict(book(Topic.READBACK), ("twix, oxo, lego", 0), ("twix, bisto, lego", -0.2))
    assert intent.sure
    assert intent.tokens == (
        Mention("Twix"),
        Mention("Oxo", False, ("Bisto",), True),
        Mention("Lego"),
    )


def test_a_distant_rival_is_remembered_but_raises_no_doubt():
    intent = verdict(book(Topic.READBACK), ("oxo", 0), ("bisto", -6))
    assert intent.tokens == (Mention("Oxo", True, ("Bisto",)),)


def test_tokens_that_sound_alike_are_always_in_doubt():
    intent = verdict(book(Topic.READBACK, "Flour", "Flower", "Sugar"), ("flour", 0))
    assert intent.tokens == (Mention("Flour", False, ("Flower",), True),)


def test_a_close_call_between_yes_and_no_is_not_acted_on():
    assert not verdict(book(Topic.CONFIRM), ("yes", 0), ("no", -0.3)).sure


def test_two_ways_of_saying_the_same_thing_support_each_other():
    assert verdict(book(Topic.CONFIRM), ("yes", 0), ("yeah", -0.1)).sure


def test_a_read_back_of_the_right_length_is_preferred():
    four = "twix, oxo, lego, heinz"
    assert len(verdict(book(Topic.READBACK), (four, 0), (f"{four}, vimto", -1)).tokens) == 5


def test_numbers_that_could_make_a_line_are_preferred():
    intent = verdict(numbers_book(), ("four, twenty, fifteen", 0), ("four, twenty, fifty", -1))
    assert names(intent) == ["B 4", "I 20", "G 50"]


def test_twenty_then_two_is_not_twenty_two():
    assert names(verdict(numbers_book(), ("twenty, two", 0))) == ["I 20", "B 2"]


@pytest.mark.parametrize("talk", ["[unk], bingo", "my, bingo", "bingo, down", ""])
def test_a_shout_among_other_words_is_table_talk(talk):
    assert verdict(book(Topic.PLAY), (talk, 0)) is None


def test_a_bare_shout_gets_the_benefit_of_the_doubt():
    assert verdict(book(Topic.PLAY), ("being", 0), ("bingo", -0.5)).act == "bingo"


def test_a_draw_in_doubt_is_not_made():
    assert not verdict(book(Topic.PLAY), ("never", 0), ("next", -1.5)).sure


def test_a_command_needs_more_certainty_amid_talk_but_a_shout_does_not():
    def sureties(word, is_amid_talk):
        guesses = ([(word, 0), ("was", lead / 2)] for lead in range(-8, 14))
        intents = (verdict(book(Topic.PLAY), *each, is_amid_talk=is_amid_talk) for each in guesses)
        return sum(bool(intent and intent.sure) for intent in intents)

    assert sureties("pause", True) < sureties("pause", False)
    assert sureties("bingo", True) == sureties("bingo", False) > 0


def test_false_alarms_make_it_warier_of_a_shout_but_never_deaf():
    def shouts(false_alarms):
        guesses = ([("bingo", 0), ("was", lead / 2)] for lead in range(-12, 14))
        intents = (verdict(book(Topic.PLAY), *g, false_alarms=false_alarms) for g in guesses)
        return sum(bool(intent and intent.sure) for intent in intents)

    assert shouts(0) > shouts(3) == shouts(50) > 0


def test_terms_that_make_a_command_are_preferred_to_ones_that_do_not():
    assert verdict(book(Topic.PLAY), ("last, green", 0), ("last, three", -1)).first.number == 3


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
