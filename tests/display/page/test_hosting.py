"""The set-up screen, the host's changes and the players' link, in a browser."""

import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.display.page.screens import (
    LAPTOP,
    PHONE,
    SMALL_TELEVISION,
    ZOOMED,
    answers,
    assert_seen,
    button,
    choose_view,
    in_chromium,
    playing,
    smallest_type,
    violations,
    visit,
)
from tests.display.page.test_club import open_record
from tests.support.records import evening, keep
from voicecaller import paths


def scanned(page):
    found = zxingcpp.read_barcode(Image.open(io.BytesIO(page.screenshot())))
    return found and found.text


def test_names_outlast_enter_and_other_presses_and_the_screen_reflows(page, open_hall):
    hall = open_hall(None, None)
    visit(page, hall.url, PHONE)
    button(page, "Let's play bingo").click()
    page.get_by_label("Name for purple").click()
    for name in ("Mrs Green", "Tom & Ann", "So"):
        page.keyboard.type(name)
        page.keyboard.press("Enter")
    expect(page.get_by_label("Name for red")).to_be_focused()
    assert violations(page) == []

    button(page, "Close").click()
    button(page, "Help").click()
    hall.until(lambda: hall.all("heard"))
    button(page, "Let's play bingo").click()
    page.set_viewport_size(ZOOMED)
    assert page.locator("#set-up").evaluate("(sheet) => sheet.scrollWidth <= sheet.clientWidth")
    button(page, "Start the game").click()
    colours = {"Mrs Green": "purple", "Tom & Ann": "green", "So": "yellow"}
    assert hall.until(lambda: hall.game).colours == colours
    expect(page.locator("#question")).to_be_focused()


@in_chromium
def test_names_that_are_typed_outlast_a_no_to_the_new_game_and_a_change_of_period(page, open_hall):
    keep(paths.home(), ("2026-11-24", evening("Ann", "Bob")), (None, evening("Ann", "Bob")))
    hall = open_hall("ninety", "Nana,Sam")
    hall.call(3)
    visit(page, hall.url, LAPTOP)
    names = page.get_by_label("Names", exact=True)
    button(page, "Another game").click()
    names.fill("Ann\nBob")
    button(page, "Start the game").click()
    button(page, "No").click()

    button(page, "Another game").click()
    expect(names).to_have_value("Ann\nBob")
    button(page, "Start the game").click(delay=500)  # Too slow for the second to be a tremor.
    button(page, "Yes").click()
    hall.until(lambda: hall.game.players == ("Ann", "Bob"))
    hall.say("Pearl joins")
    button(page, "Change the set-up").click()
    expect(names).to_have_value("Ann\nBob\nPearl")

    page.keyboard.press("Escape")
    record = open_record(page)
    record.get_by_label("Group").select_option("Tuesday club")
    record.get_by_text("This group's players").click()
    record.get_by_label("One player on each line").fill("Kit")
    record.get_by_label("Period").select_option("November 2026")
    expect(record.get_by_text("1 game.", exact=True)).to_be_visible()
    expect(record.get_by_label("One player on each line")).to_have_value("Kit")


@in_chromium
def test_a_win_is_put_right_from_its_banner_and_a_player_added_from_the_scores(page, open_hall):
    hall = open_hall("logo", "Nana,Sam")
    hall.say("bingo, Nana, top row", hall.call(20)[-5:])
    visit(page, hall.url, LAPTOP)
    button(page, "Put it right").click()
    assert violations(page) == []
    button(page, "Move a win").click()
    page.get_by_label("To", exact=True).select_option("Sam")
    button(page, "Move a win").click()
    button(page, "Yes").click()
    expect(page.locator("#verdicts")).to_contain_text("Sam wins 100 points")

    button(page.locator("#scores-panel"), "Players").click()
    button(page, "Add a player").click()
    page.keyboard.type("sam\n")
    expect(page.locator("#form").get_by_role("alert")).to_contain_text("already one “Sam”")
    page.keyboard.type(" B")
    button(page, "Add a player").click(delay=500)  # Too slow for the second to be a tremor.
    expect(page.locator("#scores bdi")).to_have_text(["Sam", "Nana", "sam B"])
    expect(button(page, "Players")).to_be_focused()


@in_chromium
def test_all_ninety_numbers_and_the_callers_reply_are_in_view_while_picking(page, open_hall):
    hall = open_hall("ninety", "Ann,Bob")
    hall.call(40)
    hall.say("bingo, Ann")
    visit(page, hall.url, LAPTOP)
    expect(page.locator("#choices button")).to_have_count(90)
    assert_seen(page.locator("#choices button"), page.locator("#headline"))
    assert smallest_type(page.locator("#headline")) > smallest_type(page.locator("#note"))
    button(page, "What wins?").click()
    expect(page.locator("#reply")).to_contain_text("all five numbers across a row")
    assert_seen(page.locator("#reply"))
    page.get_by_label("Or ticket number").fill("0")
    button(page, "Check ticket").click()
    expect(page.locator(".refusal")).to_contain_text("whole number from 1")
    assert_seen(page.locator(".refusal"))


@in_chromium
def test_the_table_and_the_television_show_the_players_code(page, open_hall):
    hall = playing(open_hall("logo", "Nana,Sam"), 3, dealt="Nana")
    visit(page, hall.url, SMALL_TELEVISION)
    page.locator("#joining").scroll_into_view_if_needed()
    assert scanned(page) == hall.players_url
    choose_view(page, "Television")
    expect(page.locator("#code")).to_be_visible()
    assert scanned(page) == hall.players_url


def test_a_player_takes_a_free_seat_and_wins_from_it_until_the_host_frees_it(
    page, own_tab, open_hall
):
    hall = open_hall("ninety", "Nana,Sam")
    visit(own_tab, f"{hall.players_url}#player=Nana")
    page.set_viewport_size(PHONE)
    page.goto(hall.players_url)
    expect(page.locator("#players li")).to_have_text(["Nana (taken)", "Sam"])
    assert violations(page) == []
    page.get_by_role("link", name="Sam").click()
    expect(page.locator("#whose")).to_be_hidden()
    expect(answers(page)).to_have_count(0)
    hall.say("deal Sam a ticket")
    hall.call(90)
    page.reload()
    expect(page.locator("#controls button")).to_have_count(1)
    button(page, "Bingo").click()
    expect(page.locator("#prompt")).to_have_text("Anyone else?")
    expect(answers(own_tab)).to_have_text(["Nana"])

    visit(own_tab, hall.url)
    button(own_tab, "No").click()
    expect(page.locator("#verdicts")).to_contain_text("Sam wins 1 point")
    own_tab.get_by_text("Seats taken: 1").click()
    button(own_tab, "Free Sam's seat").click()
    expect(page.locator("#players li")).to_have_text(["Nana", "Sam"])
    expect(page.locator("#whose")).to_be_visible()
