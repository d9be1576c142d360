"""What each kind of device reports as played is fit to cancel its real echo with."""

import contextlib

import numpy as np
import pytest
from bench import rooms

from tests.hearing.scenery import book, listening
from tests.support import sound
from tests.support.satellite import RealSatellite
from voicecaller.audio.satellite import Satellite
from voicecaller.audio.soundcard import SoundCard
from voicecaller.dialogue.expectation import Topic
from voicecaller.hearing.events import Heard
from voicecaller.hearing.segment.echo import EchoCanceller
from voicecaller.sound import HEARING_RATE, Clip

PROVOKING = ("Wait.", "Red 110, green 0.", "Bingo!", "Shout bingo, or full house.", "Next.")
PAUSE = Clip(np.zeros(HEARING_RATE * 3 // 4, np.int16), HEARING_RATE)
FIFTEEN_DECIBELS = 10**1.5


@pytest.fixture(params=["steady", "drifting"])
def echoing_card(request, default_card):
    if request.param == "steady":
        default_card.add_echo()
    else:
        default_card.add_drifting_echo(150, 0.5 * rooms.response("a", direct_db=5))
    return default_card


@pytest.fixture(params=["sound card", "satellite"])
def device(request, echoing_card):
    with contextlib.ExitStack() as stack:
        if request.param == "satellite":
            device = Satellite(stack.enter_context(RealSatellite(echoing_card)).uri)
        else:
            device = SoundCard(None, None)
        yield stack.enter_context(contextlib.closing(device))


def test_the_callers_echo_is_cancelled_and_never_obeyed(device, caller_voice, ears):
    frames = []
    for clip in [caller_voice.render(line) for line in PROVOKING] * 2:
        device.play(clip)
        ticket = device.play(PAUSE)
        frames += sound.frames_until(device, lambda frame, last=ticket: frame.finished >= last)
    frames += sound.frames_for(device, 2)

    listener = listening(ears, book(Topic.PLAY))
    events = [event for frame in frames for event in listener.hear(frame)]
    assert [event for event in events if isinstance(event, Heard) and event.intent] == []

    canceller = EchoCanceller()
    pairs = np.array([(frame.microphone, frame.loudspeaker) for frame in frames], np.float32)
    heard = np.square(pairs[:, 0]).sum(axis=1)
    left = np.array([np.square(canceller.cancel(*pair)[0]).sum() for pair in pairs])
    echoing = heard > heard.max() / 100
    assert echoing.sum() > len(frames) / 5
    assert np.median(left[echoing] / heard[echoing]) < 1 / FIFTEEN_DECIBELS
