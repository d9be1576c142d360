import contextlib
import shutil

import numpy as np
import pytest

from tests.support.waiting import wait_until
from voicecaller.errors import UserError
from voicecaller.storage import models
from voicecaller.voice.speaker import Voice
from voicecaller.voice.synthesiser import Synthesiser


@pytest.fixture(scope="module")
def model():
    return models.voice_files(models.DEFAULT_VOICE)


@pytest.fixture(scope="module")
def voice(model, tmp_path_factory):
    with contextlib.closing(Voice(model, tmp_path_factory.mktemp("speech"), steady=True)) as voice:
        yield voice


@pytest.fixture
def spoken(monkeypatch):
    """The sentences that Piper has rendered to the end, in order."""
    sentences, speak = [], Synthesiser.speak

    def noting(self, text, speed):
        clip = speak(self, text, speed)
        sentences.append(text)
        return clip

    monkeypatch.setattr(Synthesiser, "speak", noting)
    return sentences


def same(one, other):
    return np.array_equal(one.samples, other.samples)


def test_speech_starts_at_once_and_ends_with_a_short_pause(voice):
    clip = voice.render("Green has a line.")
    loud = np.flatnonzero(np.abs(clip.samples) > 300) / clip.rate
    assert loud[0] < 0.05
    assert 0.1 < clip.seconds - loud[-1] < 0.25


def test_a_higher_speed_is_shorter(voice):
    slow, usual, fast = (voice.render("Eyes down, everyone.", speed) for speed in (0.7, 1, 1.5))
    assert slow.seconds > 1.15 * usual.seconds > 1.3 * fast.seconds


@pytest.mark.parametrize("text", ["", " ", "...", "[[", "\0\ud800"])
def test_text_with_nothing_to_say_gives_a_short_silence(voice, text):
    clip = voice.render(text)
    assert 0 < clip.seconds < 0.3
    assert not clip.samples.any()


@pytest.mark.parametrize("text", ["red [[ bull", "red [[bull]]", "red\0bull", "red \x01 bull"])
def test_brackets_and_control_characters_neither_cut_nor_change_the_words(voice, text):
    assert same(voice.render(text), voice.render("red bull"))


def test_a_later_launch_has_the_clip_without_loading_the_model(voice, model, tmp_path):
    with contextlib.closing(Voice(model, tmp_path, steady=True)) as first:
        clip = first.render("Hello.")
    with contextlib.closing(Voice(model, tmp_path, steady=True)) as second:
        assert same(second.request("Hello.").result(timeout=0), clip)
        assert second._synthesiser is None
    assert same(clip, voice.render("Hello.")), "a steady voice is reproducible"


def test_voices_that_share_a_cache_keep_their_own_clips(caller_voice, player_voice):
    assert not same(caller_voice.render("Bingo!"), player_voice.render("Bingo!"))


def test_a_request_breaks_off_preparation_which_then_carries_on(voice, spoken):
    long = "The next sentence goes on and on, " * 6
    voice.prepare([long, "Second."])
    wait_until(lambda: voice._preparing, "preparation to begin")
    voice.render("Urgent.")
    wait_until(lambda: len(spoken) == 3, "preparation to end")
    assert spoken == ["Urgent.", long, "Second."]
    assert voice.request(long).done()


def test_the_latest_preparation_goes_first_and_nothing_is_rendered_twice(voice, spoken):
    with voice._changed:
        voice.prepare(["One.", "Two.", "Three."])
        voice.prepare(["Four.", "Two."])
    wait_until(lambda: "Three." in spoken, "preparation to end")
    assert spoken == ["Four.", "Two.", "One.", "Three."]


def test_closing_leaves_no_request_waiting(model, tmp_path):
    voice = Voice(model, tmp_path)
    requests = [voice.request(f"Number {number}.") for number in range(20)]
    voice.close()
    assert all(request.done() for request in [*requests, voice.request("Too late.")])


def test_a_broken_model_is_reported_in_one_line(model, tmp_path, capfd):
    broken = tmp_path / "broken.onnx"
    broken.write_bytes(b"not a model")
    shutil.copy(f"{model}.json", f"{broken}.json")
    with contextlib.closing(Voice(broken, tmp_path)) as voice:
        voice.prepare(["Ahead."])
        with pytest.raises(UserError, match=r"broken\.onnx is not a working Piper voice"):
            voice.render("Hello.")
    assert capfd.readouterr().err == ""
