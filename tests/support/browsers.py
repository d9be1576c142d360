"""The system's own browsers, driven by Playwright."""

import shutil

_NO_NETWORK = ("--disable-background-networking", "--disable-component-update", "--disable-quic")
_CHROMIUMS = ("chromium", "chromium-browser", "google-chrome")


def chromium(playwright, *flags, programs=_CHROMIUMS, **options):
    program = _installed(*programs)
    return playwright.chromium.launch(
        executable_path=program, args=[*_NO_NETWORK, *flags], **options
    )


def bare_chromium(playwright):
    """Debian has the same engine without the window round it, which loads a page for far less."""
    return chromium(playwright, programs=("chromium-headless-shell", *_CHROMIUMS))


def firefox(playwright):
    # This channel drives an ordinary Firefox, by WebDriver BiDi.
    program = _installed("firefox-esr", "firefox")
    return playwright.firefox.launch(executable_path=program, channel="moz-firefox")


def _installed(*names):
    program = next(filter(None, map(shutil.which, names)), None)
    assert program, f"There is no {names[0]}. Run the tests with scripts/test."
    return program
