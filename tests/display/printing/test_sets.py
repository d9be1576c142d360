"""Every measurement here is read back from the PDF."""

import io
import itertools
import subprocess

import pdfplumber
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from voicecaller.decks.catalogue import builtin_deck
from voicecaller.display.printing.order import Order
from voicecaller.display.printing.sets import print_set
from voicecaller.errors import UserError
from voicecaller.rules.cards import card
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.variant import Grid
from voicecaller.rules.variants import LOGO, NINETY, NUMBERS, THEME

PRINTER_MARGIN = 28
SAGA = "The quick brown fox jumps over the lazy dog and then does it all again " * 2
FITTING = (
    *("Nescafé", "Łódź", "Tŷ Gŵyr", "Phở Việt", "Ελλάδα", "Москва", "Dvořák", "M&M's", "7UP"),
    *("<b>Bold</b> &amp;", r"(a) Tj \n", "I Can't Believe It's Not Butter!", "Stratford-upon-Avon"),
)
TOO_LONG = ("W" * 200, f"{SAGA}once", f"{SAGA}twice")


def deck_with(*names, title="Test"):
    filler = (f"Word {letter}" for letter in "abcdefghijklmnopqrstuvwxy"[len(names) :])
    return Deck(title, tuple(map(Token, (*names, *filler))))


AWKWARD = deck_with(*FITTING, *TOO_LONG, "Supercalifragilistic", title="A very long title " * 10)


def pdf_of(*order, **more):
    out = io.BytesIO()
    print_set(Order(*order, **more), out)
    return out.getvalue()


def pages_of(*order, **more):
    return pdfplumber.open(io.BytesIO(pdf_of(*order, **more))).pages


def holds(box, char):
    # The reader's box for a character hangs lower than its ink by about a tenth of its size.
    ink_bottom = char["bottom"] - 0.1 * char["size"]
    across = box["x0"] < char["x0"] and char["x1"] < box["x1"]
    return across and box["top"] < char["top"] and ink_bottom < box["bottom"]


def squares_of(page):
    return ["".join(c["text"] for c in page.chars if holds(box, c)) for box in page.rects]


def unspaced(text):
    return "".join(text.split())


def assert_nothing_overflows(page):
    printable = {"x0": PRINTER_MARGIN, "x1": page.width - PRINTER_MARGIN}
    printable |= {"top": PRINTER_MARGIN, "bottom": page.height - PRINTER_MARGIN}
    grid_top = min((box["top"] for box in page.rects), default=page.height)
    heading = [char for char in page.chars if char["bottom"] < grid_top]
    for char in page.chars:
        assert holds(printable, char)
        assert char["bottom"] < grid_top or any(holds(box, char) for box in page.rects)
    for a, b in itertools.combinations(heading, 2):
        across = min(a["x1"], b["x1"]) - max(a["x0"], b["x0"])
        down = min(a["bottom"], b["bottom"]) - max(a["top"], b["top"])
        assert min(across, down) < 0.1, f"{a['text']} is printed over {b['text']}"


@pytest.fixture(
    scope="module",
    params=itertools.product(("numbers", "built-in", "awkward"), ("a4", "letter")),
    ids="-".join,
)
def pages(request):
    kind, paper = request.param
    widest = range(777, 778)
    if kind == "numbers":
        return pages_of(NUMBERS, NUMBERS.fixed_deck, widest, paper)
    deck = AWKWARD if kind == "awkward" else builtin_deck()
    return pages_of(LOGO, deck, widest, paper, blank_boards=1, token_sets=1)


def test_all_print_is_bold_black_and_at_least_18_point(pages):
    for page in pages:
        assert min(round(char["size"], 2) for char in page.chars) >= 18
        assert {char["fontname"].partition("+")[2] for char in page.chars} == {"NotoSans-Bold"}
        assert not any(any(char["non_stroking_color"]) for char in page.chars)
        assert not any(box["fill"] for box in page.rects)


def test_nothing_overflows_its_square_the_margins_or_other_text(pages):
    for page in pages:
        assert_nothing_overflows(page)


@settings(max_examples=15)
@given(st.lists(st.text("WMil é-/.Ж", min_size=1, max_size=200), max_size=8))
def test_any_name_stays_within_its_square(names):
    deck = deck_with(*(f"{chr(ord('A') + at)}{name}" for at, name in enumerate(names)))
    assert_nothing_overflows(pages_of(LOGO, deck, range(1, 2), "letter")[0])


def test_a_number_card_shows_the_rules_card_in_at_least_48_point():
    (page,) = pages_of(NUMBERS, NUMBERS.fixed_deck, range(7, 8))
    expected = card(NUMBERS, NUMBERS.fixed_deck, 7).squares()
    assert squares_of(page) == [token[2:] if token else "FREE" for token in expected]
    assert min(round(char["size"], 2) for char in page.chars if char["text"].isdigit()) >= 48
    assert "B I N G O" in page.extract_text()


def test_a_logo_card_shows_the_rules_card_with_every_accent_and_no_markup():
    deck = deck_with(*FITTING)
    (page,) = pages_of(LOGO, deck, range(7, 8))
    expected = card(LOGO, deck, 7).squares()
    assert list(map(unspaced, squares_of(page))) == list(map(unspaced, expected))


@pytest.mark.parametrize(("number", "words"), [(7, "seven"), (121, "one hundred and twenty-one")])
def test_a_card_has_its_decks_title_its_number_what_to_say_and_a_line_for_a_name(number, words):
    (page,) = pages_of(LOGO, deck_with(title="Noël"), range(number, number + 1))
    text = "".join(char["text"] for char in page.chars)
    assert text.startswith("Noël")
    assert "Logo Bingo" not in text
    assert "Name" in text
    assert len(page.lines) == 1
    assert f"bingo, card {words}" in text
    assert "".join(char["text"] for char in page.chars if char["size"] > 47.9) == f"Card {number}"


def test_a_word_wider_than_a_square_is_hyphenated():
    (page,) = pages_of(LOGO, deck_with("Supercalifragilistic"), range(1, 2))
    (square,) = (text for text in squares_of(page) if text.startswith("Super"))
    assert square.count("-") == 1
    assert square.replace("-", "") == "Supercalifragilistic"


def test_a_name_too_long_for_a_square_is_marked_and_given_in_full():
    front, key = pages_of(LOGO, deck_with(*TOO_LONG), range(1, 2))
    marked = {text[-3:]: text for text in squares_of(front) if "…" in text}
    listed = unspaced("".join(char["text"] for char in key.chars)).replace("-", "")
    for mark, name in zip(("(A)", "(B)", "(C)"), sorted(TOO_LONG), strict=True):
        assert marked[mark].startswith(name[:5])
        assert mark + unspaced(name) in listed


def test_many_long_names_run_on_to_further_pages():
    deck = deck_with(*(f"{SAGA}{n}" for n in range(30)))
    _, *keys = pages_of(LOGO, deck, range(1, 2))
    assert sum(page.extract_text().count(") The quick") for page in keys) == 30
    assert max(char["bottom"] for page in keys for char in page.chars) < 595 - PRINTER_MARGIN


def test_each_token_set_has_the_whole_deck_and_fits_a_blank_board():
    deck = builtin_deck()
    board, *sheets = pages_of(LOGO, deck, range(0), blank_boards=1, token_sets=2)
    assert squares_of(board) == [""] * 25
    for one_set in (sheets[:2], sheets[2:]):
        tokens = [unspaced(text) for page in one_set for text in squares_of(page)]
        assert sorted(tokens) == sorted(map(unspaced, deck.names))
    assert all(sheets[0].rects[0][side] < board.rects[0][side] for side in ("width", "height"))


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_the_paper_is_the_size_asked_for(paper, size):
    (page,) = pages_of(NUMBERS, NUMBERS.fixed_deck, range(1, 2), paper)
    assert (round(page.width), round(page.height)) == size


@pytest.mark.parametrize("name", ["寿司", "Party 🎉", "שלום", "q\u0301", "Bell\x07"])
def test_a_character_that_cannot_be_printed_is_refused(name):
    for deck in (deck_with(name), deck_with(title=name)):
        with pytest.raises(UserError, match="cannot be printed") as refusal:
            pdf_of(LOGO, deck, range(1, 2))
        assert repr(name) in str(refusal.value)


def test_a_separate_accent_is_joined_to_its_letter():
    (page,) = pages_of(LOGO, deck_with("Cafe\u0301"), range(1, 2))
    assert "Café" in squares_of(page)


def test_a_second_reader_finds_the_font_embedded_and_no_fault():
    pdf = pdf_of(LOGO, AWKWARD, range(1, 2))
    run = subprocess.run(["pdffonts", "-"], input=pdf, capture_output=True, check=True)
    assert {line.split()[-5] for line in run.stdout.splitlines()[2:]} == {b"yes"}
    assert not run.stderr


GAMES = {
    "logo": (LOGO, builtin_deck()),
    "numbers": (NUMBERS, NUMBERS.fixed_deck),
    "ninety": (NINETY, NINETY.fixed_deck),
    "small-theme": (THEME.tailored(Grid(3, free_centre=True)), deck_with(*FITTING)),
}


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
@pytest.mark.parametrize("game", GAMES)
def test_a_page_holds_so_many_whole_cards_in_the_type_that_is_reported(game, per_page):
    (variant, deck), numbers = GAMES[game], range(775, 775 + per_page)
    printed = print_set(Order(variant, deck, numbers, per_page=per_page), pdf := io.BytesIO())
    (page,) = pdfplumber.open(pdf).pages
    empty = "" if variant is NINETY else "FREE"
    tokens = (token for n in numbers for token in card(variant, deck, n).squares())
    expected = [unspaced(variant.short_name(token)) if token else empty for token in tokens]
    assert [unspaced(text).replace("-", "") for text in squares_of(page)] == [
        text.replace("-", "") for text in expected
    ]
    assert page.extract_text().count("Name") == per_page
    assert max(box["x1"] for box in page.rects) < page.width - PRINTER_MARGIN
    assert max(box["bottom"] for box in page.rects) < page.height - PRINTER_MARGIN

    first = (
        char for char in page.chars if holds(page.rects[1], char) or holds(page.rects[0], char)
    )
    smallest, largest = printed.type_sizes
    assert all(smallest <= round(char["size"]) <= largest for char in first)
    assert per_page > 1 or smallest >= 18


def test_six_tickets_to_a_page_are_a_strip_wherever_the_run_starts():
    part, strip = pages_of(NINETY, NINETY.fixed_deck, range(5, 13), per_page=6)
    assert len(part.rects) == 2 * 27
    assert sorted(map(int, filter(None, squares_of(strip)))) == list(range(1, 91))


def test_a_checklist_has_a_box_for_each_number_on_one_page():
    (page,) = pages_of(NINETY, NINETY.fixed_deck, range(0), checklist=True)
    assert len(page.rects) == 90
    assert {str(number) for number in range(1, 91)} <= set(page.extract_text().split())


def test_a_checklist_of_names_is_in_order_with_their_clues():
    names = ("Zebra", "10", "Éclair", "9", *(f"Fig {n}" for n in range(60)))
    deck = Deck("Quiz", tuple(Token(name, "a clue") for name in names))
    pages = pages_of(THEME, deck, range(0), checklist=True)
    text = "".join(char["text"] for page in pages for char in page.chars)
    assert sum(len(page.rects) for page in pages) == text.count(": a clue") == 64
    assert text.index("9:") < text.index("10:") < text.index("Éclair") < text.index("Zebra")
    assert all(c["bottom"] < page.height - PRINTER_MARGIN for page in pages for c in page.chars)
