"""What a person would see: what is in the viewport, whole and with nothing over it."""

from playwright.sync_api import expect

from tests.display.games import CHRISTMAS, deck_of
from tests.display.page.screens import (
    LAPTOP,
    PHONE,
    SHORT_WINDOW,
    SIDEWAYS_PHONE,
    SMALL_PHONE,
    SMALL_TELEVISION,
    TABLET,
    TELEVISION,
    ZOOMED,
    assert_seen,
    assert_soon,
    button,
    call_until_a_win_for,
    choose_setting,
    choose_view,
    each_size,
    in_own_tab,
    places,
    playing,
    scrollers,
    sizes,
    smallest_type,
    squares,
    tab_to,
    unseen_words,
    visit,
)

_COVERED = """() => [...document.querySelectorAll("#title, #views a, #prompt, #play button, #line")]
  .filter((part) => part.checkVisibility()).filter((part) => {
    part.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = part.getBoundingClientRect();
    const isOnTop = (down) => part.contains(document.elementFromPoint(x + width / 2, y + down));
    return !(isOnTop(3) && isOnTop(height - 3));
  }).map((part) => part.textContent)"""
_INK_TO_THE_BORDER = """(headline) => {
  const pen = document.createElement("canvas").getContext("2d");
  const { fontSize, fontFamily, letterSpacing } = getComputedStyle(headline);
  Object.assign(pen, { font: `700 ${fontSize} ${fontFamily}`, letterSpacing });
  const word = new Range();
  word.selectNodeContents(headline);
  const inkEnds = word.getBoundingClientRect().left + pen.measureText(word).actualBoundingBoxRight;
  const stage = headline.closest("#stage");
  return stage.getBoundingClientRect().right - stage.clientLeft - inkEnds;
}"""


def hint(page):
    return page.locator("#question").evaluate("(part) => getComputedStyle(part, '::after').content")


def test_the_eye_notices_words_that_are_off_the_screen_covered_or_broken(page):
    page.goto("about:blank")
    page.set_content("""<p>Plain</p><p style="width: 1em; overflow-wrap: anywhere">Broken</p>
      <p style="position: fixed; top: 500px">Covered</p><p style="margin-top: 2000px">Below</p>
      <div style="position: fixed; inset: 480px 0 0"></div>""")
    assert unseen_words(page.locator("p")) == ["Broken", "Covered", "Below"]


def test_at_400_percent_the_keyboard_makes_a_claim_with_focus_and_question_in_sight(
    page, open_hall
):
    hall = open_hall()
    corners = hall.call(9)[-4:]
    visit(page, hall.url, ZOOMED)
    prompt = page.locator("#prompt")
    steps = {"Bingo": "Who called?", "Green": "Which line", "Four corners": "Pick your squares"}
    for name, question in steps.items():
        tab_to(page, button(page, name))
        page.keyboard.press("Enter")
        expect(prompt).to_contain_text(question)
        expect(page.locator("#question")).to_be_focused()
        assert_seen(prompt)
    for token in corners:
        button(page, token).press("Enter")
    button(page, "Send 4 picked").press("Enter")
    expect(page.locator("#verdicts")).to_be_focused()
    assert_seen(page.locator("#verdicts"))


def test_at_400_percent_the_call_and_the_next_button_share_the_screen(page, open_hall):
    hall = open_hall()
    hall.call(3)
    visit(page, hall.url, ZOOMED)
    page.locator("#stage").evaluate("(stage) => stage.scrollIntoView()")
    assert_seen(page.locator("#headline"), button(page, "Next"), button(page, "Bingo"))


def test_focus_outlasts_a_rebuilding_of_the_buttons_and_never_lands_on_an_answer(page, open_hall):
    hall = open_hall(None, None)
    visit(page, hall.url)
    button(page, "Help").focus()
    hall.say("let's play logo bingo", "green and red")
    expect(button(page, "Full house")).to_be_visible()
    expect(button(page, "Help")).to_be_focused()

    button(page, "Deal green a board").press("Enter")
    expect(page.locator(".board")).to_be_visible()
    expect(button(page, "Deal green a board")).to_be_focused()
    hall.call(1)
    expect(page.locator("#controls")).to_be_focused()

    button(page, "Pause").press("Enter")
    expect(button(page, "Carry on")).to_be_focused()


@sizes(phone=PHONE, sideways=SIDEWAYS_PHONE)
@in_own_tab
def test_on_a_phone_scrolled_to_the_board_the_reply_to_bingo_is_seen(page, open_hall, screen):
    hall = playing(open_hall(), 1)
    page.clock.install()
    visit(page, hall.url, screen)
    squares(page).last.scroll_into_view_if_needed()
    page.keyboard.press("b")
    expect(page.locator("#reply")).to_contain_text("Not yet")
    assert_seen(page.locator("#reply"))

    expect(page.locator("#headline")).to_have_text(hall.call(9)[-1])
    page.clock.fast_forward(1000)
    squares(page).last.scroll_into_view_if_needed()
    page.keyboard.press("b")
    expect(page.locator("#prompt")).to_have_text("Who called?")
    assert_seen(page.locator("#question"))


def test_no_question_or_button_is_covered_in_a_window_of_any_usual_size(page, open_hall):
    hall = open_hall("logo", "Nana,Auntie Bev,Priya,red", deck=CHRISTMAS)
    visit(page, hall.url)

    def assert_uncovered(prompt):
        expect(page.locator("#prompt")).to_contain_text(prompt)
        for screen in each_size(page, TELEVISION, LAPTOP, SHORT_WINDOW, SMALL_PHONE):
            assert page.evaluate(_COVERED) == [], screen
            if screen in (TELEVISION, LAPTOP):
                assert hint(page) == "none", screen

    hall.say("dictate a board")
    assert_uncovered("Whose board?")
    hall.say("never mind")
    hall.call(9)
    hall.say("bingo, Nana")
    assert_uncovered("Which line")
    hall.say("second row", "help")
    assert_uncovered("Pick your squares")
    hall.say(hall.called[-5:], "end the game")
    expect(page.locator("#verdicts")).to_be_visible()
    assert_uncovered("?")


def test_a_letter_that_leans_out_of_its_word_stays_on_the_stage(page, open_hall):
    hall = open_hall(deck=deck_of(f"{letter}olf" for letter in "abcdefghijklmnopqrstuvwxy"))
    hall.call(1)
    visit(page, hall.url)
    for _ in each_size(page, LAPTOP):
        assert page.locator("#headline").evaluate(_INK_TO_THE_BORDER) > 0


def test_a_board_of_long_words_shows_25_whole_names(page, open_hall):
    visit(page, playing(open_hall(deck=CHRISTMAS), 12, "green").url)
    expect(squares(page)).to_have_count(25)
    for screen in each_size(page, TELEVISION, TABLET, PHONE):
        if screen is PHONE:
            page.locator("#boards").evaluate("(boards) => boards.scrollIntoView()")
        assert_seen(squares(page))
        assert smallest_type(page.locator(".board bdi")) >= 16


def test_the_link_opens_the_tables_view_whatever_was_chosen_before(page, open_hall):
    hall = open_hall()
    visit(page, hall.url, PHONE)
    choose_view(page, "Television")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-view", "television")
    choose_view(page, "Table")
    expect(page.locator("main :focus")).to_have_count(0)
    choose_view(page, "Television")
    visit(page, hall.url)
    assert_seen(*(button(page, name) for name in ("Next", "Bingo", "Ready")))


def test_a_television_fits_the_call_the_prizes_four_boards_and_paused(page, open_hall):
    hall = playing(open_hall("logo", "Nana,Auntie Bev,Priya,red"), 20)
    hall.say("pause")
    visit(page, hall.url)
    choose_view(page, "Television")
    choose_setting(page, "Dark")
    expect(page.locator("#status")).to_have_text("Paused")
    expect(squares(page)).to_have_count(100)
    parts = "#title, #headline, #status, #wins, #scores, #boards h2"
    for screen in each_size(page, TELEVISION, SMALL_TELEVISION):
        assert_seen(page.locator(parts), squares(page))
        assert scrollers(page) == []
        assert smallest_type(page.locator(".board bdi")) >= screen["width"] / 100


def test_a_television_shows_every_call_and_the_leaders_of_a_hundred(page, open_hall):
    hall = open_hall("numbers", ",".join(f"Player {n}" for n in range(1, 101)))
    hall.call(30)
    visit(page, f"{hall.url}#television")
    assert_seen(page.locator("#called"), page.locator("#scores tr").first)
    assert scrollers(page) == []


@sizes(television=TELEVISION, phone=PHONE)
def test_every_call_fills_its_space_and_the_buttons_stay_put(page, open_hall, screen):
    hall = open_hall()
    visit(page, hall.url, screen)
    seen = []
    for calls in range(1, 40, 6):
        expect(page.locator("#headline")).to_have_text(hall.call(calls)[-1])
        assert_soon(
            lambda: page.evaluate("""() => {
              const range = document.createRange();
              range.selectNode(document.getElementById("headline").firstChild);
              const [text, frame] = [range, document.getElementById("frame")]
                .map((part) => part.getBoundingClientRect());
              const share = Math.max(text.width / frame.width, text.height / frame.height);
              return 0.9 < share && share < 1.06;
            }""")
        )
        seen.append(places(page.locator("#controls button")))
    assert all(later == seen[0] for later in seen)


def test_a_verdict_and_the_marks_stay_until_play_goes_on(page, open_hall):
    hall = playing(open_hall(), 9, "red")
    hall.say("bingo, green, second column", hall.called[-5:])
    hall.say("scores", "help", "what wins", "pause", "carry on")
    visit(page, hall.url)
    verdicts, marked = page.locator("#verdicts"), page.locator(".board .marked")
    expect(verdicts).to_contain_text("Green wins 100 points for the second column")
    assert_seen(verdicts)
    hall.say("next")
    expect(verdicts).to_be_hidden()

    hall.win_full_house("red")
    expect(verdicts).to_contain_text("Red wins 120 points for the full house")
    expect(marked).to_have_count(25)
    hall.say("ready")
    expect(verdicts).to_be_hidden()
    assert marked.count() <= 1


def test_names_are_as_written_in_a_dictionarys_order_and_kept_apart(page, open_hall):
    hall = open_hall("logo", "iPhone Sam,red", deck=CHRISTMAS)
    hall.call(25)
    hall.say("bingo, red, top row")
    visit(page, hall.url)
    for names in (page.locator("#called li"), page.locator("#choices button")):
        expect(names).to_contain_text(["Christmas pudding", "Éclair", "Elf", "iPhone", "Zebra"])
        borders = names.evaluate_all("(all) => all.map((n) => getComputedStyle(n).borderTopWidth)")
        assert "0px" not in borders
    expect(page.locator("#scores bdi").first).to_have_text("iPhone Sam")


def test_the_longest_names_wrap_at_400_percent(page, open_hall):
    deck = deck_of("W" * 198 + letter for letter in "ABCDEFGHIJKLMNOPQRSTUVXYZ")
    hall = playing(open_hall("logo", f"{'M' * 40},red", deck=deck), 6, "red")
    hall.say(f"bingo, {'M' * 40}, top row")
    visit(page, hall.url, ZOOMED)
    expect(page.locator("#choices button")).to_have_count(25)
    spills = """() => [...document.querySelectorAll("html, #stage, #panels, td, button")]
      .filter((part) => part.scrollWidth > part.clientWidth + 1).map((part) => part.outerHTML)"""
    assert page.evaluate(spills) == []


def test_a_television_fits_a_pattern_and_four_cards_with_it_outlined(page, open_hall):
    hall = open_hall("numbers", "Ann,Bob,Cy,Di")
    hall.say("play for the frame")
    visit(page, f"{playing(hall, 30).url}#television")
    expect(page.locator("#wins .filled")).to_have_count(16)
    expect(page.locator(".board .wanted")).to_have_count(4 * 16)
    assert_seen(page.locator("#headline, #called, #wins"), squares(page))
    assert scrollers(page) == []


def test_a_television_fits_the_board_of_90_three_prizes_and_four_tickets(page, open_hall):
    hall = playing(open_hall("ninety", "Ann,Bob,Cy,Di"), 40)
    visit(page, f"{hall.url}#television")
    expect(page.locator("#called li")).to_have_count(90)
    expect(page.locator("#called .marked")).to_have_text(sorted(hall.called, key=int))
    expect(page.locator(".board .blank")).to_have_count(4 * 12)
    for _ in each_size(page, TELEVISION, SMALL_TELEVISION):
        assert_seen(page.locator("#headline, #note, #called, #wins"), squares(page))
        assert scrollers(page) == []


def test_a_long_list_of_squares_to_pick_says_that_it_scrolls(page, open_hall):
    hall = playing(open_hall("ninety", "Ann,Bob"), 40, "Ann")
    visit(page, hall.url, SMALL_PHONE)
    assert hint(page) == "none"
    hall.say("bingo, Bob")
    expect(button(page, "90")).to_be_attached()
    assert "Scroll for more" in hint(page)


def test_a_television_keeps_each_score_nearer_to_its_own_name_than_to_the_next(page, open_hall):
    hall = playing(open_hall("ninety", "Nana,Sam,Priya"), 20)
    visit(page, f"{hall.url}#television", SMALL_TELEVISION)
    assert_seen(page.locator("#scores"))
    name, score, neighbour, *_ = places(page.locator("#scores :is(bdi, td)"))
    assert score[0] - (name[0] + name[2]) < (neighbour[0] - (score[0] + score[2])) / 3


def test_a_television_shows_fewer_boards_of_long_names_and_keeps_the_nearest(page, open_hall):
    titles = (f"The Extraordinary Adventures of Grandmother {name}" for name in CHRISTMAS.names)
    hall = playing(open_hall("logo", "Nana,Sam,Priya,Tom", deck=deck_of(titles)), 1)
    call_until_a_win_for(hall, "Tom")
    visit(page, f"{hall.url}#television", SMALL_TELEVISION)
    up = page.locator("#boards .panel:visible")
    assert_seen(up.locator("td"), up.locator("h2"), page.locator("#headline, #scores"))
    assert scrollers(page) == []
    assert smallest_type(up.locator("bdi")) >= 12
    assert 1 <= up.count() < 4
    expect(up.locator(".heading p").first).to_have_text("Finished")


def test_a_television_fits_a_class_and_shows_the_winners_board(page, open_hall):
    hall = playing(open_hall("theme", ",".join(f"Player {n}" for n in range(1, 31))), 1)
    call_until_a_win_for(hall, "Player 30")
    hall.say("bingo, Player 30", "no")
    visit(page, f"{hall.url}#television", SMALL_TELEVISION)
    expect(page.locator(".board")).to_have_count(4)
    expect(page.locator("#boards h2").last).to_have_text("Player 30's board")
    expect(page.locator("#scores th").first).to_have_text("Player 30")
    assert_seen(page.locator("#verdicts, #scores"), squares(page))
    assert scrollers(page) == []


def test_the_numbers_called_can_be_read_above_a_board_on_a_television(page, open_hall):
    hall = playing(open_hall("numbers", "Ann"), 30)
    visit(page, f"{hall.url}#television", SMALL_TELEVISION)
    assert_seen(page.locator("#called"), squares(page))
    assert smallest_type(page.locator("#called li")) >= 18
