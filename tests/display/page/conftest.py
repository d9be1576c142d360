import subprocess
import threading
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.display.page.hall import Hall
from tests.display.page.program import Table
from tests.display.page.screens import TELEVISION
from tests.support import browsers
from tests.support.running_game import PLAY
from tests.support.waiting import PATIENCE_SECONDS

_LONGEST_GAME_SECONDS = 600
_BROWSERS = {"chromium": browsers.bare_chromium, "firefox": browsers.firefox}


@pytest.fixture
def open_hall():
    with ExitStack() as halls:
        yield lambda *table, **options: halls.enter_context(closing(Hall(*table, **options)))


# Playwright keeps an event loop running, which must not outlast the tests that use it.
@pytest.fixture(scope="package", params=_BROWSERS)
def browser(request):
    expect.set_options(timeout=PATIENCE_SECONDS * 1000)
    launch = _BROWSERS[request.param]
    with sync_playwright() as playwright, closing(launch(playwright)) as launched:
        yield launched


@pytest.fixture(scope="package")
def _lasting_tab(browser):
    """Opening a window costs as much as most tests do."""
    return browser.new_page()


@pytest.fixture
def shared_tab(_lasting_tab):
    """It is left blank, or the old page's attempts to reconnect are errors in the next test."""
    yield _lasting_tab
    _lasting_tab.evaluate("location.host && (localStorage.clear(), sessionStorage.clear())")
    _lasting_tab.goto("about:blank")


@pytest.fixture
def own_tab(browser):
    with closing(browser.new_page()) as tab:
        yield tab


@pytest.fixture
def page(request, browser):
    """A blank tab. A script error in it fails the test."""
    tab, errors = request.getfixturevalue(getattr(request, "param", "shared_tab")), []

    def note(error):
        # Firefox counts a socket that could not connect as one.
        if "establish a connection" not in error.message:
            errors.append(error)

    tab.set_default_timeout(PATIENCE_SECONDS * 1000)
    tab.set_viewport_size(TELEVISION)
    tab.on("pageerror", note)
    yield tab
    tab.remove_listener("pageerror", note)
    assert errors == []


@pytest.fixture
def start(page):
    with ExitStack() as running:

        def launch(*flags, program=PLAY):
            pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
            process = subprocess.Popen([*program, "--text", *flags], encoding="utf-8", **pipes)
            running.enter_context(process)
            running.callback(process.kill)
            # A lost press would otherwise leave the test waiting for ever.
            watchdog = threading.Timer(_LONGEST_GAME_SECONDS, process.kill)
            watchdog.start()
            running.callback(watchdog.cancel)
            return Table(page, process)

        yield launch
