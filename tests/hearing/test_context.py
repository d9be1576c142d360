"""How what came before bears on an utterance."""

from tests.hearing.scenery import book
from voicecaller.dialogue.answers import Bingo, FullHouse, Yes
from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.scene import Pause
from voicecaller.hearing.decide.context import HOLD, Context
from voicecaller.hearing.score.candidates import Candidate
from voicecaller.hearing.segment.utterance import Utterance
from voicecaller.hearing.terms import Term


def listed(text, command):
    return Candidate(text, Intent.of(command), (Term(text),))


PAUSE, BINGO, IN_PLAY = listed("pause", Pause()), listed("bingo", Bingo()), Expectation(Topic.PLAY)
ALONE = Context().odds(Utterance((), 0), PAUSE, IN_PLAY)


def said(began, ended):
    utterance = Utterance((), began)
    utterance.ended = ended
    return utterance


def after_talk(*spans):
    context = Context()
    for span in spans:
        context.note(said(*span), "some talk", is_talk=True)
    return context


def test_a_request_amid_running_talk_needs_far_more_evidence_but_a_shout_does_not():
    chatting, quiet, next_words = after_talk((0, 3), (3.5, 6)), Context(), said(6.5, 7)
    assert chatting.odds(next_words, PAUSE, IN_PLAY) <= quiet.odds(next_words, PAUSE, IN_PLAY) / 10
    assert chatting.odds(next_words, BINGO, IN_PLAY) == quiet.odds(next_words, BINGO, IN_PLAY)


def test_a_request_after_a_break_in_the_talk_stands_alone():
    assert after_talk((0, 3), (3.5, 6)).odds(said(8, 9), PAUSE, IN_PLAY) == ALONE


def test_a_command_that_was_missed_does_not_count_against_saying_it_again():
    assert after_talk((0, 0.5)).odds(said(1.2, 1.7), PAUSE, IN_PLAY) == ALONE


def test_only_a_single_phrase_may_be_the_start_of_a_sentence():
    assert after_talk((0, 1.5)).talk_before(said(2, 3)).lead_in == "some talk"
    assert after_talk((0, 1.5), (2, 3)).talk_before(said(3.5, 4)).lead_in == ""


def test_a_doubtful_shout_holds_the_draw_for_a_moment():
    context = Context()
    assert context.shouted(said(1, 2), BINGO.intent, is_sure=False) is None
    assert [context.is_holding(2 + HOLD + late) for late in (-0.1, 0.1)] == [True, False]


def test_two_doubtful_shouts_make_a_sure_one_timed_from_the_first():
    context = Context()
    assert [context.shouted(said(at, at + 1), BINGO.intent, is_sure=False) for at in (1, 4)] == [
        None,
        1,
    ]
    assert not context.is_holding(5)


def test_doubtful_shouts_far_apart_do_not_add_up():
    context = Context()
    assert [context.shouted(said(at, at + 1), BINGO.intent, is_sure=False) for at in (1, 20)] == [
        None,
        None,
    ]
    assert context.shouted(said(40, 41), BINGO.intent, is_sure=True) == 40


def test_doubts_about_two_different_shouts_do_not_add_up():
    context = Context()
    assert context.shouted(said(1, 2), Intent.of(FullHouse()), is_sure=False) is None
    assert context.shouted(said(3, 4), BINGO.intent, is_sure=False) is None


def test_only_the_usual_cries_get_the_benefit_of_the_doubt():
    rarer = listed("i won", Bingo())
    odds = [Context().odds(said(0, 1), each, IN_PLAY) for each in (BINGO, rarer)]
    assert odds[0] > odds[1] == 1


def test_house_is_a_usual_cry_only_in_ninety_ball():
    house, games = listed("house", Bingo()), ("ninety", "numbers")
    odds = [Context().odds(said(0, 1), house, Expectation(Topic.PLAY, game)) for game in games]
    assert odds[0] > odds[1] == 1


def test_false_alarms_make_it_warier_but_never_deaf():
    odds = [
        Context(false_alarms).odds(said(0, 1), BINGO, IN_PLAY) for false_alarms in (0, 1, 2, 3, 50)
    ]
    assert odds[0] > odds[1] > odds[2] > odds[3] == odds[4] > 0.2


def test_only_an_answer_escapes_the_talk_while_a_guess_is_being_asked_about():
    guessing, chatting = Expectation(Topic.GO_AHEAD, beneath=IN_PLAY), after_talk((0, 6))
    odds = [chatting.odds(said(6.5, 7), each, guessing) for each in (listed("yes", Yes()), PAUSE)]
    assert odds == [1, chatting.odds(said(6.5, 7), PAUSE, IN_PLAY)]


def test_the_usual_answer_is_likelier_only_in_a_claim():
    def odds(topic, text):
        candidate = Candidate(text, book(topic).parse(text))
        return Context().odds(Utterance((), 0), candidate, book(topic).expectation)

    assert odds(Topic.READBACK, "Twix") == odds(Topic.CONFIRM, "yes") > 1
    assert odds(Topic.CONFIRM, "Twix") == odds(Topic.AGAIN, "yes") == 1
