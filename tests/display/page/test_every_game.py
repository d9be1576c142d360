"""Each kind of game, chosen and won by the page's buttons. The test only asks for the calls."""

from playwright.sync_api import expect

from tests.display.page.screens import (
    PHONE,
    assert_seen,
    button,
    call_until_a_win_for,
    in_chromium,
    violations,
    visit,
)

pytestmark = in_chromium


def press(page, *names):
    for name in names:
        button(page, name).first.click()


def set_up(page, hall, game):
    visit(page, hall.url)
    press(page, "Let's play bingo")
    page.get_by_label(game).check()
    expect(page.get_by_label("Names", exact=True)).to_be_visible()


def choose(page, choices):
    if page.locator("#set-up details:not([open])").is_visible():
        page.get_by_text("More options").click()
    for label, choice in choices.items():
        page.get_by_role("combobox", name=label, exact=True).select_option(choice)


def ready(page, hall):
    press(page, "Ready")
    hall.until(lambda: hall.game.in_round)


def assert_verdict(page, words):
    expect(page.locator("#verdicts")).to_contain_text(words)
    assert_seen(page.locator("#verdicts"))


def test_ninety_ball_through_its_three_prizes_on_a_held_ticket_and_by_picking(page, open_hall):
    hall = open_hall(None, None)
    set_up(page, hall, "90-ball bingo")
    page.get_by_label("Or how many").fill("2")
    press(page, "Start the game", "Deal Player 1 a ticket")
    ready(page, hall)
    hall.call(90)
    press(page, "Bingo", "Player 2", "1", "12", "23", "34", "45", "Send 5 picked", "No")
    assert_verdict(page, "Player 2 wins 1 point")
    assert violations(page) == []
    for prize, points in (("Two lines", 2), ("Full house", 3)):
        expect(page.locator("#wins .prize").first).to_have_text(prize)
        press(page, "Bingo", "Player 1", "No")
        assert_verdict(page, f"Player 1 wins {points} points for the {prize.lower()}")
        expect(page.locator(".board .winning")).to_have_count(5 * points)
    expect(page.locator("#headline")).to_have_text("Hand 1 is over")


def test_two_patterns_in_turn(page, open_hall):
    hall = open_hall("numbers", "Ann")
    visit(page, hall.url)
    press(page, "Change the prizes", "Choose the prizes")
    choose(page, {"First prize": "Four corners", "Prize 2": "Letter X"})
    press(page, "Choose the prizes", "Deal Ann a board")
    ready(page, hall)
    for title, squares in (("four corners", 4), ("letter X", 9)):
        expect(page.locator("#wins li:not(.later) .filled")).to_have_count(squares)
        call_until_a_win_for(hall, "Ann")
        expect(page.locator("#headline")).to_have_text(hall.called[-1])
        button(page, "Bingo").click(delay=500)  # Too slow for the second to be a tremor.
        assert_verdict(page, f"for the {title}")


def test_a_quiz_on_a_small_board_with_the_host_as_judge(page, open_hall):
    hall = open_hall(None, None)
    set_up(page, hall, "Theme bingo")
    page.get_by_label("Or how many").fill("3")
    choose(page, {"What is called": "Clues", "Who checks claims": "The host"})
    choose(page, {"Deck": "times tables", "Size": "3 by 3, free centre"})
    press(page, "Start the game", "Deal Player 3 a board")
    expect(page.locator(".board td")).to_have_count(9)
    assert violations(page) == []
    ready(page, hall)
    token = hall.game.deck.token(hall.call(6)[-1])
    expect(page.locator("#headline")).to_have_text(token.tagline)
    press(page, "Answer")
    expect(page.locator("#headline")).to_have_text(token.name)

    press(page, "Bingo", "Player 2")
    expect(page.locator("#prompt")).to_contain_text("Is it a win?")
    expect(page.locator("#called li")).to_have_count(6)
    press(page, "Yes")
    expect(page.locator("#prompt")).to_have_text("Anyone else?")
    press(page, "No")
    assert_verdict(page, "Player 2 wins 1 point")


def test_just_calling(page, open_hall):
    hall = open_hall(None, None)
    set_up(page, hall, "Number bingo")
    press(page, "Just call")
    ready(page, hall)
    press(page, "Next", "Bingo")
    expect(page.locator("#status")).to_have_text("Paused")
    expect(page.locator("#scores-panel")).to_be_hidden()
    expect(page.locator("#called .marked")).to_have_count(2)
    press(page, "New game")
    expect(page.locator("#called .marked")).to_have_count(0)


def test_one_player_on_a_phone_is_beaten_by_an_opponent(page, open_hall):
    hall = open_hall(None, None)
    page.set_viewport_size(PHONE)
    visit(page, hall.url)
    hall.say("let's play theme bingo")
    press(page, "I'm on my own")
    page.get_by_role("textbox", name="Your name").fill("Ann")
    press(page, "That's me")
    ready(page, hall)
    expect(page.locator(".board")).to_have_count(len(hall.game.boards))
    while hall.waiting == "play":
        hall.say("next")
    press(page, "No")
    assert_verdict(page, f"{hall.until(lambda: hall.verdicts)[0][0]} wins 1 point")
    assert hall.verdicts[0][0] in hall.game.opponents
