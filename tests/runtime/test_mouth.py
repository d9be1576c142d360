from contextlib import closing

import numpy as np
import pytest

from tests.support.sound import tone
from voicecaller.audio.tones import dings
from voicecaller.rules.settings import Settings
from voicecaller.runtime.mouth import Mouth
from voicecaller.simulation.room import Room
from voicecaller.storage.models import DEFAULT_VOICE, voice_files
from voicecaller.voice.speaker import Voice


class Listening:
    def __init__(self, voice):
        self.room, self.sentences, self.lines = Room(), [], []
        self.mouth = Mouth(voice, self.room, lambda sentence, clip: self.sentences.append(sentence))

    def say(self, *sentences, essential=False):
        self.mouth.say(sentences, lambda: self.lines.append(sentences[0]), essential)

    def peak(self, seconds):
        """The loudest sample played in the next few seconds."""
        peak = 0
        for _ in range(int(seconds * 50)):
            frame = self.room.read(0)
            peak = max(peak, int(np.abs(frame.loudspeaker).max()))
            self.mouth.wait_for_voice()
            self.mouth.tick(frame.finished, self.room.now)
        return peak


@pytest.fixture
def room(caller_voice):
    return Listening(caller_voice)


def test_a_false_alarm_restarts_the_sentence_but_not_the_line(room):
    room.say("Taste the rainbow.", "Skittles.")
    assert room.peak(0.4) > 0
    room.mouth.hold()
    assert room.peak(1) == 0
    room.mouth.release()
    room.peak(5)
    assert room.sentences == ["Taste the rainbow.", "Taste the rainbow.", "Skittles."]
    assert room.lines == ["Taste the rainbow."]


def test_simulated_time_is_the_same_whether_or_not_the_speech_was_cached(tmp_path):
    def seconds_left_by_frame(voice):
        room, left = Listening(voice), []
        room.say("No.", "Ribena, Skittles, Toblerone, Vimto and Pot Noodle.", "Ten points.")
        while room.mouth.is_busy:
            room.peak(0.02)
            left.append(room.mouth.seconds_left(room.room.now))
        return left

    with closing(Voice(voice_files(DEFAULT_VOICE), tmp_path)) as voice:
        rendered, cached = seconds_left_by_frame(voice), seconds_left_by_frame(voice)
    assert rendered == cached


def test_a_line_that_is_stopped_never_counts_as_finished(room):
    finished = []
    room.say("Taste the rainbow.")
    room.mouth.then(lambda: finished.append(True))
    room.peak(0.4)
    room.mouth.stop()
    assert (room.peak(3), finished) == (0, [])


def test_a_verdict_is_finished_when_the_rest_is_stopped(room):
    room.say("Well done!", "Ten points.", essential=True)
    room.say("Skittles.")
    room.peak(0.2)
    room.mouth.stop()
    room.peak(5)
    assert room.sentences == ["Well done!", "Ten points."]


def test_a_verdict_cut_by_a_pause_is_said_after_it(room):
    room.say("Well done!", "Ten points.", essential=True)
    room.peak(0.2)
    room.mouth.postpone()
    assert room.peak(2) == 0
    room.mouth.catch_up()
    room.peak(5)
    assert room.sentences == ["Well done!", "Well done!", "Ten points."]


def test_a_sound_is_played_in_its_turn_with_no_words(room):
    room.mouth.play(dings(2), lambda: room.lines.append("Ding, ding."))
    room.say("Skittles.")
    assert room.peak(0.4) > 0
    assert (room.sentences, room.lines) == ([""], ["Ding, ding."])
    room.peak(2)
    assert room.sentences == ["", "Skittles."]


def test_a_false_alarm_does_not_start_a_recording_again(room):
    room.mouth.play_recording([], tone(440, 3), ["Skittles."], lambda: room.lines.append("call"))
    room.peak(2)
    room.mouth.hold()
    assert room.peak(1) == 0
    room.mouth.release()
    assert room.peak(0.8) > 0
    assert "Skittles." not in room.sentences
    room.peak(0.4)
    assert (room.sentences[-1], room.lines) == ("Skittles.", ["call"])


def test_two_volume_steps_double_the_level(room):
    peaks = []
    for volume in (6, 8):
        room.mouth.settings = Settings(volume=volume)
        room.say("Skittles.")
        peaks.append(room.peak(2))
    assert peaks[1] / peaks[0] == pytest.approx(2, rel=0.02)
