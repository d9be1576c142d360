"""A press does what was meant, once. Real browsers, the real server and the real conversation."""

import pytest
from playwright.sync_api import expect

from tests.display.games import CHRISTMAS
from tests.display.page.screens import (
    PHONE,
    TELEVISION,
    answers,
    assert_seen,
    button,
    choose_setting,
    in_own_tab,
    places,
    sizes,
    visit,
)
from voicecaller.dialogue.answers import Tokens
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.parts import Mention

PICKED = "#choices [aria-pressed=true]"


@pytest.fixture
def hall(open_hall):
    hall = open_hall("logo", "green,yellow,red,Nana", deck=CHRISTMAS)
    hall.call(9)
    return hall


def pick(page, *names):
    for name in names:
        page.locator("#choices").get_by_role("button", name=name, exact=True).click()


def stop_the_clock(page):
    """From now on, only the test makes time pass in the page."""
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)


@in_own_tab
def test_holding_enter_on_next_draws_once(page, hall):
    stop_the_clock(page)
    visit(page, hall.url)
    button(page, "Next").focus()
    for _ in range(10):
        page.keyboard.down("Enter")
        expect(page.locator("#progress")).not_to_contain_text("Call 9 ")
        page.clock.run_for(500)
    hall.heard_from(page)
    assert len(hall.called) == 10


@pytest.mark.parametrize("name", ["Next", "Repeat"])
@in_own_tab
def test_presses_70_ms_apart_count_once_by_any_means_and_a_later_one_counts(page, hall, name):
    stop_the_clock(page)
    visit(page, hall.url)
    before, control = len(hall.heard_from(page)), button(page, name)
    for press in (control.click, control.click, lambda: page.keyboard.press(name[0])):
        press()
        assert hall.heard_from(page)[before:] == [name.lower()]
        page.clock.run_for(70)
    page.clock.run_for(1000)
    control.click()
    assert hall.heard_from(page)[before:] == [name.lower()] * 2


@in_own_tab
def test_a_second_tap_does_not_answer_the_question_that_the_first_brought_up(page, hall):
    hall.say("bingo")
    stop_the_clock(page)
    visit(page, hall.url, PHONE)
    page.clock.run_for(1000)
    button(page, "Green").click()
    expect(page.locator("#prompt")).to_contain_text("Which line")
    x, y, *_ = places(button(page, "Top row"))[0]
    page.clock.run_for(70)
    page.mouse.click(x + 20, y + 20)
    assert hall.heard_from(page)[-1] == "green"
    page.clock.run_for(1000)
    page.mouse.click(x + 20, y + 20)
    assert hall.heard_from(page)[-1] == "top row"


def test_keys_press_the_controls_but_not_while_typing_or_once_switched_off(page, hall):
    visit(page, hall.url)
    before = len(hall.heard_from(page))
    page.keyboard.type("N")
    expect(page.locator("#progress")).to_contain_text("Call 10 ")  # Or Undo would come too late.
    page.keyboard.type("rhup")
    page.keyboard.press("Alt+b")
    page.get_by_label("Type to the caller").press_sequentially("Fab")
    page.keyboard.press("Enter")
    choose_setting(page, "Off")
    page.keyboard.press("b")
    assert hall.heard_from(page)[before:] == ["next", "repeat", "help", "undo", "pause", "Fab"]


def test_a_square_is_sent_as_its_token_and_never_as_words_to_be_parsed(page, hall):
    hall.say("bingo, green, top row")
    visit(page, hall.url)
    pick(page, "Snow", "Ball", "Zebra", "Zebra", "Cancel")
    button(page, "Send 3 picked").click()
    expect(page.locator("#prompt")).to_have_text("I have Snow, Ball, Cancel. Two more?")


def test_picks_outlast_a_pause_a_me_too_and_a_reload_and_stay_with_their_claim(page, hall):
    hall.say("bingo, green, four corners")
    visit(page, hall.url)
    pick(page, "Holly", "Ivy")
    button(page, "Pause").click()
    expect(page.locator("#status")).to_have_text("Paused")
    hall.say("carry on")
    expect(page.locator(PICKED)).to_have_text(["Holly", "Ivy"])
    page.reload()
    expect(page.locator(PICKED)).to_have_text(["Holly", "Ivy"])

    button(page, "Me too").click()
    expect(answers(page)).to_have_text(["Yellow", "Red", "Nana", "Cancel"])
    button(page, "Red").click()
    expect(answers(page)).to_have_text(["Green", "Red", "Don't know"])
    hall.say("red", "top row")
    expect(page.locator("#prompt")).to_have_text("Pick your squares, red")
    expect(page.locator(PICKED)).to_have_count(0)
    hall.say("never mind")
    expect(page.locator(PICKED)).to_have_text(["Holly", "Ivy"])


@in_own_tab
def test_picks_are_not_in_the_next_players_claim_after_going_back(page, hall):
    hall.say("bingo, green, four corners")
    visit(page, hall.url)
    pick(page, "Holly")
    page.goto(f"{hall.url}icon.svg")
    hall.say("never mind", "bingo, red, four corners")
    page.evaluate("history.back()")
    expect(page.locator("#prompt")).to_have_text("Pick your squares, red")
    expect(page.locator(PICKED)).to_have_count(0)


def test_a_board_is_dictated_by_buttons_and_not_dropped_without_asking(page, open_hall):
    hall = open_hall(deck=CHRISTMAS)
    visit(page, hall.url)
    button(page, "Dictate a board").click()
    button(page, "Red").click()
    rows = [CHRISTMAS.names[at : at + 5] for at in range(0, 25, 5)]
    for row in rows[:4]:
        hall.until(lambda: hall.waiting == "readback")
        hall.mean(Intent.of(Tokens(tokens=tuple(map(Mention, row)))))
    expect(page.locator("#prompt")).to_have_text("Row five?")
    pick(page, *rows[4])
    button(page, "Send 5 picked").click()
    expect(page.locator("#prompt")).to_have_text("Is that right?")
    assert hall.waiting == "confirm"

    button(page, "Cancel").click()
    expect(answers(page)).to_have_text(["Yes", "No"])
    button(page, "No").click()
    expect(page.locator("#prompt")).to_have_text("Is that right?")
    button(page, "Yes").click()
    expect(page.locator(".board bdi")).to_have_text(list(CHRISTMAS.names))


@sizes(television=TELEVISION, phone=PHONE)
def test_no_button_moves_as_boards_are_dealt_or_squares_picked(page, open_hall, screen):
    hall = open_hall("numbers", "Ann,Bob,Cy,Flo")
    visit(page, hall.url, screen)
    buttons, controls = page.locator("#dock button"), page.locator("#controls button")
    before, controls_before = places(buttons), places(controls)
    for dealt, player in enumerate(["Ann", "Flo"], start=1):
        button(page, f"Deal {player} a board").click()
        expect(page.locator(".board")).to_have_count(dealt)
        expect(page.locator("#captions")).to_contain_text(f"{player} has a board")
        assert places(buttons) == before

    hall.call(9)
    hall.say("bingo, Bob")
    expect(button(page, "12")).to_be_enabled()  # Playwright scrolls if it has to wait for that.
    before = places(buttons)
    pick(page, "1", "12")
    assert_seen(button(page, "Send 2 picked"))
    assert places(buttons) == before
    assert places(controls) == controls_before


def test_a_game_is_set_up_with_names_and_colours_then_restarted_and_ended(page, open_hall):
    hall = open_hall(None, None)
    visit(page, hall.url, PHONE)
    button(page, "Let's play bingo").click()
    page.get_by_label("Purple", exact=True).uncheck()
    page.get_by_label("Name for green").fill("Mary Ann")
    page.get_by_label("Red", exact=True).check()
    button(page, "Start the game").click()
    button(page, "Ready").click()
    hall.until(lambda: hall.all("call"))
    assert hall.game.colours == {"Mary Ann": "green", "red": "red"}

    button(page, "Restart the game").click()
    button(page, "Yes").click()
    expect(page.locator("#headline")).to_have_text("Round 1")
    button(page, "End the game").click()
    button(page, "Yes").click()
    expect(button(page, "Let's play bingo")).to_be_visible()


def test_a_printed_card_is_claimed_by_its_number(page, hall):
    hall.say("bingo, green")
    visit(page, hall.url)
    page.get_by_label("Or card number").fill("7")
    button(page, "Check card").click()
    expect(page.locator("#prompt")).to_contain_text("Card 7: does it start")
