import numpy as np
import pytest

from tests.hearing.echoes import LINES, drifted, echo_of
from tests.hearing.scenery import speech
from voicecaller.hearing.segment.echo import EchoCanceller
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE


def talk(times):
    played = speech(*LINES * times, voice="slt").astype(np.float32)
    return played[: len(played) // FRAME_SAMPLES * FRAME_SAMPLES]


def cancel(microphone, played):
    canceller = EchoCanceller()
    frames = (wave.reshape(-1, FRAME_SAMPLES) for wave in (microphone, played))
    return np.concatenate([left for left, _ in map(canceller.cancel, *frames)]), canceller


def decibels_gone(echo, left, start=-3, seconds=3):
    last = slice(int(start * HEARING_RATE), int((start + seconds) * HEARING_RATE) or None)
    return 10 * np.log10(np.sum(echo[last] ** 2) / np.sum(left[last] ** 2))


@pytest.mark.parametrize("seconds_late", [0, 0.18, 0.8])
def test_the_echo_is_found_and_cancelled_however_late_it_comes(seconds_late):
    played = talk(2)
    echo = echo_of(played, "a", seconds_late)
    left, canceller = cancel(echo, played)
    assert canceller.delay / HEARING_RATE == pytest.approx(seconds_late, abs=0.01)
    assert decibels_gone(echo, left) > 20


def test_an_echo_with_no_delay_at_all_is_cancelled():
    played = talk(2)
    assert decibels_gone(played / 2, cancel(played / 2, played)[0]) > 20


@pytest.mark.parametrize("ppm", [-300, -100, 40, 300])
def test_a_drifting_clock_is_followed_within_three_seconds(ppm):
    played = talk(3)
    echo = drifted(echo_of(played, "a", 0.1), ppm)
    left, _ = cancel(echo, played)
    assert decibels_gone(echo, left, start=3, seconds=1) > 15
    assert decibels_gone(echo, left) > 20


def test_the_drift_is_followed_through_a_long_silence():
    played = np.concatenate([talk(2), np.zeros(20 * HEARING_RATE, np.float32), talk(1)])
    echo = drifted(echo_of(played, "a", 0.1), 200)
    resumed = (len(played) - len(talk(1))) / HEARING_RATE
    assert decibels_gone(echo, cancel(echo, played)[0], start=resumed, seconds=0.5) > 15


@pytest.mark.parametrize("jump", [-500, -7, 30, 900])
def test_the_room_is_not_forgotten_when_the_delay_jumps(jump):
    played, moment = talk(3), len(talk(2)) + HEARING_RATE // 2
    echo = drifted(echo_of(played, "a", 0.1), 100)
    echo[moment:] = np.roll(echo, jump)[moment:]
    left, _ = cancel(echo, played)
    assert decibels_gone(echo, left, start=moment / HEARING_RATE + 0.25, seconds=0.75) > 15


@pytest.mark.parametrize("jump", [450, 2000])
def test_a_jump_in_the_first_seconds_does_no_lasting_harm(jump):
    played = talk(2)
    echo = np.roll(played, 3500)
    echo[HEARING_RATE:] = np.roll(echo, jump)[HEARING_RATE:]
    assert decibels_gone(echo, cancel(echo, played)[0]) > 20


def test_a_player_talking_throughout_is_left_in_and_does_not_undo_the_cancelling():
    played = talk(3)
    echo = echo_of(played, "a", 0.1)
    player = np.resize(speech("I think that I have nearly got a line", gain=0.15), len(played))
    left, _ = cancel(echo + player, played)
    assert decibels_gone(echo, left - player) > 15


@pytest.mark.parametrize(("seconds_late", "ppm"), [(0.1, 0), (0.1, 150), (0.4, -150)])
def test_cancelling_recovers_when_the_speaker_is_moved(seconds_late, ppm):
    played = talk(4)
    half = len(played) // 2
    before, after = echo_of(played, "a", 0.1), echo_of(played, "b", seconds_late)
    echo = drifted(np.concatenate([before[:half], after[half:]]), ppm)
    assert decibels_gone(echo, cancel(echo, played)[0]) > 15


def test_with_no_echo_the_microphone_is_left_alone():
    played = talk(2)
    player = np.resize(speech("I think that I have nearly got a line"), len(played)).astype("f4")
    left, canceller = cancel(player, played)
    assert canceller.delay is None
    assert np.array_equal(left, player)
