"""The slower model may be late, missing or broken. That costs accuracy and nothing else."""

import threading

import numpy as np
import pytest

from tests.hearing.scenery import book, ears_from, events_of, names, speech
from voicecaller.dialogue.expectation import Topic
from voicecaller.errors import UserError
from voicecaller.hearing.attempt import DEADLINE
from voicecaller.hearing.events import Heard
from voicecaller.hearing.listener import Listener
from voicecaller.hearing.score import spotting
from voicecaller.hearing.score.moonshine import Moonshine
from voicecaller.sound import FRAME_SAMPLES, Frame

SILENCE = np.zeros(FRAME_SAMPLES, np.int16)


@pytest.fixture
def stalled(monkeypatch):
    """The slower model does not answer until this is set."""
    release, hear = threading.Event(), Moonshine.hear
    monkeypatch.setattr(Moonshine, "hear", lambda *given: release.wait() and hear(*given))
    yield release
    release.set()


def live(ears, *parts):
    """The listener, and what it heard, each with the seconds since that speech ended."""
    listener, said = Listener(ears, is_live=True), speech(*parts)
    listener.expect(book(Topic.CONFIRM))
    frames = said[: len(said) // FRAME_SAMPLES * FRAME_SAMPLES].reshape(-1, FRAME_SAMPLES)
    events = ((e, listener.now) for f in frames for e in listener.hear(Frame(f, SILENCE)))
    return listener, [(e.text, now - e.ended) for e, now in events if isinstance(e, Heard)]


def test_after_the_deadline_vosks_answer_stands_and_a_stuck_model_is_not_waited_for_again(
    models, stalled
):
    notices = []
    _, heard = live(ears_from(models.vosk, models.moonshine, notices.append), "Yes", 3, "No", 3)
    (yes, waited), (no, waited_again) = heard
    assert (yes, no) == ("yes", "no")
    assert waited_again < 0.5 < DEADLINE < waited < DEADLINE + 0.5
    assert ["too slow" in notice for notice in notices] == [True]


def test_a_model_that_was_late_once_gets_no_notice_and_is_used_when_it_has_caught_up(
    models, stalled
):
    ears = ears_from(models.vosk, models.moonshine)
    live(ears, "Yes", 3)
    stalled.set()
    assert ears.worker.is_working  # Answered once all earlier work is done.
    asked = speech("Could you tell us who is out in front?")
    assert events_of(ears, book(Topic.PLAY), asked)[-1].intent.act == "scores"


def test_with_no_vosk_there_is_no_deadline_and_the_sound_is_not_held_up(models, stalled):
    ears = ears_from(None, models.moonshine)
    listener, heard = live(ears, "Yes", 3)
    assert (heard, listener.in_speech) == ([], True)
    stalled.set()
    assert ears.worker.is_working
    assert [event.intent.act for event in listener.hear(Frame(SILENCE, SILENCE))] == ["yes"]


@pytest.mark.parametrize("part", range(4), ids=["encoder", "attender", "writer", "tokeniser"])
def test_a_damaged_model_is_reported_once_and_vosk_carries_on(models, tmp_path, part):
    files, notices = list(models.moonshine), []
    (damaged := tmp_path / "damaged").write_bytes(files[part].read_bytes()[:100_000])
    files[part] = damaged
    ears = ears_from(models.vosk, files, notices.append)
    events = events_of(ears, book(Topic.READBACK), speech("Twix", 2, "Oxo"))
    assert [names(event.intent) for event in events] == [["Twix"], ["Oxo"]]
    assert ["models download" in notice for notice in notices] == [True]
    with pytest.raises(UserError, match="models download"):
        ears_from(None, files, notices.append)


@pytest.mark.parametrize("part", [(Moonshine, "hear"), (spotting, "likelihoods")])
def test_a_failure_in_the_middle_of_a_game_leaves_vosks_answer(models, monkeypatch, part):
    def fail(*_):
        raise MemoryError

    notices = []
    monkeypatch.setattr(*part, fail)
    ears = ears_from(models.vosk, models.moonshine, notices.append)
    events = events_of(ears, book(Topic.CONFIRM), speech("Yes", 2, "No"))
    assert ([event.text for event in events], len(notices)) == (["yes", "no"], 1)


def test_a_token_may_have_the_name_of_a_shout(ears):
    phrasebook = book(Topic.READBACK, "Full House", "Friends", "Cheers")
    assert names(events_of(ears, phrasebook, speech("Full House"))[-1].intent) == ["Full House"]
