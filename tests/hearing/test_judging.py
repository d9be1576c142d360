"""From candidates with given odds to an intent. No model has a part in these."""

import pytest

from tests.hearing.scenery import book, names, numbers_book
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import AT_A_LOSS
from voicecaller.dialogue.parts import Mention
from voicecaller.hearing.decide.judging import judge
from voicecaller.hearing.score.candidates import Candidate
from voicecaller.hearing.terms import Term
from voicecaller.language.inference.deciding import Inference, decide


def judged(phrasebook, odds, talk=0.0):
    weighed = [
        (Candidate(text, phrasebook.parse(text), (Term(text),)), each)
        for text, each in odds.items()
    ]
    return judge([(Candidate("talk", None), talk), *weighed], phrasebook)


def test_only_the_token_with_a_likely_rival_is_in_doubt():
    odds = {"twix, oxo, lego": 0.55, "twix, bisto, lego": 0.44, "heinz, oxo, lego": 0.01}
    intent = judged(book(Topic.READBACK), odds).intent
    doubted = Mention("Oxo", False, ("Bisto",), is_among_rivals=True)
    assert (intent.sure, intent.tokens) == (True, (Mention("Twix"), doubted, Mention("Lego")))


def test_a_token_that_may_not_have_been_said_at_all_is_not_merely_among_rivals():
    odds = {"twix, oxo": 0.5, "twix, bisto": 0.2, "twix": 0.3}
    assert judged(book(Topic.READBACK), odds).intent.tokens[1] == Mention("Oxo", False, ("Bisto",))


def test_a_number_must_be_surer_than_a_name():
    name = judged(book(Topic.READBACK), {"oxo": 0.75, "bisto": 0.25}).intent
    number = judged(numbers_book(), {"seventy": 0.75, "seventy three": 0.25}).intent
    assert [intent.tokens[0].sure for intent in (name, number)] == [True, False]
    assert number.tokens[0].rivals == ("O 73",)


def test_a_token_is_supported_by_every_list_that_has_it():
    odds = {"4, 20, 33": 0.4, "4, 20, 35": 0.3, "4, 20, 39": 0.3}
    assert [each.sure for each in judged(numbers_book(), odds).intent.tokens] == [True, True, False]


def test_tokens_that_sound_alike_are_always_in_doubt():
    intent = judged(book(Topic.READBACK, "Flour", "Flower", "Sugar"), {"flour": 1}).intent
    assert intent.tokens == (Mention("Flour", False, ("Flower",), is_among_rivals=True),)


def test_a_close_call_between_yes_and_no_is_not_acted_on():
    assert not judged(book(Topic.CONFIRM), {"yes": 0.55, "no": 0.45}).intent.sure


@pytest.mark.parametrize(("plain", "is_inferred"), [(0.9, False), (0.55, True)])
def test_a_yes_is_plain_only_if_it_is_sure_with_no_help_from_other_wordings(plain, is_inferred):
    intent = judged(book(Topic.CONFIRM), {"yes": plain, "it was": 1 - plain}).intent
    assert (intent.act, intent.sure, intent.inferred) == ("yes", True, is_inferred)


def test_claims_that_differ_only_in_their_details_support_each_other():
    intent = judged(book(Topic.PLAY), {"bingo": 0.5, "bingo green": 0.4}, talk=0.1).intent
    assert (intent.sure, intent.act, intent.players) == (True, "bingo", ())


def test_players_who_may_be_each_other_do_not():
    assert not judged(book(Topic.PLAYER), {"green": 0.5, "red": 0.5}).intent.sure


@pytest.mark.parametrize("text", ["scores", "louder", "next"])
@pytest.mark.parametrize("chance", [0.2, 0.55, 0.72, 0.8])
def test_speech_is_held_to_the_same_costs_as_typing(text, chance):
    phrasebook = book(Topic.PLAY)
    typed = decide(Inference(phrasebook.parse(text), chance, 1), Topic.PLAY)
    missed = (Candidate("words", AT_A_LOSS), 1 - chance)
    listed = (Candidate(text, phrasebook.parse(text), (Term(text),)), chance)
    spoken = judge([(Candidate("talk", None), 0), missed, listed], phrasebook).intent
    assert (spoken.act, spoken.sure) == (typed.act, typed.sure)


@pytest.mark.parametrize(
    ("topic", "is_listed", "is_asked_about"),
    [(Topic.PLAY, False, False), (Topic.PLAY, True, True), (Topic.CONFIRM, False, True)],
)
def test_own_words_that_may_well_be_talk_are_asked_about_only_while_a_question_is_open(
    topic, is_listed, is_asked_about
):
    scores = Candidate("scores", book(topic).parse("scores"), (Term("scores"),) * is_listed)
    intent = judge([(Candidate("talk", None), 0.4), (scores, 0.6)], book(topic)).intent
    assert (intent and (intent.act, intent.sure)) == (("scores", False) if is_asked_about else None)


def test_a_request_that_was_missed_leaves_it_at_a_loss():
    weighed = [(Candidate("talk", None), 0.1), (Candidate("words", AT_A_LOSS), 0.9)]
    assert judge(weighed, book(Topic.PLAY)).intent == AT_A_LOSS


@pytest.mark.parametrize(("chance", "is_kept"), [(0.3, True), (0.02, False)])
def test_a_doubtful_shout_is_kept_in_mind_but_not_acted_on(chance, is_kept):
    _, intent, shout = judged(book(Topic.PLAY), {"bingo": chance}, talk=1 - chance)
    assert (intent, shout is not None) == (None, is_kept)


def test_a_whole_claim_keeps_its_tokens():
    intent = judged(book(Topic.PLAY), {"bingo red top row twix oxo": 1}).intent
    assert (intent.act, names(intent)) == ("bingo", ["Twix", "Oxo"])
