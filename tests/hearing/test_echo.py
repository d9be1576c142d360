import numpy as np
import pytest
from bench import rooms

from tests.hearing.scenery import speech
from voicecaller.hearing.echo import EchoCanceller
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE

LINES = ("Shall we have a game of bingo?", "Eyes down, and here is the first call.")


def talk(times):
    played = speech(*LINES * times, voice="slt").astype(np.float32)
    return played[: len(played) // FRAME_SAMPLES * FRAME_SAMPLES]


def echo_of(played, room, seconds_late):
    late = np.pad(played, (int(seconds_late * HEARING_RATE), 0))
    return rooms.through(late, rooms.response(room, direct_db=5))[: len(played)]


def cancel(microphone, played):
    canceller = EchoCanceller()
    frames = (wave.reshape(-1, FRAME_SAMPLES) for wave in (microphone, played))
    return np.concatenate([left for left, _ in map(canceller.cancel, *frames)]), canceller


def decibels_gone(echo, left):
    last = slice(-3 * HEARING_RATE, None)
    return 10 * np.log10(np.sum(echo[last] ** 2) / np.sum(left[last] ** 2))


@pytest.mark.parametrize("seconds_late", [0, 0.18, 0.8])
def test_the_echo_is_found_and_cancelled_however_late_it_comes(seconds_late):
    played = talk(2)
    echo = echo_of(played, "a", seconds_late)
    left, canceller = cancel(echo, played)
    assert canceller.delay / HEARING_RATE == pytest.approx(seconds_late, abs=0.01)
    assert decibels_gone(echo, left) > 20


def test_a_player_talking_throughout_is_left_in_and_does_not_undo_the_cancelling():
    played = talk(3)
    echo = echo_of(played, "a", 0.1)
    player = np.resize(speech("I think that I have nearly got a line", gain=0.15), len(played))
    left, _ = cancel(echo + player, played)
    assert decibels_gone(echo, left - player) > 15


def test_cancelling_recovers_when_the_speaker_is_moved():
    played = talk(4)
    half = len(played) // 2
    echo = np.concatenate([echo_of(played, "a", 0.1)[:half], echo_of(played, "b", 0.1)[half:]])
    assert decibels_gone(echo, cancel(echo, played)[0]) > 15


def test_with_no_echo_the_microphone_is_left_alone():
    played = talk(2)
    player = np.resize(speech("I think that I have nearly got a line"), len(played)).astype("f4")
    left, canceller = cancel(player, played)
    assert canceller.delay is None
    assert np.array_equal(left, player)
