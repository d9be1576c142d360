"""Whole games, from set-up to the winner, by a player who goes only by what is in view."""

import pytest
from playwright.sync_api import expect

from tests.display.page.screens import (
    UPRIGHT,
    ZOOMED,
    assert_seen,
    button,
    in_chromium,
    tab_to,
    unreachable_words,
    visit,
    zoomed,
)

pytestmark = in_chromium
_TREMOR_MS = 450
"""A second press of one button within this would not count."""


class OnAPhone:
    """At 200%, by touch. Somebody at the table asks for each call."""

    screen, is_timed = zoomed(UPRIGHT, 2), False

    def __init__(self, page, hall):
        self.page, self.hall = page, hall

    def use(self, target):
        assert unreachable_words(target) == []
        target.click()

    def pick(self, radio):
        radio.check()

    def write(self, box, text):
        box.click()
        self.page.keyboard.type(text)

    def await_call(self):
        self.hall.say("next")

    def press(self, name):
        target = button(self.page, name)
        expect(target).to_be_enabled()
        self.use(target)

    def follow(self, name):
        target = self.page.get_by_role("link", name=name, exact=True)
        expect(target).to_be_visible()
        self.use(target)

    def read(self, part, words):
        """It is brought into view, and has the focus."""
        expect(self.page.locator(part)).to_contain_text(words)
        expect(self.page.locator(part)).to_be_focused()
        assert_seen(self.page.locator(part).locator("#prompt, strong, h2").first)


class AtAKeyboard(OnAPhone):
    """At 400%, with timed calls."""

    screen, is_timed = ZOOMED, True

    def use(self, target):
        tab_to(self.page, target)
        self.page.keyboard.press("Enter")

    def pick(self, radio):
        while not radio.is_checked():
            self.page.keyboard.press("ArrowDown")

    def write(self, box, text):
        tab_to(self.page, box)
        expect(box).to_be_in_viewport(ratio=0.9)
        self.page.keyboard.type(text)

    def await_call(self):
        self.hall.wait()


def set_up(player, game, names):
    page = player.page
    visit(page, player.hall.url, player.screen)
    player.follow("My board")
    player.read("#question", "Start a game")
    player.press("Let's play bingo")
    expect(page.get_by_label("Logo Bingo")).to_be_focused()
    player.pick(page.get_by_label(game))
    for label, name in names.items():
        expect(page.get_by_label(label, exact=True)).to_be_visible()
        player.write(page.get_by_label(label, exact=True), name)
    player.press("Start the game")
    player.read("#whose", "Whose screen is this?")
    player.follow("Nana")
    player.read("#question", "Ready?")
    player.press(f"Deal Nana a {player.hall.game.layout.noun}")
    expect(page.locator(".board")).to_be_attached()


def play_a_round(player):
    page, hall = player.page, player.hall
    player.press("Ready")
    hall.until(lambda: hall.game.in_round)
    while hall.game.in_round:
        expect(page.locator("#headline")).to_have_text(hall.called[-1])
        assert_seen(page.locator("#headline, #controls [data-key=B]"))
        if page.locator("#finished").is_visible():
            claim(player)
        else:
            player.await_call()


def claim(player):
    page, hall = player.page, player.hall
    assert_seen(page.locator("#finished"))
    before = len(hall.all("heard"))
    page.wait_for_timeout(_TREMOR_MS)
    player.press("Bingo")
    hall.until(lambda: len(hall.all("heard")) > before)
    if hall.waiting == "others":
        player.read("#question", "Anyone else?")
        player.press("No")
        hall.until(lambda: hall.waiting != "others")
    winner = page.locator(".verdict strong").last
    expect(winner).to_contain_text(f"Nana wins {hall.verdicts[-1][3]} point")
    assert_seen(winner)
    assert page.evaluate("document.activeElement !== document.body")


@pytest.mark.parametrize("way", [OnAPhone, AtAKeyboard])
@pytest.mark.parametrize(
    ("game", "names", "rounds", "wins"),
    [
        ("Logo Bingo", {"Name for purple": "Nana", "Name for green": "Sam"}, 2, 4),
        ("90-ball bingo", {"Names": "Nana, Sam"}, 1, 3),
    ],
    ids=["logo", "ninety"],
)
def test_a_whole_game(page, open_hall, way, game, names, rounds, wins):
    hall = open_hall(None, None, aloud=way.is_timed, rounds=rounds)
    player = way(page, hall)
    set_up(player, game, names)
    for _ in range(rounds):
        play_a_round(player)

    assert [(who, result) for who, _, result, _ in hall.verdicts] == [("Nana", "valid")] * wins
    expect(page.locator("#headline")).to_have_text("Nana wins")
    assert_seen(page.locator("#headline"))
    total = sum(points for *_, points in hall.verdicts)
    expect(page.locator("#scores td")).to_have_text([str(total), "0"])
    assert unreachable_words(page.locator("#scores tr")) == []
