"""The second model may be late, missing or broken. That costs accuracy and nothing else."""

import threading

import numpy as np
import pytest

from tests.hearing.scenery import book, events_of, names, speech
from voicecaller.dialogue.expectation import Topic
from voicecaller.errors import UserError
from voicecaller.hearing.ears import load_ears
from voicecaller.hearing.events import Heard
from voicecaller.hearing.listener import Listener
from voicecaller.hearing.settling import DEADLINE_SECONDS
from voicecaller.hearing.verify import spotting, verifier
from voicecaller.hearing.verify.moonshine import Moonshine
from voicecaller.sound import FRAME_SAMPLES, Frame

SILENCE = np.zeros(FRAME_SAMPLES, np.int16)


@pytest.fixture
def stalled(monkeypatch):
    """The second model does not answer until this is set."""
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


def test_after_the_deadline_vosks_answer_stands_and_one_notice_is_given(models, stalled):
    notices = []
    _, heard = live(load_ears(models.vosk, models.moonshine, notices.append), "Yes", 2, "No", 2)
    assert [text for text, _ in heard] == ["yes", "no"]
    assert all(DEADLINE_SECONDS < wait < DEADLINE_SECONDS + 0.5 for _, wait in heard)
    assert len(notices) == 1
    assert "too slow" in notices[0]


def test_a_model_that_is_often_late_gives_way_to_the_smaller_one(models, stalled):
    ears = load_ears(models.vosk, models.moonshine, lambda notice: None)
    assert ears.verifier.size() == "base"
    live(ears, *("Yes", 2) * 3)
    stalled.set()
    assert ears.verifier.size() == "tiny"


def test_with_no_vosk_there_is_no_deadline_and_the_sound_is_not_held_up(models, stalled):
    ears = load_ears(None, models.moonshine, pytest.fail)
    listener, heard = live(ears, "Yes", 3)
    assert (heard, listener.in_speech) == ([], True)
    stalled.set()
    ears.verifier.size()  # Answered once all earlier work is done.
    assert [event.text for event in listener.hear(Frame(SILENCE, SILENCE))] == ["yes"]


@pytest.mark.parametrize(
    ("seconds_a_second", "is_live", "size"),
    [(0.03, True, "base"), (0.25, True, "tiny"), (0.25, False, "base")],
)
def test_a_slow_machine_picks_the_smaller_model_unless_it_is_reading_files(
    models, monkeypatch, seconds_a_second, is_live, size
):
    monkeypatch.setattr(verifier, "_seconds_a_second", lambda model: seconds_a_second)
    assert load_ears(None, models.moonshine, pytest.fail, is_live).verifier.size() == size


def test_a_damaged_model_is_named_once_and_the_rest_carry_on(models, tmp_path):
    damaged, notices = tmp_path / "damaged.onnx", []
    damaged.write_bytes(models.moonshine["base"].read_bytes()[:-1])
    for others, size in (({"tiny": models.moonshine["tiny"]}, "tiny"), ({}, None)):
        ears = load_ears(models.vosk, {"base": damaged, **others}, notices.append)
        assert names(events_of(ears, book(Topic.READBACK), speech("Twix"))[-1].intent) == ["Twix"]
        assert ears.verifier.size() == size
    assert [str(damaged) in notice for notice in notices] == [True, True]
    with pytest.raises(UserError, match="models download"):
        load_ears(None, {"base": damaged}, notices.append)


@pytest.mark.parametrize("part", [(Moonshine, "hear"), (spotting, "likelihoods")])
def test_a_failure_in_the_middle_of_a_game_leaves_vosks_answer(models, monkeypatch, part):
    def fail(*_):
        raise MemoryError

    notices = []
    monkeypatch.setattr(*part, fail)
    ears = load_ears(models.vosk, models.moonshine, notices.append)
    events = events_of(ears, book(Topic.CONFIRM), speech("Yes", 2, "No"))
    assert ([event.text for event in events], len(notices)) == (["yes", "no"], 1)


def test_a_token_may_have_the_name_of_a_shout(ears):
    phrasebook = book(Topic.READBACK, "Full House", "Friends", "Cheers")
    assert names(events_of(ears, phrasebook, speech("Full House"))[-1].intent) == ["Full House"]
