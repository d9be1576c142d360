"""An ESPHome speaker's untold timing, found from a ringing room in which people talk."""

import numpy as np
import pytest
from bench import rooms

from tests.support import sound
from voicecaller.audio.esphome.locating import LEAD_SAMPLES, find
from voicecaller.audio.esphome.timeline import Timeline
from voicecaller.audio.resampling import resample
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE

CHUNK = 1024
SENTENCES = ("Eyes down for the next round.", "Who called?", "Green has a full house, well done.")


class Kitchen:
    def __init__(self, talk, echo=0.5):
        self.timeline = Timeline(self._start, self._stop)
        self.frames, self.delay, self.now = [], 0, 0
        self.loudspeaker = np.zeros(30 * HEARING_RATE, np.float32)
        self._room = rooms.response("timeline") * echo
        self._talk = np.resize(talk / 10, len(self.loudspeaker)) + sound.hiss(30, 30).samples

    def run(self, seconds):
        for _ in range(round(seconds * HEARING_RATE / CHUNK)):
            played = self.loudspeaker[max(0, self.now - len(self._room)) : self.now + CHUNK]
            echo = rooms.through(played, self._room)[len(played) - CHUNK : len(played)]
            heard = echo + self._talk[self.now : self.now + CHUNK]
            self.now += CHUNK
            self.frames += self.timeline.heard(heard.astype(np.int16))

    def misplaced_seconds(self):
        """For how long the frames tell of silence while there was speech, or the other way."""
        told = sound.loudspeaker(self.frames).astype(float)
        truth = self.loudspeaker[LEAD_SAMPLES - 40 :][: len(told)]  # The room takes 40 samples.
        one, other = (w.reshape(-1, 160).std(axis=1) for w in (told, truth))
        return np.count_nonzero(np.abs(one - other) > (one + other) / 2 + 300) / 100

    def echo_delays(self):
        """In samples, for each clip."""
        starts = [at for at, frame in enumerate(self.frames) if frame.realigned]
        openings = [self.frames[at : at + 30] for at in starts]
        return [find(sound.loudspeaker(part), sound.microphone(part)) for part in openings]

    def _start(self, clip):
        self._stop()
        at = self.now + round(self.delay * HEARING_RATE)
        self.loudspeaker[at:][: len(clip.samples)] = clip.samples

    def _stop(self):
        self.loudspeaker[self.now + round(self.delay * HEARING_RATE / 2) :] = 0


@pytest.fixture
def clips(caller_voice):
    return [resample(caller_voice.render(text), HEARING_RATE) for text in SENTENCES]


@pytest.fixture
def talk(player_voice):
    return resample(player_voice.render("Pass me the salt, would you?"), HEARING_RATE).samples


def test_each_clip_and_each_hush_is_placed_whatever_its_delay(clips, talk):
    kitchen = Kitchen(talk)
    for ticket, delay in enumerate((0.2, 0.61, 0.33, 0.47, 0.25, 0.55), start=1):
        kitchen.delay = delay
        kitchen.timeline.play(ticket, clips[ticket % 3])
        if ticket in (3, 5):
            kitchen.run(delay + 0.7)
            kitchen.timeline.hush()
        else:
            kitchen.run(3.2)
            assert kitchen.frames[-1].finished == ticket
    assert kitchen.echo_delays() == pytest.approx([LEAD_SAMPLES] * 6, abs=1)
    assert kitchen.misplaced_seconds() < 0.1
    assert kitchen.now - len(kitchen.frames) * FRAME_SAMPLES < FRAME_SAMPLES


def test_with_no_echo_nothing_is_held_back_and_the_speaker_tells_the_end(clips, talk):
    kitchen = Kitchen(talk, echo=0)
    for ticket in (1, 2):
        kitchen.timeline.play(ticket, clips[1])
    kitchen.run(5)
    assert kitchen.frames[-1].finished == 2
    kitchen.timeline.play(3, clips[0])
    kitchen.run(0.5)
    assert kitchen.now - len(kitchen.frames) * FRAME_SAMPLES < FRAME_SAMPLES
    for wait, finished in ((0, 2), (clips[0].seconds - 0.5, 3)):
        kitchen.run(wait)
        kitchen.timeline.fell_idle()
        kitchen.run(0.1)
        assert kitchen.frames[-1].finished == finished
    assert not any(frame.realigned for frame in kitchen.frames)
