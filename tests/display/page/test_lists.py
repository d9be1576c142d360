"""Making a deck and printing cards, as a host would."""

import io

import pdfplumber
import pytest
from playwright.sync_api import expect

from tests.decks.samples import BRANDS, CHRISTMAS, lines, table
from tests.display.page.screens import (
    SMALL_TELEVISION,
    ZOOMED,
    button,
    has_focus,
    in_chromium,
    playing,
    violations,
    visit,
)
from voicecaller import paths
from voicecaller.rules.deck import Deck, Token
from voicecaller.storage.decks import DeckShelf

WORDS = CHRISTMAS[:9]
_SEEN_WHOLE = """() => {
  const { left, right, top, bottom } = document.activeElement.getBoundingClientRect();
  const sheet = document.activeElement.closest("dialog");
  const isInView = left >= 0 && right <= innerWidth && bottom > 0 && top < innerHeight;
  return !sheet || (isInView && sheet.scrollWidth <= sheet.clientWidth);
}"""


@pytest.fixture
def shelf():
    return DeckShelf(paths.home())


def box(page, label):
    return page.get_by_label(label, exact=True)


def heading(page, words):
    return page.get_by_role("heading", name=words)


def open_lists(page):
    button(page, "Host").click()
    button(page, "Lists and decks").click()


def tab_to(page, target):
    """Nothing on the way is off the screen, or makes the sheet scroll sideways."""
    expect(target).to_be_attached()
    for _ in range(70):
        page.keyboard.press("Tab")
        assert page.evaluate(_SEEN_WHOLE)
        if has_focus(target):
            return
    pytest.fail(f"Tab never reached {target}")


def press(page, target):
    tab_to(page, target)
    page.keyboard.press("Enter")


def test_a_list_becomes_cards_by_keyboard_alone_at_400_percent(open_hall, page, shelf):
    hall = playing(open_hall(), calls=1)
    visit(page, hall.url, ZOOMED)
    open_lists(page)
    tab_to(page, box(page, "Paste or type your list"))
    page.keyboard.press("n")  # Not the key for Next.
    page.keyboard.insert_text(lines(["ew words", *WORDS]))
    press(page, button(page, "Read the list"))
    expect(heading(page, "Look over the tokens")).to_be_focused()
    expect(page.get_by_role("status").filter(has_text="9 tokens.")).to_be_attached()
    assert violations(page) == []

    tab_to(page, box(page, "Tagline 1"))
    page.keyboard.insert_text("<b>Shiny</b>")
    tab_to(page, box(page, "Deck's name"))
    page.keyboard.insert_text("Winter")
    page.keyboard.press("Enter")
    expect(heading(page, 'Saved "Winter": 9 tokens.')).to_be_focused()
    assert shelf.load("Winter").tokens == (Token("Tinsel", "<b>Shiny</b>"), *map(Token, WORDS[1:]))
    assert len(hall.game.called) == 1

    press(page, button(page, "Print cards"))
    download = page.get_by_role("link", name="Download")
    tab_to(page, download)
    expect(page.get_by_alt_text("Preview of page 1")).not_to_have_js_property("naturalWidth", 0)
    assert violations(page) == []
    fetched = "async (link) => [...new Uint8Array(await (await fetch(link.href)).arrayBuffer())]"
    with pdfplumber.open(io.BytesIO(bytes(download.evaluate(fetched)))) as pdf:
        assert ["Winter bingo" in sheet.extract_text() for sheet in pdf.pages] == [True] * 4


@in_chromium
def test_the_hosts_edits_outlast_another_reading_a_reload_and_a_taken_name(open_hall, page, shelf):
    shelf.save(other := Deck("Winter", tuple(map(Token, BRANDS))))
    visit(page, open_hall().url)
    open_lists(page)
    content = table(zip(["Spelling list", *WORDS])).encode()
    upload = {"name": "Winter.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("upload a list").set_input_files(upload)
    box(page, "Name 2").fill("tinsel")
    button(page, "Remove Robin").click()
    expect(box(page, "Name 2")).to_have_accessible_description(
        '"tinsel" is a duplicate of "Tinsel" in row 1.'
    )
    box(page, "Name 2").fill("Sledge")
    button(page, "Make line 1 a token").click()
    expect(box(page, "Name 3")).to_have_value("Sledge")

    page.reload()
    open_lists(page)
    button(page, "Carry on with the list that is not saved").click()
    button(page, "Save").click()
    expect(page.get_by_role("group", name="A different deck, with 30 tokens")).to_be_focused()
    button(page, 'Save as "Winter 2"').click()
    expect(heading(page, 'Saved "Winter 2"')).to_be_visible()
    edited = ("Spelling list", "Tinsel", "Sledge", *(w for w in WORDS[2:] if w != "Robin"))
    assert shelf.all() == (other, Deck("Winter 2", tuple(map(Token, edited))))


@in_chromium
def test_a_box_is_ticked_from_the_catalogue_heard_and_printed_as_text(open_hall, page, shelf):
    visit(page, open_hall().url)
    open_lists(page)
    button(page, "Tick the brands in my Logo box").click()
    for brand in BRANDS[:24]:
        box(page, "Find a brand").fill(brand.lower())
        page.keyboard.press("Enter")
    box(page, "Skittles").check()
    page.keyboard.press("Escape")
    open_lists(page)
    page.locator("#decks").get_by_role("button", name="Next").click()
    expect(page.get_by_placeholder("Taste the rainbow")).to_be_attached()
    with page.expect_response("**/decks/say?") as said:
        button(page, "Hear Skittles").click()
    assert said.value.headers["content-type"] == "audio/wav"
    button(page, "Save").click()
    button(page, "Print cards").click()
    assert set(shelf.load("my box").tokens) == set(map(Token, [*BRANDS[:24], "Skittles"]))

    page.get_by_label("Format").select_option(label="Plain text")
    expect(page.get_by_role("group", name="Preview")).to_contain_text("Card 1, my box")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    assert download.value.suggested_filename == "my-box-cards.txt"
    assert download.value.path().read_text(encoding="utf-8").count("Skittles") == 4


@in_chromium
def test_the_browsers_own_print_has_every_board_and_cuts_none(open_hall, page):
    players = [f"Pupil {letter}" for letter in "BCDEFGH"]
    hall = playing(open_hall("numbers", ",".join(players)), calls=1)
    visit(page, hall.url, SMALL_TELEVISION)
    expect(page.locator(".board")).to_have_count(len(players))
    with pdfplumber.open(io.BytesIO(page.pdf(format="A4"))) as pdf:
        sheets = [[word["text"] for word in sheet.extract_words()] for sheet in pdf.pages]
    for player in players:
        (board,) = hall.game.known_boards(player)
        numbers = " ".join(token.split()[1] for token in board.tokens())
        digits = (" ".join(filter(str.isdigit, words)) for words in sheets)
        assert any(numbers in sheet for sheet in digits), player
