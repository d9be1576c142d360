"""My board, as a player with low vision has it: enlarged, upright and sideways."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.display.games import CHRISTMAS, deck_of
from tests.display.page.screens import (
    SIDEWAYS,
    SMALL_PHONE,
    UPRIGHT,
    ZOOMED,
    assert_seen,
    button,
    call_until_a_win_for,
    choose_view,
    each_size,
    in_chromium,
    in_own_tab,
    places,
    playing,
    smallest_type,
    squares,
    tab_to,
    unreachable_words,
    visit,
    zoomed,
)

ZOOMS = (1, 1.25, 1.5, 2, 3, 4)
ROUNDING = 0.98
"""A zoomed screen is a whole number of pixels wide."""


def assert_playable(page):
    assert unreachable_words(page.locator("#lines li, #boards h2, .board td")) == []
    assert_seen(page.locator("#headline"), button(page, "Bingo"))
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def type_sizes(page):
    parts = (page.locator("td:not(.free) bdi"), page.locator("#headline"), button(page, "Bingo"))
    return [smallest_type(part) for part in parts]


def assert_growing(sizes):
    """Nothing ever shrinks, and the squares end up at least half as large again."""
    for part in zip(*sizes, strict=True):
        assert all(later >= ROUNDING * earlier for earlier, later in pairwise(part)), part
    assert sizes[-1][0] >= 1.5 * sizes[0][0], sizes


@pytest.mark.parametrize(("game", "deck"), [("logo", CHRISTMAS), ("ninety", None)])
def test_enlarging_the_page_enlarges_the_board_and_all_of_it_can_be_reached(
    page, open_hall, game, deck
):
    hall = playing(open_hall(game, "Nana,Sam", deck=deck), 12)
    visit(page, f"{hall.url}#player=Nana")
    # A phone has no scroll bar, and a real zoom would not enlarge one as this one does.
    page.evaluate("document.documentElement.style.scrollbarWidth = 'none'")
    for screen in (UPRIGHT, SIDEWAYS):
        sizes = []
        for zoom in ZOOMS:
            next(each_size(page, zoomed(screen, zoom)))
            assert_playable(page)
            sizes.append([zoom * size for size in type_sizes(page)])
        assert_growing(sizes)


@in_chromium
@in_own_tab
def test_larger_default_text_enlarges_the_board(page, open_hall):
    visit(page, f"{playing(open_hall('logo', 'Nana,Sam'), 12).url}#player=Nana", UPRIGHT)
    devtools, sizes = page.context.new_cdp_session(page), []
    for pixels in (16, 20, 24, 32):
        devtools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
        expect(page.locator("html")).to_have_css("font-size", f"{pixels}px")
        assert_playable(page)
        sizes.append(type_sizes(page))
    assert_growing(sizes)


@in_chromium
@pytest.mark.parametrize(("game", "pixels"), [("logo", 19), ("numbers", 36), ("ninety", 24)])
def test_unenlarged_the_call_the_whole_board_and_bingo_share_one_screen(
    page, open_hall, game, pixels
):
    visit(page, f"{playing(open_hall(game, 'Nana,Sam'), 12).url}#player=Sam")
    expect(page.locator("#boards h2")).to_have_text(
        ["Sam's ticket" if game == "ninety" else "Sam's board"]
    )
    for _ in each_size(page, UPRIGHT, SMALL_PHONE, SIDEWAYS):
        assert_seen(page.locator("#headline"), squares(page), button(page, "Bingo"))
        assert smallest_type(page.locator("td:not(.free) bdi")) >= pixels


@in_chromium
def test_long_and_accented_names_stay_whole_at_400_percent(page, open_hall):
    deck = deck_of(
        f"Crème brûlée à la Marshmallow <b>{name}</b>" for name in "ABCDEFGHIJKLMNOPQRSTUVWXY"
    )
    hall = playing(open_hall("logo", "Zoë,Sam", deck=deck), 12)
    visit(page, f"{hall.url}#player=Zoë", zoomed(UPRIGHT, 4))
    expect(page.locator(".board bdi")).to_have_text(list(hall.game.boards["Zoë"][0].tokens()))
    assert_playable(page)


@in_chromium
def test_where_no_grid_fits_the_nearest_line_comes_first(page, open_hall):
    hall = playing(open_hall("logo", "Nana,Sam"), 12)
    visit(page, f"{hall.url}#player=Nana", zoomed(UPRIGHT, 2))
    needs = [name for name in hall.game.boards["Nana"][0].rows[0] if name not in hall.called]
    nearest = page.locator("#lines li").first
    expect(nearest).to_have_text(f"Top row: needs {', '.join(needs)}")
    assert_seen(nearest)


@in_chromium
def test_a_finished_line_is_shown_wherever_the_page_is_scrolled_to(page, open_hall):
    hall = playing(open_hall("ninety", "Nana,Sam"), 1)
    visit(page, f"{hall.url}#player=Nana", zoomed(UPRIGHT, 2))
    page.get_by_text("Menu", exact=True).scroll_into_view_if_needed()
    expect(page.locator("#finished")).to_be_hidden()
    call_until_a_win_for(hall, "Nana")
    expect(page.locator("#finished")).to_have_text("Line!")
    assert_seen(page.locator("#finished"))
    (row,) = (row for row in hall.game.boards["Nana"][0].rows if hall.called[-1] in row)
    expect(page.locator("td.finished bdi")).to_have_text([number for number in row if number])
    for part in (page.locator("td.finished").first, button(page, "Bingo")):
        expect(part).to_have_css("border-image-source", re.compile("gradient"))


@in_chromium
def test_a_clue_shows_neither_its_square_nor_its_line_until_the_answer_is_told(page, open_hall):
    hall = playing(open_hall("theme", "Nana,Sam", rules=["calls=clue"]), 1, "Nana")
    call_until_a_win_for(hall, "Nana")
    visit(page, f"{hall.url}#player=Nana", UPRIGHT)
    answer = squares(page).filter(has=page.get_by_text(hall.called[-1], exact=True))
    expect(page.locator("#boards .heading p")).to_have_text("1 to go")
    expect(answer).to_have_text(hall.called[-1])
    expect(page.locator("#stage.marked, .finished, #finished:visible")).to_have_count(0)
    assert_seen(page.locator("#headline"))

    hall.say("what's the answer")
    expect(answer).to_contain_class("finished")
    assert_seen(answer, page.locator("#stage.marked #finished"))


def test_a_scrolled_board_stays_where_it_is_through_calls_and_a_rivals_claim(page, open_hall):
    hall = playing(open_hall("logo", "Nana,Sam"), 4, "Nana")
    visit(page, f"{hall.url}#player=Nana", zoomed(UPRIGHT, 2))
    watched = squares(page).nth(17)
    watched.evaluate("(square) => square.scrollIntoView({ block: 'center' })")
    ((_, top, *_),) = places(watched)
    for calls in range(5, 13):
        expect(page.locator("#headline")).to_have_text(hall.call(calls)[-1])
        assert places(watched)[0][1] == pytest.approx(top, abs=2)

    hall.say("bingo, Sam")
    assert_seen(button(page, "Me too"))
    hall.say("never mind")
    expect(page.locator("#question")).to_be_hidden()
    assert places(watched)[0][1] == pytest.approx(top, abs=2)


@in_chromium
@pytest.mark.parametrize("view", ["", "#player=Nana"])
def test_at_400_percent_timed_calls_are_in_view_after_deal_and_ready(page, open_hall, view):
    hall = open_hall("logo", "Nana,Sam", aloud=True)
    visit(page, hall.url + view, ZOOMED)
    for name in ("Deal Nana a board", "Ready"):
        tab_to(page, button(page, name))
        page.keyboard.press("Enter")
        expect(page.locator(".board")).to_be_attached()
    hall.until(lambda: hall.game.in_round)
    for _ in range(3):
        expect(page.locator("#headline")).to_have_text(hall.called[-1])
        assert_seen(page.locator("#headline"), button(page, "Bingo"))
        expect(page.locator("#stage" if view else "#controls")).to_be_focused()
        hall.wait()


@in_chromium
def test_a_ticket_shows_its_columns_and_a_strip_its_tickets_as_the_caller_names_them(
    page, open_hall
):
    hall = open_hall("ninety", "Nana,Sam")
    hall.say("deal Nana a strip", "ready")
    number = next(row[7] for row in hall.game.boards["Nana"][3].rows if row[7])
    assert "fourth ticket" in hall.say(f"where is {number}")
    visit(page, f"{hall.url}#player=Nana", UPRIGHT)
    ticket = page.get_by_role("table", name="Nana's fourth ticket")
    header = ticket.get_by_role("columnheader", name="Column 8")
    square = ticket.locator("td").filter(has_text=number)
    assert unreachable_words(page.locator("#boards h2").or_(header)) == []
    assert places(header)[0][0] == places(square)[0][0]

    next(each_size(page, zoomed(UPRIGHT, 2)))
    assert "col 8" in square.evaluate("(square) => getComputedStyle(square, '::before').content")


@in_chromium
def test_every_square_to_pick_can_be_reached_when_enlarged(page, open_hall):
    hall = open_hall("logo", "Nana,Sam", deck=CHRISTMAS)
    hall.call(9)
    hall.say("bingo, Nana, top row")
    visit(page, f"{hall.url}#player=Nana")
    expect(page.locator("#choices button")).to_have_count(25)
    for _ in each_size(page, *(zoomed(s, zoom) for s in (UPRIGHT, SIDEWAYS) for zoom in (2, 4))):
        assert unreachable_words(page.locator("#prompt, #question button")) == []
        assert_seen(page.locator("#headline"), button(page, "Bingo"))


@in_chromium
def test_pausing_is_shown_by_the_call_and_leaves_carry_on_in_view(page, open_hall):
    visit(page, f"{playing(open_hall('logo', 'Nana,Sam'), 9).url}#player=Nana", ZOOMED)
    tab_to(page, button(page, "Pause"))
    page.keyboard.press("Enter")
    expect(page.locator("#reply")).not_to_be_empty()
    expect(button(page, "Carry on")).to_be_focused()
    assert_seen(page.locator("#status, #headline"), button(page, "Carry on"))


@in_chromium
def test_it_has_the_scores_and_remembers_whose_it_is_after_a_visit_to_the_table(page, open_hall):
    hall = playing(open_hall("logo", "Nana,Sam"), 9, "Nana")
    hall.say("bingo, Sam, top row", hall.called[-5:])
    visit(page, f"{hall.url}#player=Nana", zoomed(UPRIGHT, 2))
    choose_view(page, "Table")
    expect(page.get_by_role("link", name="Table")).to_be_focused()
    choose_view(page, "My board")
    expect(page.locator("#boards h2")).to_have_text("Nana's board")
    expect(page.locator("#scores td")).to_have_text(["100", "0"])
    assert unreachable_words(page.locator("#scores tr")) == []

    choose_view(page, "Not Nana?")
    expect(page.locator("#whose")).to_be_focused()
