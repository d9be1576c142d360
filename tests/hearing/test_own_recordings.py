"""Held notes are cancelled even when the echo has moved, which hides that sung words are not."""

import numpy as np
import pytest

from tests.hearing.scenery import speech
from tests.support.music import song
from voicecaller.hearing.segment.front_end import SoundMoment
from voicecaller.hearing.segment.own_voice import OwnVoice
from voicecaller.hearing.segment.utterance import Utterance
from voicecaller.sound import FRAME_SAMPLES, FRAME_SECONDS, HEARING_RATE

DELAY = HEARING_RATE // 10
LENGTH = 30 * FRAME_SAMPLES


def is_its_own(text, played, heard):
    """What is `heard` is the end of what was played, and the canceller seemed to be working."""
    own, utterance = OwnVoice(), Utterance((), began=0.3)
    own.will_say(text, len(played) / HEARING_RATE, 0)
    for count, frame in enumerate(played.astype(np.int16).reshape(-1, FRAME_SAMPLES), 1):
        own.played(frame, count * FRAME_SECONDS)
    for frame in heard.astype(np.float32).reshape(-1, FRAME_SAMPLES):
        power = float(np.mean(frame**2))
        utterance.add(SoundMoment(frame, frame, power, 1.0, 0.0, 0.3 * power, cancelled=True), 1)
    return own.explains("bingo", utterance)


@pytest.fixture
def played():
    return 20_000 * song(0, 1)


@pytest.mark.parametrize(("text", "is_known"), [("", True), ("Eyes down.", False)])
def test_only_over_a_recording_is_a_cancelled_echo_still_compared(played, text, is_known):
    assert is_its_own(text, played, played[-LENGTH - DELAY : -DELAY]) is is_known


def test_a_faint_trace_of_the_music_does_not_lose_a_shout(played):
    shout = speech("Full house!", 1.0, voice="awb")[:LENGTH]
    assert not is_its_own("", played, shout + 0.05 * played[-LENGTH - DELAY : -DELAY])
