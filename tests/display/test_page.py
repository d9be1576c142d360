"""The page in Chromium, served by the real server, with the test playing the runtime's part."""

import re
from contextlib import closing
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.display.games import game_after, settled
from tests.display.screens import PHONE, TABLET, TELEVISION, ZOOMED, button, violations, visit
from tests.support.waiting import PATIENCE_SECONDS
from voicecaller.dialogue.expectation import Topic
from voicecaller.display.server import Display
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.facts import Result
from voicecaller.rules.variants import LOGO, NUMBERS

MARKUP = "<img src=x><b>&amp;"
SPILLS = """() => [...document.querySelectorAll("html, #stage, #headline, #table, button")]
  .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.id || part.tagName)
"""


@pytest.fixture
def sent(page, lines):
    """Returns every line sent so far, knowing that none is still on its way."""

    def so_far():
        page.get_by_label("Type to the caller").fill("end")
        button(page, "Send").click()
        return list(iter(lambda: lines.get(timeout=PATIENCE_SECONDS), "end"))

    return so_far


def choose(page, setting):
    page.get_by_label(setting, exact=True).check()


def test_the_audit_notices_a_fault(page, display):
    visit(page, display.url)
    page.evaluate("document.querySelector('#typing label').style.color = '#888'")
    assert any(found.startswith("color-contrast") for found in violations(page))


@pytest.mark.parametrize(
    ("screen", "variant", "waiting_for", "layout"),
    [
        (TELEVISION, LOGO, Topic.CLAIM_TYPE, "Call and boards"),
        (TABLET, NUMBERS, Topic.PLAY, "Call and scores"),
        (PHONE, NUMBERS, Topic.READBACK, "Call alone"),
        (ZOOMED, LOGO, Topic.READBACK, "Call and scores"),
    ],
)
def test_each_size_of_screen_meets_wcag_without_scrolling_sideways(
    page, display, screen, variant, waiting_for, layout
):
    game = settled(game_after(30, variant), "red", "line", Result.FALSE, out=True)
    display.show(game, waiting_for, "A tagline")
    for _ in range(5):
        display.caption("player", "bingo")
        display.caption("caller", "Who called?")
    page.set_viewport_size(screen)
    visit(page, display.url)
    choose(page, layout)
    assert page.evaluate(SPILLS) == []
    assert violations(page) == []


@pytest.mark.parametrize("screen", [TELEVISION, TABLET, PHONE])
def test_every_call_fills_its_space_and_the_buttons_stay_put(page, display, screen):
    page.set_viewport_size(screen)
    visit(page, display.url)
    places = set()
    for calls in range(1, 40, 4):
        game = game_after(calls)
        display.show(game, Topic.PLAY, game.deck.token(game.called[-1]).tagline)
        expect(page.locator("#headline")).to_have_text(game.called[-1])
        text, frame = page.evaluate("""() => {
          const range = document.createRange();
          range.selectNode(document.getElementById("headline").firstChild);
          return [range, document.getElementById("frame")].map((r) => r.getBoundingClientRect());
        }""")
        assert 0.9 < max(text[side] / frame[side] for side in ("width", "height")) < 1.03
        bingo = button(page, "Bingo").bounding_box()
        places.add((round(bingo["x"]), round(bingo["y"])))
        assert bingo["y"] + bingo["height"] <= screen["height"]
    assert len(places) == 1


def test_a_television_shows_a_whole_round_and_a_long_caption_without_scrolling(page, display):
    display.show(game_after(39, players=LOGO.colours), Topic.PLAY, None)
    display.caption("player", "everything called")
    display.caption("caller", "Haribo, " * 50)
    visit(page, display.url)
    for part in ("#called", "#captions p:last-child", "#typing"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_hundred_players_do_not_push_the_calls_off_a_television(page, display):
    players = tuple(f"Player {n}" for n in range(1, 101))
    display.show(game_after(30, NUMBERS, players=players), Topic.PLAY, None)
    visit(page, display.url)
    expect(page.locator("#called")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#scores tr").first).to_be_in_viewport(ratio=0.99)


def test_the_longest_names_wrap_at_400_percent(page, display):
    deck = Deck("Long", tuple(Token("W" * 198 + str(n)) for n in range(25)))
    display.show(game_after(6, deck=deck, players=("M" * 60, "red")), Topic.READBACK, "w" * 200)
    page.set_viewport_size(ZOOMED)
    visit(page, display.url)
    assert page.evaluate(SPILLS) == []


def test_names_taglines_and_captions_stay_text(page, display):
    deck = Deck(MARKUP, tuple(Token(f"{MARKUP}{n}") for n in range(25)))
    display.show(game_after(3, deck=deck, players=(MARKUP, "red")), Topic.READBACK, MARKUP)
    display.caption("player", MARKUP)
    visit(page, display.url)
    for part in ("headline", "note", "recent", "captions", "choices", "scores", "called", "boards"):
        expect(page.locator(f"#{part}")).to_contain_text(MARKUP)
    expect(page.locator("img")).to_have_count(0)


def test_the_page_asks_for_nothing_from_elsewhere(page, display):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    visit(page, display.url)
    assert requested
    assert all(url.startswith(display.url) for url in requested)


def test_buttons_and_keys_send_the_same_plain_lines(page, display, sent):
    display.show(game_after(5), Topic.PLAY, None)
    visit(page, display.url)
    controls = ["bingo", "full house", "next", "pause", "repeat", "undo", "help"]
    for line in controls:
        button(page, line.capitalize()).click()
    page.keyboard.type("bfNpruh")
    assert sent() == controls * 2


def test_keys_do_nothing_while_typing_with_a_modifier_or_once_switched_off(page, display, sent):
    visit(page, display.url)
    page.keyboard.press("Alt+n")
    page.get_by_label("Type to the caller").press_sequentially("Nana")
    page.keyboard.press("Enter")
    choose(page, "Off")
    page.keyboard.press("n")
    assert sent() == ["Nana"]


def test_a_double_tap_or_a_held_key_draws_once(page, display, sent):
    visit(page, display.url)
    button(page, "Next").dblclick()
    for _ in range(3):
        page.keyboard.down("r")
    assert sent() == ["next", "repeat"]


def test_a_read_back_is_picked_corrected_and_sent_as_one_line(page, display, sent):
    display.show(game_after(9, NUMBERS), Topic.READBACK, None)
    visit(page, display.url)
    for square in ("4", "22", "23", "23", "Free", "50", "61"):
        button(page, square).click()
    button(page, "Send 5 picked").click()
    assert sent() == ["4, 22, free, 50, 61"]


def test_focus_stays_on_pause_and_never_lands_on_an_answer(page, display):
    game, pause = game_after(5), page.locator("[data-key=P]")
    display.show(game, Topic.PLAY, None)
    visit(page, display.url)
    pause.focus()
    display.show(game, Topic.PAUSED, None)
    expect(pause).to_have_accessible_name("Carry on")
    expect(pause).to_be_focused()

    button(page, "Carry on").first.focus()
    display.show(game, Topic.CONFIRM, None)
    expect(page.get_by_text("Yes or no?")).to_be_focused()


def test_a_screen_reader_gets_calls_captions_and_marks_in_words(page, display):
    game = game_after(20)
    display.show(game, Topic.PLAY, None)
    display.caption("caller", "Earlier")
    visit(page, display.url)
    display.caption("caller", "Just now")
    log = page.get_by_role("log")
    expect(log).to_contain_text("Caller: Just now")
    expect(log.locator("[aria-live=off]")).to_have_text("Caller: Earlier")
    live = page.locator("[aria-live=polite]")
    expect(live).to_have_text([game.called[-1], re.compile("Just now")])
    marked = page.get_by_role("cell", name=re.compile(", (marked|just called)"))
    expect(marked).to_have_count(len(set(game.called) & set(game.boards["Nana"][0].tokens())))

    choose(page, "Calls only")
    expect(live).to_have_text([game.called[-1]])
    choose(page, "Nothing")
    expect(live).to_have_count(0)


def test_a_reload_loses_nothing(page, display):
    display.show(game_after(12), Topic.READBACK, "A tagline")
    display.caption("caller", "Read them out.")
    visit(page, display.url)
    choose(page, "Dark")
    button(page, "Haribo").click()
    page.get_by_label("Type to the caller").fill("half a li")
    before = page.locator("main").aria_snapshot()
    page.reload()
    expect(button(page, "Haribo")).to_have_attribute("aria-pressed", "true")
    assert page.locator("main").aria_snapshot() == before
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_it_reconnects_after_a_restart_and_sends_nothing_late(page, lines, sent, tmp_path):
    game = game_after(7)
    with closing(Display("0", lines.put, tmp_path / "key")) as first:
        visit(page, first.url)
    expect(page.get_by_role("alert")).to_contain_text("Not connected")
    button(page, "Next").click()
    with closing(Display(str(urlsplit(first.url).port), lines.put, tmp_path / "key")) as second:
        second.show(game, Topic.PLAY, None)
        expect(page.locator("#headline")).to_have_text(game.called[-1])
        expect(page.get_by_role("alert")).to_be_empty()
        assert sent() == []


def test_it_takes_long_silence_for_a_lost_connection(page, display):
    page.clock.install()
    visit(page, display.url)
    with page.expect_websocket() as second:
        page.clock.fast_forward(16_000)
    assert second.value.url.endswith("/live")


def test_it_says_when_its_link_has_been_replaced(page, display, lines):
    visit(page, display.url)
    display.close()
    with closing(Display(str(urlsplit(display.url).port), lines.put)):
        expect(page.get_by_role("alert")).to_contain_text("no longer works")
