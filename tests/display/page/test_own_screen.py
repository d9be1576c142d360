"""A player's own screen acts for that player alone, and never loses their claim in silence."""

from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.display.page.screens import (
    UPRIGHT,
    answers,
    assert_seen,
    button,
    in_chromium,
    playing,
    tab_to,
    visit,
    zoomed,
)

pytestmark = in_chromium
ENLARGED = zoomed(UPRIGHT, 2)


def link(page, name):
    return page.get_by_role("link", name=name, exact=True)


def test_the_focus_follows_whose_screen_is_this_and_its_answer(page, open_hall):
    visit(page, playing(open_hall("logo", "Nana,Sam"), 3).url, ENLARGED)
    link(page, "My board").press("Enter")
    expect(page.get_by_role("group", name="Whose screen is this?")).to_be_focused()
    assert_seen(page.locator("#whose"))
    tab_to(page, link(page, "Sam"))
    page.keyboard.press("Enter")
    expect(page.locator("#stage")).to_be_focused()
    assert_seen(page.locator("#headline"), page.locator("#lines li").first)
    page.keyboard.press("Tab")
    expect(button(page, "Bingo")).to_be_focused()


@pytest.mark.parametrize("claim", ["line", "full house"])
def test_a_rivals_phone_cannot_answer_the_question_that_puts_a_claimant_out(page, open_hall, claim):
    hall = open_hall("logo", "Nana,Sam")
    hall.call(36)
    visit(page, f"{hall.url}#player=Sam", ENLARGED)
    button(page, "Bingo").focus()
    if claim == "line":
        hall.say("bingo, Nana, top row", [*hall.called[-4:], hall.game.box[0]])
    else:
        hall.say("full house, Nana")
    expect(page.locator("#prompt")).to_contain_text(hall.asked_about[0])
    expect(page.locator("#question button")).to_have_count(0)
    assert_seen(page.locator("#headline"), button(page, "Bingo"))
    expect(button(page, "Bingo")).to_be_focused()

    visit(page, f"{hall.url}#player=Nana")
    expect(answers(page)).to_have_text(["Yes", "No", "Cancel"])


@pytest.mark.parametrize(("players", "view"), [("Nana,Sam", "#player=Nana"), ("Nana", "#player")])
def test_a_departed_players_phone_claims_for_nobody(page, open_hall, players, view):
    hall = playing(open_hall("ninety", players), 40)
    visit(page, hall.url + view, ENLARGED)
    button(page, "Bingo").focus()
    hall.say(*["Sam is joining"] * (players == "Nana"), "Nana is leaving")
    expect(page.locator("#whose")).to_be_focused()
    expect(page.locator("#players a")).to_have_text(["Sam"])
    assert_seen(page.locator("#whose"))
    expect(button(page, "Bingo")).to_be_hidden()
    page.keyboard.press("b")
    assert hall.heard_from(page)[-1] == "Nana is leaving"


def test_between_rounds_it_offers_only_the_players_own_board(page, open_hall):
    hall = open_hall("logo", "Nana,Sam")
    visit(page, f"{hall.url}#player=Nana", ENLARGED)
    expect(answers(page)).to_have_text(["Deal Nana a board", "Ready", "Dictate a board"])
    page.keyboard.press("u")
    assert hall.heard_from(page) == []


def test_a_claim_lost_in_a_restart_is_told_until_it_is_made_again(page, open_hall):
    first = open_hall("logo", "Nana,Sam")
    first.call(9)
    visit(page, f"{first.url}#player=Nana", ENLARGED)
    button(page, "Bingo").click()
    expect(page.locator("#prompt")).to_contain_text("Which line")
    first.close()

    second = open_hall(None, None, unfinished=first.game, port=urlsplit(first.url).port)
    lost = page.locator("#lost")
    expect(lost).to_have_text("The caller restarted, and your claim was lost. Press Bingo again.")
    expect(page.locator("#announcements")).to_contain_text("your claim was lost")
    expect(page.locator("#announcements")).to_contain_text("Pick up")
    second.say("yes")
    expect(page.locator("#headline")).to_have_text(first.called[-1])
    assert_seen(lost)
    button(page, "Bingo").click(delay=500)  # Too slow for the second to be a tremor.
    expect(page.locator("#prompt")).to_contain_text("Which line")
    expect(lost).to_be_hidden()


def test_a_bingo_pressed_with_no_connection_is_told(page, open_hall):
    hall = playing(open_hall("logo", "Nana,Sam"), 9)
    visit(page, f"{hall.url}#player=Nana", UPRIGHT)
    hall.close()
    expect(page.get_by_role("alert")).to_contain_text("Not connected")
    button(page, "Bingo").click()
    expect(page.locator("#lost")).to_contain_text("did not reach the caller")
    assert_seen(page.locator("#lost"))
