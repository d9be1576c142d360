"""Whatever flag a refusal or a warning names, adding it gives the other reading."""

import json
import re

import pytest

from tests.decks.samples import BRANDS, CHRISTMAS, PHRASES, lines, table, workbook
from voicecaller.cli import main

WISHES = [f"Wish {n}" for n in range(501)]
PAIRS = list(zip(PHRASES, CHRISTMAS, strict=False))
GRID = [PHRASES[at : at + 3] for at in range(0, 27, 3)]
LETTERS = [(name, f"{name} time", name[::-1]) for name in CHRISTMAS]
STORY = [text for name in CHRISTMAS for text in (name, f"{name} is here again")]


def second_deck(book):
    sheet = book.create_sheet("More")
    for name in PHRASES:
        sheet.append([name])


def fives(names):
    return [names[at : at + 5] for at in range(0, len(names), 5)]


# What the file holds, the flag that is named for it, and the names that the flag gives.
CASES = {
    "duplicates": (lines([*CHRISTMAS, "elf", "IVY"]), "--skip-bad", CHRISTMAS),
    "duplicates on one line": (", ".join([*CHRISTMAS, "elf"]), "--skip-bad", CHRISTMAS),
    "several faults": (lines([*CHRISTMAS, "a" * 201, "?!", "elf"]), "--skip-bad", CHRISTMAS),
    "too many": (lines(WISHES), "--skip-bad", WISHES[:500]),
    "a comma": (lines([*CHRISTMAS, "Twix, two"]), "--separator comma", [*CHRISTMAS, "Twix"]),
    "a colon": (lines([*CHRISTMAS, "Twix: two"]), "--separator colon", [*CHRISTMAS, "Twix"]),
    "brackets": (lines([*CHRISTMAS, "Twix (2)"]), "--separator brackets", [*CHRISTMAS, "Twix"]),
    "a dash": (lines([*CHRISTMAS, "A - Z"]), "--separator none", [*CHRISTMAS, "A - Z"]),
    "subtitles after a dash": (
        lines([*CHRISTMAS, "Elf - Part Two"]),
        "--separator none",
        [*CHRISTMAS, "Elf - Part Two"],
    ),
    "commas throughout": (
        lines(map(", ".join, PAIRS)),
        "--separator none",
        [*map(", ".join, PAIRS)],
    ),
    "every other line": (lines(STORY), "--separator none", STORY),
    "like columns": (table(PAIRS), "--names 2", CHRISTMAS[:27]),
    "three columns": (table(LETTERS), "--names 1", CHRISTMAS),
    "a narrow grid": (table(GRID), "--names all", PHRASES),
    "two columns of names": (table(PAIRS[:5]), "--names all", [*sum(PAIRS[:5], ())]),
    "a wide table": (
        table((*row, f"a{row[0]}", f"b{row[0]}") for row in LETTERS[:9]),
        "--names 1",
        CHRISTMAS[:9],
    ),
    "two name columns": (table([("Name", "Brand"), *PAIRS]), "--names 2", CHRISTMAS[:27]),
    "answers that repeat": (
        table([("Question", "Answer"), *((f"{n} - {n // 2}", n - n // 2) for n in range(2, 14))]),
        "--names 1",
        [f"{n} - {n // 2}" for n in range(2, 14)],
    ),
    "an unknown header": (table([("Seen at a match", "Festive"), *PAIRS]), "--skip 1", PHRASES),
    "one series": (
        lines(f"Rocky: {name}" for name in PHRASES),
        "--separator none",
        [f"Rocky: {name}" for name in PHRASES],
    ),
    "not JSON": (lines(['{"Sic"}', *PHRASES]), "--separator none", ['{"Sic"}', *PHRASES]),
    "a title": (lines(["Wish list", *CHRISTMAS]), "--keep 1", ["Wish list", *CHRISTMAS]),
    "a heading": (lines(["Name", *CHRISTMAS]), "--keep 1", ["Name", *CHRISTMAS]),
    "a header": (table([("Call", "Ring"), *PAIRS]), "--keep 1", ["Call", *PHRASES]),
    "a comment": (lines([*CHRISTMAS, "# Twix"]), "--keep 31", [*CHRISTMAS, "Twix"]),
    "a note": (lines([*CHRISTMAS, "  - Holly"]), "--keep 31", [*CHRISTMAS, "Holly"]),
    "a total": (lines([*CHRISTMAS, "12 items"]), "--keep 31", [*CHRISTMAS, "12 items"]),
    "no name": (table([("name", "say"), *PAIRS, ("", "Ho")]), "--keep 29", [*PHRASES, "Ho"]),
    "a free square": (table(fives([*PHRASES, "Free"])), "--keep 6", [*PHRASES, "Free"]),
    "a class": (lines(["Class 3 Fruit", *CHRISTMAS]), "--omit 1", CHRISTMAS),
    "a second line": (
        "Ivy\nthe holly too\n\n" + "\n\n".join(PHRASES),
        "--keep 2",
        ["Ivy", "the holly too", *PHRASES],
    ),
    "no title": (lines(["Gran's", *BRANDS]), "--omit 1", BRANDS),
    "a Mac's accents": (lines(CHRISTMAS).encode("mac-roman"), "--encoding mac-roman", CHRISTMAS),
    "two sheets": (workbook(zip(CHRISTMAS), second_deck), "--sheet 1", CHRISTMAS),
    "two lists": (json.dumps({"a": CHRISTMAS, "b": PHRASES}), "--sheet all", CHRISTMAS + PHRASES),
}


@pytest.fixture
def check(tmp_path, capsys, monkeypatch):
    """Runs `deck check --json`, and gives its tokens and all that it said."""
    monkeypatch.setattr(
        "voicecaller.runtime.deck_review.review", lambda deck: []
    )  # Slow, and aside.

    def run(content, *flags):
        file = tmp_path / "list.txt"
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        status = main(["deck", "check", str(file), "--json", *flags])
        printed = capsys.readouterr()
        if status:
            assert (status, printed.err.count("\n")) == (2, 1)
            return [], printed.err
        found = json.loads(printed.out)
        return found["tokens"], " ".join(found["warnings"])

    return run


def names_of(tokens):
    return [token["name"] for token in tokens]


@pytest.mark.parametrize("case", CASES)
def test_following_the_remedy_gives_the_deck(case, check):
    content, flags, names = CASES[case]
    tokens, said = check(content)
    assert names_of(tokens) != names
    assert re.search(rf"{flags}\b", said)
    assert names_of(check(content, *flags.split())[0]) == names


@pytest.mark.parametrize("column", ["Tier", "tier", "2", "B"])
def test_a_column_is_given_by_heading_number_or_letter(column, check):
    content = "Zoo\nBesuch,Tier\n" + table(PAIRS)
    skip = ("--skip", "2") if len(column) == 1 else ()
    tokens, _ = check(content, "--names", column, "--taglines", "1", *skip)
    assert [(token["tagline"], token["name"]) for token in tokens] == PAIRS


def test_taglines_can_be_left_out(check):
    tokens, _ = check(table([("name", "tagline"), *PAIRS]), "--taglines", "none")
    assert tokens == [{"name": name, "tagline": None, "sound": None} for name in PHRASES]


def test_lines_that_are_left_out_on_request_are_reported(check):
    tokens, said = check(lines([*CHRISTMAS, "elf"]), "--omit", "1,3-4", "--omit", "6", "--skip-bad")
    assert names_of(tokens) == [CHRISTMAS[1], CHRISTMAS[4], *CHRISTMAS[6:]]
    assert re.findall(r"(?:Line|Left out line) (\d+)", said) == ["1", "3", "4", "6", "31"]


@pytest.mark.parametrize(
    ("flag", "value", "cause"),
    [
        ("--names", "Colour", 'choose from "name", "tagline"'),
        ("--taglines", "3", 'choose from "name", "tagline"'),
        ("--sheet", "2", "no sheet"),
        ("--omit", "x", "line numbers"),
        ("--encoding", "rot13", "mac-roman"),
        ("--encoding", "ascii", "not text in ascii"),
    ],
)
def test_a_flag_that_does_not_fit_is_refused(flag, value, cause, check):
    assert cause in check(table([("name", "tagline"), *PAIRS]), flag, value)[1]
