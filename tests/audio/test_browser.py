"""The page, the display's socket and the device together, in Chromium."""

import contextlib

import pytest

from tests.support import sound
from tests.support.phone import phones
from tests.support.virtual_card import VirtualCard
from tests.support.waiting import wait_until
from tests.support.wifi import Wifi
from voicecaller.audio.browser import BrowserSpeaker
from voicecaller.audio.device import Lost, Restored
from voicecaller.display.server import Display

pytestmark = pytest.mark.real_time


@pytest.fixture(scope="module")
def card():
    with VirtualCard() as started:
        yield started


@pytest.fixture(scope="module")
def _open_phone(card, tmp_path_factory):
    with phones(card, tmp_path_factory.mktemp("phone") / "microphone.wav") as opener:
        yield opener


@pytest.fixture
def open_phone(_open_phone):
    with contextlib.ExitStack() as pages:

        def opener(url, **options):
            phone = _open_phone(url, **options)
            pages.callback(phone.page.close)
            return phone

        yield opener


@pytest.fixture
def display(tmp_path):
    with contextlib.closing(Display("0", print, certificate_file=tmp_path / "pem")) as served:
        yield served


@pytest.fixture
def device(display):
    with contextlib.closing(BrowserSpeaker(display.seat.next_page)) as opened:
        assert "tap Use as speaker" in opened.read(0).cause
        yield opened


def chosen(phone, device):
    phone.tap()
    sound.until_link(device, Restored)
    return phone


def test_a_page_listens_plays_and_hushes(display, device, open_phone, card):
    phone = chosen(open_phone(display.url), device)
    with card.recording() as recorded:
        phone.speak(sound.tone(1000, 1))
        frames = sound.frames_until(device, lambda frame: frame.microphone.max() > 4000)
        device.play(sound.tone(440, 0.5))
        ticket = device.play(sound.tone(440, 60))
        frames += sound.frames_until(device, lambda frame: frame.finished == 1)
        assert sound.sounding_seconds(sound.loudspeaker(frames)) == pytest.approx(0.5, abs=0.1)
        wait_until(lambda: sound.sounding_seconds(recorded().samples) > 0.3, "the tone")
        device.hush()
        frames += sound.frames_until(device, lambda frame: frame.finished == ticket)
        wait_until(lambda: not recorded().samples[-4000:].any(), "silence")
        assert sound.pitch(recorded().samples) == pytest.approx(440, abs=10)
    assert sound.pitch(sound.microphone(frames)) == pytest.approx(1000, abs=10)
    settings = phone.page.evaluate("asked.tracks.at(-1).getSettings()")
    for treatment in ("echoCancellation", "autoGainControl", "noiseSuppression"):
        assert settings[treatment] is False
    assert "screen" in phone.page.evaluate("asked.locks")


def test_a_refused_microphone_is_explained_and_can_be_allowed(display, device, open_phone):
    phone = open_phone(display.url, allows_microphone=False)
    phone.tap()
    phone.shows("The microphone was refused")
    assert "refused the microphone" in sound.until_link(device, Lost).cause
    phone.allow_microphone()
    chosen(phone, device).tap("Stop speaker")
    assert "turned off" in sound.until_link(device, Lost).cause
    assert phone.page.evaluate("asked.tracks.map(track => track.readyState)") == ["ended"]


def test_a_page_returns_after_lost_wifi_unless_another_has_taken_over(display, device, open_phone):
    with Wifi(display.url) as wifi:
        first = chosen(open_phone(wifi.url), device)
        with wifi.lost():
            assert "Check its Wi-Fi" in sound.until_link(device, Lost).cause
            first.shows("cannot reach the caller")
        sound.until_link(device, Restored)
        with wifi.lost():
            second = chosen(open_phone(display.url), device)
        first.shows("Another device is the speaker")
        first.tap()
        second.shows("Another device is the speaker")
        assert "taking over" in sound.until_link(device, Lost).cause
        sound.until_link(device, Restored)
        assert second.page.evaluate("asked.tracks.map(track => track.readyState)") == ["ended"]


def test_a_plain_link_leads_to_the_secure_page(display, device, open_phone):
    """Browsers count only this machine's own names as safe without HTTPS."""
    phone = open_phone(display.url.replace("https:", "http:"))
    phone.page.evaluate("Object.defineProperty(window, 'isSecureContext', {value: false}); 0")
    phone.tap()
    phone.page.wait_for_url(display.url)
    chosen(phone, device)
