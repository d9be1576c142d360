"""The benchmark's rooms are what it says they are."""

import numpy as np
import pyroomacoustics
import pytest
from bench.splits import Split
from bench.stage import Setting, Stage, speech_level
from bench.voices import Speaker

from voicecaller.sound import HEARING_RATE

STAGE = Stage(Split.HELD_OUT)


def test_a_kitchen_rings_for_about_045_seconds_as_loudly_as_the_direct_sound():
    taps = STAGE.room(STAGE.chance("any"))
    rt60 = pyroomacoustics.experimental.measure_rt60(taps, HEARING_RATE, decay_db=30)
    assert rt60 == pytest.approx(0.45, abs=0.05)
    assert np.linalg.norm(taps[:80]) == pytest.approx(np.linalg.norm(taps[80:]), rel=0.01)


def test_a_kitchens_noise_is_ten_decibels_below_the_speech():
    class Noiseless(Stage):
        def noise(self, random, samples):
            return 0 * super().noise(random, samples)

    speech = Speaker("rms").say("Four corners")
    noisy, alone = (
        stage.place(speech, Setting.KITCHEN).astype(float)
        for stage in (STAGE, Noiseless(Split.HELD_OUT))
    )
    decibels = 20 * np.log10(speech_level(alone) / np.std(noisy - alone))
    assert decibels == pytest.approx(10, abs=0.2)


@pytest.mark.parametrize("voice", ["john", "slt"])
def test_speech_is_the_same_on_every_run(voice):
    speaker = STAGE.speaker(voice, "key")
    assert np.array_equal(speaker.render("Bingo!"), speaker.render("Bingo!"))


def test_the_splits_differ_in_speaker_and_room():
    other = Stage(Split.TUNING)
    assert other.speaker("rms", "key") != STAGE.speaker("rms", "key")
    assert not np.array_equal(other.room(STAGE.chance(0)), STAGE.room(STAGE.chance(0)))
