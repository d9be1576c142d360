"""Text and braille cards, read back and compared with the PDF's.

Braille is read back by liblouis's own program, which shares no code with our binding.
"""

import os
import re
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

import pdfplumber
import pytest

from tests.support.running_game import typed
from voicecaller.cli import main
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.display.printing.braille import liblouis
from voicecaller.display.printing.braille.lines import wrap
from voicecaller.display.printing.braille.sets import braille_set
from voicecaller.display.printing.order import Order
from voicecaller.display.printing.text import text_set
from voicecaller.errors import UserError
from voicecaller.rules.cards import card
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.variant import Grid
from voicecaller.rules.variants import LOGO, THEME, VARIANTS

GRIDS = (
    "--game numbers",
    "--game ninety",
    "--game theme --deck timestables",
    "--game theme --deck animals --grid 3 --free-centre",
)
LISTS = (
    "--game logo",
    "--game theme --deck animals --grid 4",
    "--game theme --deck christmas --free-centre",
)
AWKWARD = (
    *("Nescafé", "Łódź", "Tŷ Gŵyr", "M&M's", "7UP", "<b>Bold</b> &amp;", r"Back\x0041slash"),
    *("I Can't Believe It's Not Butter, Nor Can Anybody Else!", "Salt, pepper"),
)
SAGA = "the quick brown fox jumps over the lazy dog " * 4


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cards(flags):
    return main(["cards", *flags.split()])


def deck_of(names, title="Test"):
    return Deck(title, tuple(map(Token, names)))


def theme(names, width=3, title="Test", **more):
    return Order(THEME.tailored(Grid(width)), deck_of(names, title), range(1, 2), **more)


def in_print(pieces):
    """Each piece of braille, back-translated."""
    escaped = "".join(piece.replace("\\", "\\\\") + "\n" for piece in pieces)
    command = ["lou_translate", "--backward", "en-us-brf.dis,en-ueb-g1.ctb"]
    done = subprocess.run(command, input=escaped, capture_output=True, encoding="utf-8", check=True)
    return done.stdout.replace("\u2019", "'").splitlines()


def pages_of(brf):
    """Every file that a test reads is held to the format."""
    assert re.fullmatch(rb"(?:(?:[ -_]{0,40}\r\n){1,25}\f)+", brf)
    return [page.splitlines() for page in brf.decode().split("\f")[:-1]]


def embossed(flags):
    assert cards(f"{flags} --out set.brf") == 0
    return pages_of(Path("set.brf").read_bytes())


def unwrapped(text):
    return " ".join(text.replace("-\n", "-").split())


def printed(flags):
    """The squares of each card in the PDF."""
    assert cards(f"{flags} --out set.pdf") == 0
    with pdfplumber.open("set.pdf") as pdf:
        tables = [page.extract_table() for page in pdf.pages]
    return [[list(map(unwrapped, row)) for row in table] for table in tables]


def grid_in(lines):
    """Cut at the first row's cells, as a finger goes down a column."""
    starts = [found.start() for found in re.finditer(r"\S+", lines[0])]
    ends = [*starts[1:], None]
    rows = ([line[a:b].strip() for a, b in zip(starts, ends, strict=True)] for line in lines)
    return [["" if square == "--" else square for square in in_print(row)] for row in rows]


def list_in(lines):
    """Each row starts at the margin, and each square follows its column's number."""
    body = re.sub(r'"\n {4}', "", "\n".join(line for line in lines if line)).replace("\n    ", " ")
    rows = []
    for row in re.findall(r"^,ROW \w+((?:.|\n )*)", body, re.MULTILINE):
        squares = [square.split(": ", 1) for square in in_print(re.split(r"\s{2,}", row.strip()))]
        assert [int(column) for column, _ in squares] == list(range(1, len(squares) + 1))
        rows.append([name for _, name in squares])
    return rows


def dealt(order):
    return [list(row) for row in card(order.variant, order.deck, 1).rows]


@pytest.mark.parametrize("game", GRIDS)
def test_a_braille_grid_has_the_printed_cards_squares_in_straight_columns(game):
    flags = f"{game} --first 998 --count 2"
    for page, squares in zip(embossed(flags), printed(flags), strict=True):
        letters = [list("BINGO")] if "numbers" in game else []
        lines = takewhile(lambda line: not line.startswith(",SAY"), filter(None, page[1:]))
        assert grid_in(list(lines)) == letters + squares


@pytest.mark.parametrize("game", LISTS)
def test_a_braille_list_has_the_printed_cards_squares_by_row_and_column(game):
    flags = f"{game} --first 7 --count 3"
    assert [list_in(page) for page in embossed(flags)] == printed(flags)


@pytest.mark.parametrize("game", GRIDS + LISTS)
def test_text_has_the_printed_cards_squares_a_row_to_a_line(game):
    flags = f"{game} --first 7 --count 2"
    assert cards(f"{flags} --out set.txt") == 0
    parts = Path("set.txt").read_text("utf-8").split("\n\n")
    for number, part, squares in zip((7, 8), parts, printed(flags), strict=True):
        heading, *rows, _ = part.splitlines()
        assert re.match(rf"(Card|Ticket) {number}, .*ingo", heading)
        as_printed = (re.sub(r"^Row \w+: |blank|\b[BINGO] (?=\d)", "", row) for row in rows)
        assert [row.split(", ") for row in as_printed] == squares


@pytest.mark.parametrize(
    ("game", "heading"),
    [("logo", "Card 12, Logo Bingo"), ("ninety", "Ticket 12, 90-ball bingo")],
)
def test_a_braille_card_starts_with_its_number_and_game(game, heading):
    (page,) = embossed(f"--game {game} --first 12 --count 1")
    assert in_print(page[:1]) == [heading]


def test_the_braille_is_uncontracted_ueb():
    assert liblouis.translate("The café 7a & OXO") == ",THE CAF^/E #G;A @& ,,OXO"


def test_a_logo_card_fits_one_page():
    assert len(embossed("--count 200")) == 200


def test_a_strip_fits_one_page():
    (page,) = embossed("--game ninety --per-page 6")
    numbers = [word for line in page if "TICKET" not in line for word in line.split()]
    assert sorted(int(n) for n in in_print(numbers) if n != "--") == list(range(1, 91))


def test_a_page_takes_fewer_cards_rather_than_split_one():
    pages = embossed("--game numbers --per-page 6")
    assert [sum(line.startswith(",CARD") for line in page) for page in pages] == [3, 3]
    assert all(page[0].startswith(",CARD") for page in pages)


def test_names_that_are_long_accented_or_like_markup_stay_whole():
    order = theme(AWKWARD)
    (page,) = pages_of(braille_set(order).brf)
    assert list_in(page) == dealt(order)
    text = text_set(order)
    assert all(name in text for name in AWKWARD)
    assert "“Salt, pepper”" in text


def test_a_card_longer_than_a_page_goes_on_under_its_number():
    names = [*(f"{SAGA}{letter}" for letter in "abcdefghijklmnopqrstuvw"), "w" * 200, "é" * 200]
    order = theme(names, width=5)
    result = braille_set(order)
    pages = pages_of(result.brf)
    assert (result.pages, result.split_cards) == (len(pages), 1)
    assert set(in_print(page[0] for page in pages[1:])) == {"Card 1, continued"}
    assert list_in([line for page in pages for line in page[1:]]) == dealt(order)


def test_a_title_longer_than_a_page_keeps_to_the_format():
    order = theme(AWKWARD, title="½≮" * 100, token_sets=1, checklist=True)
    assert pages_of(braille_set(order).brf)


def test_a_divided_word_keeps_each_accent_and_capital_with_its_letter():
    for lead in range(4):
        for line in wrap(liblouis.translate("a" * lead + "Éa" * 20), 10, rest=""):
            assert re.fullmatch(r'(?:A|,\^/E)+"?', line)


@pytest.mark.parametrize("width", [10, 18, 40])
def test_labels_give_each_token_whole_with_room_to_cut(width):
    labels = []
    for page in embossed(f"--count 0 --token-sets 2 --label-width {width}"):
        assert in_print(page[:1])[0].startswith("Labels, set ")
        for strip in "\n".join(page[2:]).split("\n\n"):
            for left in range(0, 41 - width, width + 3):
                lines = strip.splitlines()
                assert not any(line[left + width : left + width + 3].strip() for line in lines)
                labels.append(" ".join(line[left : left + width].strip() for line in lines).strip())
    names = in_print(label.replace('" ', "") for label in labels if label)
    assert names == sorted(builtin_deck().names, key=str.casefold) * 2


def test_a_checklist_has_every_token_and_its_tagline():
    tokens = (Token(f"Gift {letter}", "Just for you") for letter in "zyxwvutsrqponmlkjihgfedcba")
    order = Order(LOGO, Deck("Gifts", tuple(tokens)), range(0), checklist=True)
    entries = [f"{name}: Just for you" for name in sorted(order.deck.names)]
    assert text_set(order).splitlines() == ["Checklist, Gifts", *entries]
    pages = pages_of(braille_set(order).brf)
    assert in_print(line for page in pages for line in page[1:]) == entries


@pytest.mark.parametrize(
    ("name", "described"),
    [
        ("Москва", "cyrillic capital letter em"),
        ("Cake 🎂", "birthday cake"),
        ("Żurek", "z with dot above"),
        ("Max\u0301im", "combining acute accent"),
        ("Dots ⣿", "dots-12345678"),
    ],
)
def test_a_character_with_no_braille_is_named_and_text_keeps_it(name, described):
    order = theme([name, *AWKWARD[1:]])
    with pytest.raises(UserError, match=f"{name}.*{described}.*FILE.txt"):
        braille_set(order)
    assert name in text_set(order)


def test_a_name_with_no_braille_leaves_the_earlier_file_whole(tmp_path, capsys):
    Path("food.txt").write_text("\n".join(["Żurek", *builtin_deck().names]), "utf-8")
    Path("set.brf").write_bytes(b"earlier")
    assert cards("--deck food.txt --out set.brf") == 2
    assert re.search("Żurek.*no English braille", capsys.readouterr().err.splitlines()[-1])
    assert Path("set.brf").read_bytes() == b"earlier"
    assert len(list(tmp_path.iterdir())) == 2


def test_text_replaces_earlier_cards_but_never_a_deck(capsys):
    for flags in ("--count 9", "--count 0 --token-sets 1", "--count 0 --checklist", ""):
        assert cards(f"{flags} --out set.txt") == 0
    deck = "\n".join(builtin_deck().names)
    Path("box.txt").write_text(deck)
    assert cards("--out box.txt") == 2
    assert "holds a deck" in capsys.readouterr().err
    assert Path("box.txt").read_text() == deck


@pytest.mark.parametrize("top", ["Class 3 Fruit", "Twix"], ids=["a title", "a duplicate"])
def test_text_never_replaces_a_list_that_a_flag_would_make_a_deck(top):
    listed = "\n".join([top, "Twix", *builtin_deck().names[:9]])
    Path("box.txt").write_text(listed)
    assert cards("--out box.txt") == 2
    assert Path("box.txt").read_text() == listed


def test_without_liblouis_the_error_says_how_to_install_it_and_text_still_works(tmp_path):
    without = (
        "import ctypes.util, sys; ctypes.util.find_library = lambda name: None;"
        "from voicecaller.cli import main; sys.exit(main())"
    )
    command = [sys.executable, "-c", without, "cards", "--out"]
    refused = subprocess.run([*command, "set.brf"], capture_output=True, text=True)
    assert refused.returncode == 2
    assert re.fullmatch(r".*apt-get install liblouis.*brew install.*Windows.*\n", refused.stderr)
    subprocess.run([*command, "set.txt"], check=True)
    assert [file.name for file in tmp_path.iterdir()] == ["set.txt"]


def test_broken_tables_get_one_line_with_the_remedy(tmp_path):
    Path("en-ueb-g1.ctb").write_text("not a table")
    Path("en-us-brf.dis").write_text("not a table")
    command = [sys.executable, "-m", "voicecaller", "cards", "--out", "set.brf"]
    environment = os.environ | {"LOUIS_TABLEPATH": str(tmp_path)}
    refused = subprocess.run(command, capture_output=True, text=True, env=environment)
    assert re.fullmatch(r".*cannot read its English tables.*liblouis-data.*\n", refused.stderr)


@pytest.mark.parametrize("game", VARIANTS)
def test_h10_the_caller_holds_the_same_card_as_its_player(game):
    flags = ["--game", game, *["--deck", "animals"] * (game == THEME.name)]
    assert main(["cards", *flags, "--first", "7", "--count", "1", "--out", "set.txt"]) == 0
    events = typed(["green has card seven"], *flags, "--players", "green,red")
    (board,) = (event for event in events if event["event"] == "board")
    assert (board["player"].lower(), board["card"]) == ("green", 7)
    rows = [line.split(": ")[1] for line in Path("set.txt").read_text("utf-8").splitlines()[1:-1]]
    squares = [[None if s in ("FREE", "blank") else s for s in row.split(", ")] for row in rows]
    assert squares == board["rows"]
