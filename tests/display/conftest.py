import queue
import shutil
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.display.hall import Hall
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


@pytest.fixture
def open_hall():
    with ExitStack() as halls:
        yield lambda *table, **options: halls.enter_context(closing(Hall(*table, **options)))


# Playwright keeps an event loop running, which must not outlast the module that uses it.
@pytest.fixture(scope="module", params=["chromium", "firefox"])
def browser(request):
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    with sync_playwright() as playwright:
        if request.param == "firefox":
            # This channel drives an ordinary Firefox, by WebDriver BiDi.
            program = _installed("firefox-esr", "firefox")
            launched = playwright.firefox.launch(executable_path=program, channel="moz-firefox")
        else:
            program = _installed("chromium", "chromium-browser", "google-chrome")
            launched = playwright.chromium.launch(executable_path=program, args=_NO_NETWORK)
        with closing(launched):
            yield launched


def _installed(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, f"There is no {names[0]}. Run the tests with scripts/test."
    return program


@pytest.fixture
def page(browser):
    """A blank tab. A script error in it fails the test."""
    tab, errors = browser.new_page(viewport=TELEVISION), []
    tab.set_default_timeout(PATIENCE_SECONDS * 1000)
    tab.on("pageerror", lambda error: errors.append(error))
    yield tab
    tab.close()
    # Firefox counts a socket that could not connect as one.
    assert [error for error in errors if "establish a connection" not in error.message] == []
