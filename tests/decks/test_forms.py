import csv

import pytest

from tests.decks.samples import (
    BRANDS,
    CHRISTMAS,
    lines,
    names_in,
    pairs_in,
    read,
    said_of,
    table,
    with_taglines,
    workbook,
)
from voicecaller.rules.deck import Token


@pytest.fixture(params=[BRANDS, CHRISTMAS], ids=["brands", "christmas"])
def names(request):
    return request.param


def marked(pattern):
    return lambda names: lines(pattern.format(n=n, name=name) for n, name in enumerate(names, 1))


def fives(names):
    return [names[at : at + 5] for at in range(0, len(names), 5)]


MARKINGS = [
    *("{n}. {name}", "{n}) {name}", "({n}) {name}", "{n}: {name}", "{n} - {name}", "#{n} {name}"),
    *("{n} {name}", "{n:02}. {name}", "{n:>3}  {name}", "{n}.{name}", "{n}){name}", "1. {name}"),
    *("{n}.\t{name}", "{n},{name}", "{n}, {name}", "{n};{name};", "No. {n} {name}", "- {name}"),
    *("-{name}", "* {name}", "• {name}", "•{name}", "•\t{name}", "\uf0b7\t{name}", "- [ ] {name}"),
    *("  {name}  ", "\t{name}", "{name},", "{name};;", '"{name}"', '"{name}",', "{name}\n"),
    *("\u200b{name}\xa0", "| {name} |"),
]
NAMES_ONLY = {
    **{pattern: marked(pattern) for pattern in MARKINGS},
    "no last newline": "\n".join,
    "commas": ", ".join,
    "tight commas": ",".join,
    "semicolons": "; ".join,
    "tabs": "\t".join,
    "numbered on one line": lambda n: ", ".join(f"{i}. {name}" for i, name in enumerate(n, 1)),
    "sentence": lambda n: f"We have: {', '.join(n[:-1])}, and {n[-1]}.",
    "wrapped": lambda n: ",\n".join(map(", ".join, fives(n))),
    "grid": lambda n: table(fives(n)),
    "grid in a workbook": lambda n: workbook(fives(n)),
    "groups": lambda n: "\n".join(map(lines, fives(n))),
    "sections": lambda n: "".join(f"Bag {i}:\n{lines(g)}\n" for i, g in enumerate(fives(n))),
    "comments": lambda n: f"# From the loft\n{lines(n[:9])}## More\n{lines(n[9:])}",
    "heading": lambda n: lines(["Name", *n]),
    "title": lambda n: lines(["Our bingo box", *n]),
    "title apart": lambda n: lines(["Winter 2031", "", *n]),
    "title with a colon": lambda n: lines(["What we found:", *n]),
    "title with a comma": lambda n: lines(["Gran's, 2031", "", *n]),
    "title with a dash": lambda n: lines(["Bingo tokens - 2031", *n]),
    "title underlined": lambda n: lines(["Winter", "======", *n]),
    "title and heading": lambda n: lines(["Winter 2031", "", "Tokens", *n]),
    "title over numbers": lambda n: "Winter\n" + marked("{n}. {name}")(n),
    "title over one line": lambda n: f"Winter\n{', '.join(n)}",
    "total": lambda n: lines([*n, "", "Total: 30"]),
    "spare numbers": lambda n: marked("{n}. {name}")(n) + "31.\n32.\n",
    "numbers restart": lambda n: "".join(map(marked("{n}. {name}"), fives(n))),
    "fenced": lambda n: lines(["```text", *n, "```"]),
    "doubled spaces": lambda n: lines(name.replace(" ", "   ") for name in n),
    "one stray tab": lambda n: lines([*n[:4], f"\t{n[4]}", *n[5:]]),
    "numbered in a workbook": lambda n: workbook(enumerate(n, 1)),
    "number heading": lambda n: table([("#", "Word"), *enumerate(n, 1)]),
}


@pytest.mark.parametrize("form", NAMES_ONLY)
def test_a_list_of_names_reads_the_same_however_it_is_typed(form, names):
    assert pairs_in(NAMES_ONLY[form](names)) == [(name, "") for name in names]


def joined(joiner):
    return lambda rows: lines(joiner.join(filter(None, row)) for row in rows)


HEADER = ("Name", "Tagline")
WITH_TAGLINES = {
    "csv": lambda r: table([HEADER, *r]),
    "all quoted": lambda r: table([HEADER, *r], quoting=csv.QUOTE_ALL),
    "semicolons": lambda r: table([("Winter", ""), ("", ""), ("Brand", "Slogan"), *r], ";"),
    "excel's hint": lambda r: "sep=;\n" + table([HEADER, *r], ";"),
    "tabs, reversed": lambda r: table([row[::-1] for row in [("BRAND", "TAGLINE"), *r]], "\t"),
    "no header": table,
    "no header, tabs": lambda r: table(r, "\t"),
    "no header, semicolons": lambda r: table(r, ";"),
    "no header, reversed": lambda r: table(row[::-1] for row in r),
    "no header, tabs, reversed": lambda r: table((row[::-1] for row in r), "\t"),
    "no header, numbered": lambda r: table((n, *row) for n, row in enumerate(r, 1)),
    "no header, title": lambda r: table([("Our bingo box", ""), ("", ""), *r]),
    "ragged under a header": lambda r: table([*filter(None, row)] for row in [HEADER, *r]),
    "typed under a header": lambda r: joined(", ")([HEADER, *r]),
    "dashes": joined(" - "),
    "long dashes": joined(" — "),
    "colons throughout": lambda r: lines(map(": ".join, r)),
    "bars": joined(" | "),
    "numbered dashes": lambda r: marked("{n} - {name}")(joined(" - ")(r).splitlines()),
    "aligned": lambda r: lines(f"{name:20}{tagline}" for name, tagline in r),
    "aligned under a header": lambda r: lines(f"{a:20}{b}" for a, b in [HEADER, *r]),
    "markdown": lambda r: lines(f"| {a} | {b} |" for a, b in [HEADER, ("---", ":--"), *r]),
    "other columns": lambda r: table(
        [("No.", "Notes", "Slogan (optional)", "Brand/logo")]
        + [(n, "chipped", tagline, name) for n, (name, tagline) in enumerate(r)]
    ),
    "own word for name": lambda r: table([("Thing", "Slogan"), *r]),
    "own word for the number": lambda r: table(
        [("Token", "Brand", "Slogan"), *((n, *row) for n, row in enumerate(r))]
    ),
    "header repeated": lambda r: table([HEADER, *r[:20], HEADER, *r[20:]]),
    "workbook": lambda r: workbook([("Winter",), (), HEADER, *r]),
    "workbook, inset": lambda r: workbook([(), *(("", "", *row) for row in [HEADER, *r])]),
    "workbook, no header": workbook,
    "workbook, sideways": lambda r: workbook(zip(HEADER, *r, strict=True)),
}


@pytest.mark.parametrize("form", WITH_TAGLINES)
def test_names_and_taglines_read_the_same_however_they_are_saved(form, names):
    rows = with_taglines(names)
    assert pairs_in(WITH_TAGLINES[form](rows)) == rows


@pytest.mark.parametrize("every", [2, 10])
@pytest.mark.parametrize(
    ("joiner", "separator"), [(",", "comma"), (", ", "comma"), (": ", "colon")]
)
def test_a_comma_or_colon_on_a_few_lines_splits_them_when_asked(joiner, separator, every, names):
    rows = [(name, f"Hot, dark no {n}" * (n % every == 0)) for n, name in enumerate(names)]
    ragged = table([*filter(None, row)] for row in rows)
    content = ragged if joiner == "," else joined(joiner)(rows)
    assert f"--separator {separator}" in said_of(content)
    assert pairs_in(content, separator=separator) == pairs_in(content, taglines="2") == rows


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_title_with_a_colon_may_be_a_cell(quoting, names):
    rows = with_taglines(names)
    assert pairs_in(table([("Found:", ""), *rows], quoting=quoting)) == rows


def test_the_empty_rows_that_a_spreadsheet_saves_after_a_list_do_not_count():
    assert names_in(table(with_taglines(CHRISTMAS)) + ",\r\n" * 1_000_000) == CHRISTMAS


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding",
    [
        *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
        *("cp1252", "latin-1"),
    ],
)
def test_any_common_encoding_and_line_end_is_read(encoding, line_end, names):
    assert names_in(line_end.join(names).encode(encoding)) == names


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
@pytest.mark.parametrize("name", ["Müller", "Häagen-Dazs", "L'Oréal", "Pâté", "NESCAFÉ", "£5"])
def test_one_accent_is_enough_to_tell_windows_from_unicode(name, encoding):
    expected = [*CHRISTMAS[4:], name]
    assert names_in(lines(expected).encode(encoding)) == expected


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["mac-roman", "cp850"])
@pytest.mark.parametrize("name", ["Müller", "Häagen-Dazs", "L'Oréal", "Crème Egg", "NESCAFÉ"])
def test_a_file_from_a_mac_or_dos_draws_a_warning_whose_flag_reads_it(name, encoding, line_end):
    expected = [*CHRISTMAS[4:], name]
    content = line_end.join(expected).encode(encoding) + b"\x1a"
    assert f"--encoding {encoding}" in said_of(content)
    assert names_in(content, encoding=encoding) == expected


def test_any_other_encoding_can_be_given():
    expected = [*CHRISTMAS[4:], "Ёлка"]
    assert "--encoding" in said_of(lines(expected).encode("cp1251"))
    assert names_in(lines(expected).encode("cp1251"), encoding="cp1251") == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("name", ["雪人{}", "Ёлка {}", "{}\N{SNOWMAN}\N{SNOWMAN}", "éé{}éé"])
def test_unicode_is_read_however_unlike_english_it_is(name, encoding):
    expected = [name.format(n) for n in range(30)]
    assert names_in(lines(expected).encode(encoding)) == expected


def test_lines_pasted_from_files_in_two_encodings_are_each_read_rightly():
    content = lines(CHRISTMAS).encode() + "Crème brûlée".encode("cp1252")
    assert names_in(content) == [*CHRISTMAS, "Crème brûlée"]


def test_utf8_that_a_spreadsheet_has_garbled_is_restored():
    expected = [*CHRISTMAS, "Gran\u2019s trifle"]
    assert names_in(lines(expected).encode().decode("cp1252")) == expected


def test_optional_columns_give_the_sound_and_other_names():
    header = ("Other names", "How to say it", "Name", "Tagline")
    rows = [header, ("Shiv, Auntie; Boss", "Shivawn", "Siobhán", "-")]
    rows += [("", "", name, "") for name in CHRISTMAS]
    expected = Token("Siobhán", None, "Shivawn", ("Shiv", "Auntie", "Boss"))
    assert read(table(rows)).deck.tokens[0] == expected


@pytest.mark.parametrize(
    "name", ["7 Up", "1. FC Köln", "10:30", "4.5 stars", "'Tis the season", 'The 12" single', "#1"]
)
@pytest.mark.parametrize("pattern", ["{name}", "{n}. {name}", "{n} {name}", "- {name}"])
def test_what_only_looks_like_numbering_stays_in_the_name(name, pattern):
    expected = [*CHRISTMAS[:12], name, *CHRISTMAS[12:]]
    assert names_in(marked(pattern)(expected)) == expected


@pytest.mark.parametrize("pattern", ["{}", "Token {}", "Brand {}", "Bingo word {}"])
def test_a_deck_may_be_numbers_or_numbered_things(pattern):
    expected = [pattern.format(n) for n in range(1, 31)]
    assert names_in(lines(expected)) == expected
    assert names_in(workbook([name] for name in expected)) == expected


def test_a_heading_word_further_down_a_list_is_a_token():
    expected = [*CHRISTMAS[:2], "Name", "Say", *CHRISTMAS[2:]]
    assert names_in(lines(expected)) == names_in(", ".join(expected)) == expected


@pytest.mark.parametrize("name", ["Love, Actually", "Star Wars: Andor", "Tom - the cat"])
def test_quotes_keep_a_name_whole(name):
    reading = read(lines([*CHRISTMAS, f'"{name}"']))
    assert (reading.deck.names[-1], reading.warnings) == (name, ())


@pytest.mark.parametrize(
    ("content", "warning"),
    [
        (lines(["Wish list", *CHRISTMAS]), 'Line 1: "Wish list" was passed over as a title'),
        (lines(["Gran's", *BRANDS]), 'Line 1: "Gran\'s" was read as a token'),
        (lines(["word", *CHRISTMAS]).lower(), 'Line 1: "word" was passed over as a title'),
        (lines(["30", *CHRISTMAS]), 'Line 1: "30" was read as a token'),
        (lines(["What did you see?", *CHRISTMAS]), "a note. To leave line 1 out, add --omit 1"),
        (
            lines(["#Shed", *CHRISTMAS[:9], "#Loft", *CHRISTMAS[9:]]),
            "a note. To leave line 11 out, add --omit 11",
        ),
        (table([("Item", "Description"), *enumerate(CHRISTMAS, 1)]), "add --names 2"),
        (table([HEADER, *(("", name) for name in CHRISTMAS)]), 'Names: column 2 ("Tagline")'),
        (lines([*CHRISTMAS, "Star Wars: Andor"]), 'Line 31: "Star Wars: Andor" was read whole'),
        (table([("Name", "Price"), *((n, "50p") for n in BRANDS)]), 'column 2 ("Price")'),
        (workbook([HEADER, ("Twix", "", "Two"), *zip(BRANDS)]), 'column 3 ("Two")'),
    ],
    ids=[
        "title",
        "no title",
        "spelling list",
        *("count", "question", "hashes", "numbers", "no names"),
        "colon",
        "column",
        "stray cell",
    ],
)
def test_a_judgement_that_may_be_wrong_is_reported(content, warning):
    assert [found for found in read(content).warnings if warning in found]


def test_a_missing_tagline_is_not_filled_in_on_reading():
    assert {token.tagline for token in read(lines(BRANDS)).deck.tokens} == {None}


def test_a_small_or_hidden_sheet_beside_the_deck_is_passed_over():
    def add_sheets(book):
        book.create_sheet("Notes", 0).append(["Bought in 2031"])
        book.copy_worksheet(book["Sheet"]).sheet_state = "hidden"

    reading = read(workbook(zip(BRANDS), add_sheets))
    assert list(reading.deck.names) == BRANDS
    assert len(reading.warnings) == 1
    assert 'only "Sheet" was read' in reading.warnings[0]
