import queue
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.display.screens import TELEVISION
from tests.support.waiting import PATIENCE_SECONDS
from voicecaller.display.server import Display

_NO_NETWORK = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture
def lines():
    """What the display has passed on to the dialogue."""
    return queue.SimpleQueue()


@pytest.fixture
def display(lines):
    served = Display("0", lines.put)
    yield served
    served.close()


# Playwright keeps an event loop running, which must not outlast the module that uses it.
@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, "There is no Chromium. Run the tests with scripts/test."
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=_NO_NETWORK)


@pytest.fixture
def page(browser):
    """A blank tab. A script error in it fails the test."""
    tab, errors = browser.new_page(viewport=TELEVISION), []
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.close()
    assert not errors
