"""A teacher with an empty home and only the link: no typed sentence, and no terminal."""

import pdfplumber
from playwright.sync_api import expect

from tests.display.page.screens import (
    LAPTOP,
    answers,
    assert_seen,
    button,
    in_chromium,
    violations,
    visit,
)
from tests.display.printing.test_sets import squares_of
from voicecaller import paths

pytestmark = in_chromium
WORDS = [
    *("because", "friend", "people", "school", "beautiful", "enough", "island", "laugh"),
    *("minute", "often", "promise", "quarter", "special", "through", "weight", "young"),
]
CLASS = [
    *("Zara", "Jack", "Amelia", "Oliver", "Priya", "Mohammed", "Isla", "Noah", "Émile", "Grace"),
    *("Harry", "Freya", "Leo", "Mia", "Oscar", "Jack", "Poppy", "Theo", "Ruby", "Yusuf"),
    *("An", "Ben", "Chloe", "Daisy", "Kofi", "Lily-Rose", "Niamh", "Sam", "Will", "Wei"),
]


def cards_in(file):
    """Each card's rows, as a pupil reads them off the paper."""
    with pdfplumber.open(file) as printed:
        cards = list(map(squares_of, printed.pages))
    return [[card[at : at + 4] for at in range(0, 16, 4)] for card in cards]


def test_a_class_of_30_with_two_jacks_from_a_pasted_list_to_cards_and_a_winner(page, start):
    assert not list(paths.home().glob("*"))
    table = start("--display", "0", "--seed", "1")
    visit(page, table.url, LAPTOP)
    button(page, "Let's play bingo").click()
    set_up = page.get_by_role("dialog", name="Set up a game")

    button(set_up, "New list").click()
    page.get_by_label("Paste or type your list").fill("\n".join(WORDS))
    button(page, "Read the list").click()
    page.get_by_label("Deck's name").fill("Spellings")
    button(page, "Save").click()
    button(page.locator("#decks"), "Done").click()
    expect(set_up.get_by_label("Theme bingo")).to_be_checked()
    expect(set_up.get_by_label("Deck", exact=True)).to_have_value("Spellings")
    expect(set_up.get_by_label("Size")).to_have_value("4 by 4")

    names = set_up.get_by_label("Names")
    names.fill("\n".join(CLASS))
    button(set_up, "Start the game").click()
    expect(set_up.get_by_role("alert")).to_contain_text("There is already one “Jack”.")
    expect(names).to_be_focused()
    assert_seen(set_up.get_by_role("alert"))
    assert violations(page) == []
    page.keyboard.type(" B")  # The caret is after the second Jack.
    register = [*CLASS[:15], "Jack B", *CLASS[16:]]
    set_up.get_by_text("More options").click()
    set_up.get_by_label("Rounds").fill("1")
    table.press("Start the game")
    expect(page.locator("#scores th")).to_have_text(register)
    expect(answers(page)).to_have_count(4)

    button(page.locator("#answers"), "Print cards").click()
    expect(page.get_by_text("Page 1 of 30")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    cards = cards_in(download.value.path())
    assert len({str(card) for card in cards}) == 30
    button(page.locator("#cards"), "Close").click()

    table.press("Ready")
    number = register.index("Jack") + 1
    while not any(set(row) <= {c["token"] for c in table.all("call")} for row in cards[number - 1]):
        table.press("Next", delay=400)  # Any quicker is taken for a tremor.
    table.press("Bingo")
    expect(answers(page).nth(3)).to_have_text("Chloe")
    table.press("Jack")
    page.get_by_label("Or card number").fill(str(number))
    table.press("Check card")
    expect(page.locator("#prompt")).to_contain_text(cards[number - 1][0][0])
    table.press("Yes")
    table.press("No")

    expect(page.locator("#headline")).to_have_text("Jack wins")
    assert table.all("scores")[-1]["totals"] == dict.fromkeys(register, 0) | {"Jack": 1}
