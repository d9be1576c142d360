"""The microphone's place, as the caller and the doctor judge it from the players' answers."""

import numpy as np
import pytest
from bench import noises, rooms
from bench.stage import speech_level, to_samples

from tests.hearing.scenery import book, listening, speech
from voicecaller.cli.doctor import judge_distance
from voicecaller.dialogue.expectation import Topic
from voicecaller.simulation.clips import overhear
from voicecaller.sound import FRAME_SAMPLES, Frame

PLACES = {"near": (10, 25, False), "faint": (10, 6, True), "across the room": (-8, 9, True)}


def answers(direct_db, over_noise_db, *words):
    said = speech(2, *(part for word in words for part in (word, 1.2))).astype(np.float32)
    heard = rooms.through(said, rooms.response("distance", 0.7, direct_db))
    noise = noises.coloured(np.random.default_rng(0), len(heard)) * 10 ** (-over_noise_db / 20)
    samples = to_samples(1500 * (heard / speech_level(heard) + noise))
    return samples[: len(samples) // FRAME_SAMPLES * FRAME_SAMPLES]


def by_the_doctor(samples):
    return judge_distance([Frame(each, 0 * each) for each in samples.reshape(-1, FRAME_SAMPLES)])


@pytest.mark.parametrize(("direct_db", "over_noise_db", "is_far"), PLACES.values(), ids=PLACES)
def test_answers_that_stand_out_little_mean_that_it_is_too_far(
    ears, direct_db, over_noise_db, is_far
):
    samples = answers(direct_db, over_noise_db, "Yes.", "No.", "That's right.", "Yes.", "No.")
    listener = listening(ears, book(Topic.CONFIRM))
    list(overhear(listener, samples))
    assert (listener.is_distant, by_the_doctor(samples).is_problem) == (is_far, is_far)


def test_one_faint_answer_is_not_enough_to_judge_by(ears):
    samples, listener = answers(10, 6, "Yes."), listening(ears, book(Topic.CONFIRM))
    assert [heard.intent.act for heard in overhear(listener, samples)] == ["yes"]
    assert not listener.is_distant
    assert "not judged" in by_the_doctor(samples).text
