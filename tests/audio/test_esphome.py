import base64
import contextlib
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.support import sound
from tests.support.esphome import KEY, StandIn
from tests.support.waiting import wait_until
from voicecaller.audio.device import Lost, Restored
from voicecaller.audio.esphome.client import KEY_VARIABLE
from voicecaller.audio.esphome.speaker import EsphomeSpeaker
from voicecaller.errors import UserError

pytestmark = pytest.mark.real_time


@pytest.fixture
def speaker():
    with StandIn() as stand_in:
        yield stand_in


@pytest.fixture
def device(speaker):
    with contextlib.closing(EsphomeSpeaker(speaker.uri)) as opened:
        yield opened


def test_it_listens_while_it_plays_and_hushes(speaker, device):
    ticket = device.play(sound.hiss(60, level=500))
    wait_until(lambda: speaker.played().samples.any(), "the clip")
    speaker.speak(sound.tone(1000, 0.5))
    frames = sound.frames_until(device, lambda frame: frame.microphone.max() > 4000)
    device.hush()
    frames += sound.frames_until(device, lambda frame: frame.finished == ticket)
    wait_until(lambda: not speaker.played().samples[-4000:].any(), "silence")
    assert sound.pitch(sound.microphone(frames)) == pytest.approx(1000, abs=10)
    assert speaker.formats == {("FLAC", 48_000, 1)}


def test_the_voice_is_not_turned_down_by_the_open_microphone(speaker, device):
    clip = sound.tone(1000, 0.2)
    ticket = device.play(clip)
    sound.frames_until(device, lambda frame: frame.finished == ticket)
    assert speaker.played().samples.max() == pytest.approx(clip.samples.max(), rel=0.1)


def test_the_microphone_is_opened_again_after_the_button_and_after_a_restart(speaker, device):
    for close_it, cause in ((speaker.press_button, "button"), (speaker.restart, "hung up")):
        close_it()
        assert cause in sound.until_link(device, Lost).cause
        sound.until_link(device, Restored)
        assert sound.frames_for(device, 0.2)


def test_only_the_latest_clips_are_served_each_at_an_address_of_its_own(speaker, device):
    for _ in range(5):
        ticket = device.play(sound.hiss(0.1))
    sound.frames_until(device, lambda frame: frame.finished == ticket)
    origin, _, name = speaker.urls[-1].rpartition("/")
    assert len(set(speaker.urls)) == len(speaker.urls) == 6
    assert len(name.removesuffix(".flac")) == 22  # 128 bits.
    get = build_opener(ProxyHandler({})).open
    assert get(speaker.urls[-1]).read().startswith(b"fLaC")
    for other in (speaker.urls[0], f"{origin}/", f"{origin}/../pyproject.toml"):
        with pytest.raises(HTTPError, match="404"):
            get(other)


@pytest.mark.parametrize(
    ("its_key", "our_key", "remedy"),
    [
        (KEY, "", f"needs its encryption key. Set {KEY_VARIABLE}"),
        (KEY, base64.b64encode(bytes(32)).decode(), f"key is wrong. Set {KEY_VARIABLE}"),
        (KEY, KEY[:-5], "Copy all 44 characters"),
        (None, KEY, f"Unset {KEY_VARIABLE}"),
    ],
    ids=["missing", "wrong", "cut short", "needless"],
)
def test_each_fault_of_the_key_gets_its_remedy(its_key, our_key, remedy, monkeypatch, capfd):
    monkeypatch.setenv(KEY_VARIABLE, our_key)
    with StandIn(its_key) as speaker, pytest.raises(UserError, match=remedy):
        EsphomeSpeaker(speaker.uri)
    assert capfd.readouterr().err == ""


def test_a_speaker_in_use_by_home_assistant_gets_the_remedy_and_is_waited_for(speaker, caplog):
    speaker.is_in_use = True
    with contextlib.closing(EsphomeSpeaker(speaker.uri)) as device:
        speaker.is_in_use = False
        sound.until_link(device, Restored)
    assert "disable it in Home Assistant" in caplog.text


def test_a_game_does_not_go_on_unheard_behind_a_firewall(speaker):
    speaker.can_fetch = False
    with contextlib.closing(EsphomeSpeaker(speaker.uri)) as device:
        device.play(sound.hiss(0.1))
        assert "firewall" in sound.until_link(device, Lost).cause


@pytest.mark.parametrize("uri", ["esphome://", "esphome:kitchen", "esphome://127.0.0.1:0"])
def test_a_bad_address_is_refused_with_the_right_form(uri):
    with pytest.raises(UserError, match=r"esphome://HOST\[:PORT\]"):
        EsphomeSpeaker(uri)
