import numpy as np
import pytest
from bench import noises
from bench.stage import speech_level, to_samples

from tests.hearing.scenery import book, events_of, names, speech
from voicecaller.dialogue.expectation import Topic
from voicecaller.hearing.segment.enhancer import Enhancer
from voicecaller.hearing.segment.resting import RestingEnhancer
from voicecaller.simulation.clips import first_acted_on
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE

NO_ECHO = np.zeros(FRAME_SAMPLES, np.float32)
FRAMES_A_SECOND = HEARING_RATE // FRAME_SAMPLES


class NotingEnhancer(Enhancer):
    def __init__(self):
        super().__init__()
        self.given = []

    def enhance(self, sound, echo):
        self.given.append(sound)
        return super().enhance(sound, echo)


def noise(seconds, level, slope=1):
    return noises.coloured(np.random.default_rng(3), seconds * HEARING_RATE, slope) * level


def enhanced(sound, echo=NO_ECHO):
    """The frames that reach the enhancer, once it has had five seconds to settle."""
    inner = NotingEnhancer()
    resting = RestingEnhancer(inner)
    for at, frame in enumerate(sound.reshape(-1, FRAME_SAMPLES)):
        if at == 5 * FRAMES_A_SECOND:
            inner.given.clear()
        resting.enhance(frame, echo)
    return inner.given


@pytest.mark.parametrize("level", [0, 10, 1000])
@pytest.mark.parametrize("slope", [0, 1, 2], ids=["hiss", "fan", "rumble"])
def test_it_rests_in_any_steady_noise(level, slope):
    assert len(enhanced(noise(15, level, slope))) < FRAMES_A_SECOND


def test_it_never_rests_while_the_caller_is_speaking():
    assert len(enhanced(noise(7, 100), echo=NO_ECHO + 100)) == 2 * FRAMES_A_SECOND


def test_on_waking_it_goes_back_for_the_soft_start_of_a_word():
    room, rise = noise(6, 100), 5 * FRAME_SAMPLES
    room[-rise:] *= 10
    given = np.concatenate(enhanced(room))
    assert len(given) >= rise + 0.1 * HEARING_RATE
    assert np.array_equal(given, room[-len(given) :])


def token_heard(ears, room, level):
    said = speech("Weetabix").astype(np.float32)
    room[-len(said) :] += said * level / speech_level(said)
    return names(first_acted_on(events_of(ears, book(Topic.READBACK), to_samples(room))).intent)


@pytest.mark.parametrize("level", [10, 1000])
def test_a_word_is_heard_after_a_rest_whatever_the_microphones_level(ears, level):
    assert token_heard(ears, noise(6, level), 4 * level) == ["Weetabix"]


def test_a_quiet_voice_is_heard_soon_after_the_blender_stops(ears):
    room = np.concatenate([noise(6, 3000), noise(3, 20)])
    assert token_heard(ears, room, 300) == ["Weetabix"]
