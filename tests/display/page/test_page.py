"""The page's standards, its settings and its connection, in real browsers."""

from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.display.games import deck_of, moment_after
from tests.display.page.screens import (
    PHONE,
    TABLET,
    TELEVISION,
    ZOOMED,
    button,
    choose_setting,
    in_chromium,
    in_own_tab,
    violations,
    visit,
)
from tests.support.waiting import PATIENCE_SECONDS
from voicecaller.display.server import Display

MARKUP = "<img src=x><b>&amp;"


@pytest.fixture
def display(display):
    display.show(moment_after(5))
    return display


def test_the_audit_notices_contrast_that_meets_only_aa_in_either_theme(page, display):
    visit(page, display.url, TABLET)
    page.evaluate("""() => {
      document.querySelector("#title").style.color = "light-dark(#888, #fff)";
      document.querySelector("#typing label").style.color = "light-dark(#000, #888)";
    }""")
    title, label = violations(page)
    assert title.startswith('color-contrast: <h1 id="title"')
    assert label.startswith("color-contrast: <label")


@in_chromium
@pytest.mark.parametrize(
    ("screen", "view", "game", "line"),
    [
        (TELEVISION, "", "logo", "bingo, red"),
        (TELEVISION, "#television", "logo", "bingo, Nana"),
        (TABLET, "", "numbers", "pause"),
        (PHONE, "", "numbers", "bingo, red"),
        (PHONE, "#player=Nana", "logo", "next"),
        (ZOOMED, "#player=Nana", "ninety", "next"),
        (ZOOMED, "", "logo", "bingo, red, top row"),
    ],
)
def test_each_view_meets_wcag(page, open_hall, screen, view, game, line):
    hall = open_hall(game, "Nana,red")
    hall.say("deal Nana a board")
    hall.call(30)
    hall.say(line)
    visit(page, hall.url + view, screen)
    assert violations(page) == []


def test_setting_up_and_the_settings_meet_wcag(page, open_hall):
    visit(page, open_hall("logo", None).url)
    assert violations(page) == []
    button(page, "Settings").click()
    assert violations(page) == []


@in_chromium
@in_own_tab
def test_the_theme_follows_the_device(page, display):
    visit(page, display.url)
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        expect(page.locator("html")).to_have_attribute("data-theme", theme)


def test_names_and_captions_stay_text(page, open_hall):
    deck = deck_of(f"{MARKUP}{letter}" for letter in "abcdefghijklmnopqrstuvwxy")
    hall = open_hall("logo", f"Sam {MARKUP},red", deck=deck)
    hall.say("deal red a board")
    hall.call(5)
    hall.say(f"bingo, Sam {MARKUP}, top row")
    visit(page, hall.url)
    for part in (
        "headline",
        "recent",
        "captions",
        "prompt",
        "choices",
        "scores",
        "called",
        "boards",
    ):
        expect(page.locator(f"#{part}")).to_contain_text(MARKUP)
    expect(page.locator("img[src=x]")).to_have_count(0)

    hall.say("never mind")
    visit(page, f"{hall.url}#player=red")
    expect(page.locator("#lines")).to_contain_text(MARKUP)
    hall.say("next")
    expect(page.locator("#announcements")).to_contain_text(MARKUP)
    expect(page.locator("img[src=x]")).to_have_count(0)


@in_own_tab
def test_the_page_has_its_own_typeface_and_asks_for_nothing_from_elsewhere(page, display):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    visit(page, display.url)
    assert page.evaluate("document.fonts.load('700 1em FiraGO').then((faces) => faces.length)")
    assert requested
    assert all(url.startswith(display.url) for url in requested)


def test_a_reload_loses_nothing(page, open_hall):
    hall = open_hall()
    hall.call(12)
    visit(page, hall.url)
    choose_setting(page, "Dark")
    page.get_by_label("Type to the caller").fill("half a li")
    before = page.locator("main").aria_snapshot()
    page.reload()
    expect(page.locator("#headline")).to_have_text(hall.called[-1])
    assert page.locator("main").aria_snapshot() == before
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_it_reconnects_after_a_restart_and_sends_nothing_late(page, lines, tmp_path):
    with closing(Display("0", lines.put, tmp_path / "key")) as first:
        first.show(moment_after(6))
        visit(page, first.url)
    expect(page.get_by_role("alert")).to_contain_text("Not connected")
    button(page, "Next").click()
    with closing(Display(str(urlsplit(first.url).port), lines.put, tmp_path / "key")) as second:
        second.show(moment := moment_after(7))
        expect(page.locator("#headline")).to_have_text(moment.game.called[-1])
        expect(page.get_by_role("alert")).to_be_empty()
        page.get_by_label("Type to the caller").fill("first")
        button(page, "Send").click()
        assert lines.get(timeout=PATIENCE_SECONDS) == "first"


@in_chromium
@in_own_tab
def test_it_takes_long_silence_for_a_lost_connection(page, display):
    page.clock.install()
    visit(page, display.url)
    with page.expect_websocket() as second:
        page.clock.fast_forward(16_000)
    assert second.value.url.partition("?")[0].endswith("/live")


def test_it_says_when_its_link_has_been_replaced(page, display, lines):
    visit(page, display.url)
    display.close()
    with closing(Display(str(urlsplit(display.url).port), lines.put)):
        expect(page.get_by_role("alert")).to_contain_text("no longer works")
