"""What each kind of device reports as played is fit to cancel its real echo with."""

import contextlib

import numpy as np
import pytest

from tests.support import sound
from tests.support.satellite import RealSatellite
from voicecaller.audio.satellite import Satellite
from voicecaller.audio.soundcard import SoundCard
from voicecaller.hearing.echo import EchoCanceller

TWENTY_DECIBELS = 100


@pytest.fixture(params=["sound card", "satellite"])
def device(request, default_card):
    default_card.add_echo()
    with contextlib.ExitStack() as stack:
        if request.param == "satellite":
            device = Satellite(stack.enter_context(RealSatellite(default_card)).uri)
        else:
            device = SoundCard(None, None)
        yield stack.enter_context(contextlib.closing(device))


def test_the_callers_echo_is_cancelled(device, caller_voice):
    sentence = caller_voice.render("Two little ducks, twenty-two. Eyes down for a full house.")
    for _ in range(10):
        device.play(sentence)
    canceller = EchoCanceller()
    for _ in range(30):
        frames = sound.frames_for(device, 1)
        pairs = np.array([(f.microphone, f.loudspeaker) for f in frames], np.float32)
        left = np.array([canceller.cancel(*pair)[0] for pair in pairs])
        if np.sum(pairs[:, 0] ** 2) > TWENTY_DECIBELS * np.sum(left**2):
            return
    pytest.fail("Not one second of echo was cancelled by 20 dB")
