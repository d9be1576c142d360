"""A club's organiser with an empty home and only the link: no typed sentence, and no terminal."""

import csv
import sys

import pytest
from playwright.sync_api import expect

from tests.display.page.screens import LAPTOP, ZOOMED, button, in_chromium, violations, visit
from tests.display.page.test_lists import press, tab_to
from tests.support.records import evening, history, keep
from voicecaller import paths

MEMBERS = ["Ann", "Joan", "Zoë", "=Bob"]
LINE = ["3", "14", "25", "46", "88"]
THE_REST = ["7", "21", "38", "52", "67", "19", "33", "59", "74", "90"]


def on(day):
    """The program, on a machine whose calendar says so."""
    calendar = (
        "import datetime, runpy;"
        f"today = classmethod(lambda kind: kind.fromisoformat('{day}'));"
        "datetime.date = type('date', (datetime.date,), {'today': today});"
        "runpy.run_module('voicecaller', run_name='__main__')"
    )
    return (sys.executable, "-c", calendar, "play", "--events", "-")


def tap(table, *tokens):
    for token in tokens:
        button(table.page.locator("#tokens"), token).click()
        table.follow()


def play_a_hand(table, line, house):
    """The organiser draws from the club's own bag, and looks at each ticket herself."""
    table.press("Ready")
    tap(table, *LINE[:4], "66")
    tap_again = button(table.page.locator("#tokens"), "66")
    expect(tap_again).to_have_attribute("aria-pressed", "true")
    tap_again.click(delay=400)  # Any quicker is taken for a tremor.
    table.follow()
    table.press("Yes")
    for winner, balls in (line, LINE[4:]), (house, THE_REST):
        tap(table, *balls)
        for answer in "Bingo", winner, "Yes", "No":
            table.press(answer)
    expect(table.page.locator("#headline")).to_have_text(f"{house} wins")
    assert [call["token"] for call in table.all("uncall")] == ["66"]


def open_record(page):
    button(page, "Host").click()
    button(page, "Winners and league").click()
    return page.get_by_role("dialog", name="Winners and league")


def downloaded(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    text = download.value.path().read_text(encoding="utf-8-sig")
    return download.value.suggested_filename, list(csv.reader(text.splitlines()))


@in_chromium
def test_two_weeks_of_a_clubs_line_and_house_and_its_league(page, start):
    assert not list(paths.home().glob("*"))
    table = start("--display", "0", program=on("2026-11-24"))
    visit(page, table.url, LAPTOP)
    button(page, "Let's play bingo").click()
    set_up = page.get_by_role("dialog", name="Set up a game")
    set_up.get_by_label("90-ball bingo").check()
    set_up.get_by_label("Two lines").uncheck()
    set_up.get_by_label("Names").fill("\n".join(MEMBERS))
    expect(set_up.get_by_label("Group")).to_be_hidden()
    set_up.get_by_text("More options").click()
    set_up.get_by_label("Group").fill("Tuesday club")
    set_up.get_by_label("Hands").fill("1")
    set_up.get_by_label("Who draws").select_option("We do, from our own box")
    set_up.get_by_label("Who checks claims").select_option("The host")
    table.press("Start the game")
    play_a_hand(table, line="=Bob", house="Joan")
    table.process.terminate()
    table.process.wait()

    table = start("--display", "0", program=on("2026-12-01"))
    visit(page, table.url)
    button(page, "Let's play bingo").click()
    set_up.get_by_label("Names").fill("")
    button(set_up, "Tuesday club").click()
    expect(set_up.get_by_label("Names")).to_have_value("\n".join(MEMBERS))
    set_up.get_by_label("Names").fill("Ann\nZoë\n=Bob\nPearl")
    table.press("Start the game")
    play_a_hand(table, line="Zoë", house="Zoë")

    record = open_record(page)
    record.get_by_label("Group").select_option("Tuesday club")
    expect(record.get_by_label("One player on each line")).to_have_value(
        "\n".join([*MEMBERS, "Pearl"])
    )
    expect(record.locator("h4")).to_have_text(
        ["Tuesday 1 December 2026", "Tuesday 24 November 2026"]
    )
    expect(record.locator(".games li li")).to_have_text(
        [
            "Hand 1, line: Zoë",
            "Hand 1, full house: Zoë",
            "Hand 1, line: =Bob",
            "Hand 1, full house: Joan",
        ]
    )
    assert violations(page) == []
    assert downloaded(page, "Download the league") == (
        "tuesday-club-league.csv",
        [
            ["place", "player", "played", "games_won", "prizes", "points"],
            ["1", "Zoë", "2", "1", "2", "4"],
            ["2", "Joan", "1", "1", "1", "3"],
            ["3", "'=Bob", "2", "0", "1", "1"],
            ["4", "Ann", "2", "0", "0", "0"],
            ["4", "Pearl", "1", "0", "0", "0"],
        ],
    )
    record.get_by_label("Period").select_option("November 2026")
    expect(record.locator("tbody th")).to_have_text(["Joan", "=Bob", "Ann", "Zoë"])
    _, (_, *winners) = downloaded(page, "Download the winners")
    assert [(row[0], *row[4:6]) for row in winners] == [
        ("2026-11-24", "line", "'=Bob"),
        ("2026-11-24", "full house", "Joan"),
    ]


def test_the_record_is_edited_and_deleted_by_keyboard_at_400_percent(page, start):
    keep(
        paths.home(), *[(None, evening("Ann", "Bob"))] * 20, ("2026-12-01", evening("Ann", "Joan"))
    )
    visit(page, start("--display", "0").url, ZOOMED)
    record = open_record(page)
    press(page, button(record, "Show earlier games"))
    expect(record.locator("h4").nth(20)).to_be_focused()
    press(page, record.get_by_role("button", name="Delete Undated").last)
    press(page, button(record, "Yes, delete it"))
    expect(record.get_by_text("Deleted. 20 games.")).to_be_visible()

    record.get_by_label("Group").select_option("Tuesday club")
    press(page, record.get_by_text("This group's players"))
    tab_to(page, record.get_by_label("One player on each line"))
    record.get_by_label("One player on each line").fill("Ann\nann")
    press(page, button(record, "Save the players"))
    expect(record.get_by_text("There is already one “Ann”")).to_be_visible()
    record.get_by_label("One player on each line").fill("Ann\nPearl")
    press(page, button(record, "Save the players"))
    expect(record.get_by_text("Saved.")).to_be_visible()
    assert violations(page) == []

    press(page, button(record, "Delete this group"))
    expect(record.get_by_text("and its 20 games. This cannot be undone.")).to_be_visible()
    press(page, button(record, "Yes, delete it"))
    expect(record.get_by_text("Deleted. No games yet.")).to_be_visible()
    assert history(paths.home()) == []


@pytest.mark.parametrize(
    ("game", "typed", "called"),
    [("logo", "twi", ["Babybel", "Twix"]), ("ninety", "4", ["2", "4"])],
)
def test_tokens_are_named_by_keyboard_at_400_percent(open_hall, page, game, typed, called):
    hall = open_hall(game, rules=["draws=table"])
    hall.say("ready")
    visit(page, hall.url, ZOOMED)
    tokens = page.get_by_role("toolbar", name="Tap what you draw").get_by_role("button")
    tokens.first.focus()
    for _ in range(tokens.all_text_contents().index(called[0])):
        page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator(":focus")).to_have_attribute("aria-pressed", "true")
    page.keyboard.press("Tab")
    page.keyboard.type(f"{typed}\n")
    expect(page.locator("#headline")).to_have_text(called[1])
    assert hall.called == called
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert violations(page) == []
