"""Chromium as a phone that is the speaker. Its loudspeaker is a virtual card's."""

import contextlib

import numpy as np
import soundfile
from playwright.sync_api import sync_playwright

from tests.support.browsers import chromium
from tests.support.waiting import PATIENCE_SECONDS

# Notes what the page asks of the browser, and changes none of it.
_WATCH = """
window.asked = {tracks: [], locks: []};
if (window.isSecureContext) {
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (wanted) => {
    const stream = await open(wanted);
    asked.tracks.push(...stream.getTracks());
    return stream;
  };
  const lock = navigator.wakeLock.request.bind(navigator.wakeLock);
  navigator.wakeLock.request = (kind) => (asked.locks.push(kind), lock(kind));
}
"""


@contextlib.contextmanager
def phones(card, microphone_file=None):
    """Yields a function that opens a link on a new phone. With no file, it hears the card."""
    flags = ["--deny-permission-prompts"]
    if microphone_file:
        _write(microphone_file, np.zeros(1, np.int16), 16_000)
        flags += ["--use-fake-device-for-media-stream"]
        flags += [f"--use-file-for-fake-audio-capture={microphone_file}%noloop"]
    else:
        card.add_plain_microphone()
    with sync_playwright() as playwright:
        browser = chromium(playwright, *flags, ignore_default_args=["--mute-audio"], env=card.env)
        with contextlib.closing(browser):
            yield lambda url, **options: Phone(browser, url, microphone_file, **options)


class Phone:
    def __init__(self, browser, url, microphone_file, allows_microphone=True):
        self._file = microphone_file
        self.page = browser.new_page(
            ignore_https_errors=True, viewport={"width": 390, "height": 800}
        )
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page.add_init_script(_WATCH)
        if allows_microphone:
            self.allow_microphone()
        self.page.goto(url)

    def allow_microphone(self):
        self.page.context.grant_permissions(["microphone"])

    def tap(self, name="Use as speaker"):
        self.page.get_by_role("button", name=name).click()

    def shows(self, words):
        self.page.locator("#speaker").get_by_text(words).wait_for()

    def speak(self, clip):
        """Chromium reads its file whenever the microphone is opened, as a tap makes the page do."""
        _write(self._file, np.pad(clip.samples, (clip.rate // 2, 0)), clip.rate)
        self.page.evaluate("asked.tracks.at(-1).stop(); document.body.click()")

    def set_hidden(self, is_hidden):
        """As locking the screen does. Headless Chromium has no screen to lock."""
        self.page.evaluate(
            """(value) => {
              Object.defineProperty(document, "hidden", {value, configurable: true});
              document.dispatchEvent(new Event("visibilitychange"));
            }""",
            is_hidden,
        )


def _write(file, samples, rate):
    soundfile.write(file, np.pad(samples, (0, rate // 2)), rate)
