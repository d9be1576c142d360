import datetime
import json

import pytest
import xlwt

from tests.decks.samples import (
    BRANDS,
    CHRISTMAS,
    document,
    lines,
    names_in,
    old_workbook,
    open_workbook,
    read,
    repacked,
    said_of,
    saved,
    table,
    workbook,
)
from voicecaller.decks.limits import MAX_BYTES, MAX_MARKUP, DeckError

ROWS = [(name, "") for name in CHRISTMAS]
HEADER = ("name", "tagline")
WISHES = [f"Wish {n}" for n in range(501)]


def refusal(content, **how):
    with pytest.raises(DeckError) as raised:
        read(content, **how)
    message = str(raised.value)
    assert message.isprintable()
    assert len(message) < 250
    return message


def test_a_deck_has_9_to_500_tokens():
    assert len(names_in(lines(WISHES[:9]))) == 9
    assert len(names_in(lines(WISHES[:500]))) == 500
    assert "only 8 tokens, and a deck needs at least 9" in refusal(lines(WISHES[:8]))
    assert "501 tokens, and a deck may have at most 500" in refusal(lines(WISHES))


@pytest.mark.parametrize("column", range(4))
def test_a_field_has_at_most_200_characters(column):
    def with_field(length):
        row = ["Twix", "", "", ""]
        row[column] = "é" * length
        return table([("name", "tagline", "say", "aliases"), row, *ROWS])

    assert len(names_in(with_field(200))) == 31
    assert refusal(with_field(201)).startswith("line 2:")
    assert "over 200 characters" in refusal(with_field(201))


def test_a_file_has_at_most_5_mb():
    full = lines(CHRISTMAS).encode().ljust(MAX_BYTES, b"\n")
    assert names_in(full) == CHRISTMAS
    assert "over 5 MB" in refusal(full + b"\n")


@pytest.mark.parametrize(
    ("content", "part"),
    [(workbook(ROWS), "sheet1"), (open_workbook(ROWS), "content"), (document(), "document.xml")],
    ids=["xlsx", "ods", "docx"],
)
def test_a_zipped_file_is_measured_unpacked(content, part):
    padded = repacked(content, part, lambda xml: xml + b" " * MAX_BYTES)
    assert len(padded) < 50_000
    assert "unpacks to over 5 MB" in refusal(padded)


def test_a_workbook_cannot_grow_through_xml_entities():
    def with_entity(xml):
        declared = b'<!DOCTYPE a [<!ENTITY e "Twix">]><worksheet'
        return xml.replace(b"<worksheet", declared).replace(b"</sheetData>", b"&e;</sheetData>")

    assert names_in(repacked(workbook(ROWS), "sheet1", with_entity)) == CHRISTMAS


def with_far_row():
    return repacked(workbook(ROWS), "sheet1", lambda xml: xml.replace(b'30"', b'999999999"'))


def with_cell(place):
    return workbook(ROWS, lambda book: book.active.__setitem__(place, "Oops"))


def xls_with_corners():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Sheet1")
    sheet.write(0, 0, "Twix")
    sheet.write(65535, 255, "Oops")
    return saved(book)


def ods_repeating(rows, columns):
    return open_workbook(
        ROWS,
        f'<table:table-row table:number-rows-repeated="{rows}"><table:table-cell '
        f'table:number-columns-repeated="{columns}" office:value-type="float" office:value="1"/>'
        "</table:table-row>",
    )


def test_a_document_cannot_grow_through_merged_cells():
    span = b'<w:tcPr><w:gridSpan w:val="999999999"/>'
    wide = repacked(document(rows=ROWS), "document.xml", lambda x: x.replace(b"<w:tcPr>", span))
    assert names_in(wide) == CHRISTMAS


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: with_cell("XFD1048576"), "as far as XFD1048576"),
        (with_far_row, "as far as A999999999"),
        (xls_with_corners, "spread too widely"),
        (lambda: ods_repeating(50_000, 1000), "spread too widely"),
        (lambda: ods_repeating(1000, 100), "far more entries"),
    ],
    ids=["xlsx", "far row", "xls", "ods", "full ods"],
)
def test_a_tiny_file_cannot_become_a_huge_sheet(make, cause):
    assert cause in refusal(make())


def test_a_stray_cell_that_is_not_far_off_is_only_reported():
    assert names_in(with_cell("Z999")) == CHRISTMAS
    assert '"Oops"' in said_of(with_cell("Z999"))


def test_a_formula_with_no_value_is_reported():
    assert "Cell A31 is an error or a formula" in said_of(workbook([*ROWS, ["=A1"]]))
    assert "Cell A31 is an error or a formula" in said_of(workbook([*ROWS, ["#N/A"]]))


@pytest.mark.parametrize("save", [table, workbook, json.dumps])
def test_a_file_has_at_most_half_a_million_characters(save):
    assert "over 500,000 characters" in refusal(save([(name, "a" * 17_000) for name in CHRISTMAS]))


def test_markdown_has_a_limit_of_its_own():
    full = lines(CHRISTMAS).ljust(MAX_MARKUP)
    assert names_in(full, suffix=".md") == CHRISTMAS
    assert "over 100,000 characters" in refusal(full + " ", suffix=".md")


@pytest.mark.parametrize(
    "unit",
    [
        "a\n",
        "a,",
        ",",
        '"',
        '"a\n',
        "a",
        "a ",
        "a  ",
        "- ",
        "1. ",
        "a - ",
        "a\u0301\u0323",
        "(",
        "é",
        "[",
        "\n",
        "(a" * 1400 + "\n",
    ],
    ids=lambda unit: unit[:4],
)
def test_a_file_full_of_one_thing_is_refused(unit):
    """It would hang the suite if any step took more than linear time."""
    assert refusal(unit * (MAX_BYTES // len(unit.encode())))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        *(("KitKat", "KitKat"), ("KitKat", "kit kat"), ("Nescafé", "NESCAFE"), ("Ål", "A\u030al")),
        *(("M&M's", "M and Ms"), ("Irn-Bru", "Irn Bru"), ("7UP", "Seven Up"), ("Oxo", "Oxo™")),
    ],
)
def test_a_duplicate_is_refused_with_both_lines(one, other):
    message = refusal(lines([*CHRISTMAS[:2], one, *CHRISTMAS[2:], "", other]))
    assert message.startswith("line 33:")
    assert f'duplicate of "{one}" on line 3' in message


def test_every_fault_is_named_at_once():
    message = refusal(lines([*CHRISTMAS, "elf", "?!", "IVY"]))
    assert all(part in message for part in ('31: "elf"', '32: "?!"', '33: "IVY"'))


def test_too_few_tokens_are_refused_with_what_was_passed_over():
    assert "add --keep 1" in refusal(lines(["Wish list", *CHRISTMAS[:8]]))


def test_whole_lines_are_offered_only_if_that_would_end_the_duplicates():
    assert "--separator" not in refusal(lines([*CHRISTMAS, "Twix - two", "Elf"]))


# What reads in two ways, and what is said of it in a warning or a refusal.
AMBIGUOUS = {
    "comma": (lines([*CHRISTMAS, "Love, Actually"]), 'Line 31: "Love, Actually" was read whole'),
    "two brands": (lines([*BRANDS, "Twix,Oxo"]), 'Line 31: "Twix,Oxo" was read whole'),
    "like columns": (table(zip(CHRISTMAS, CHRISTMAS[::-1], strict=True)), "add --names 2"),
    "short table": (table((n, f"{n} time") for n in CHRISTMAS[:20]), "add --names 2"),
    "third column": (table((n, f"{n} time", n[::-1]) for n in CHRISTMAS), "line 1: no header"),
    "two name columns": (
        table([("Name", "Brand"), *zip(CHRISTMAS, BRANDS, strict=True)]),
        'Ignored: column 2 ("Brand")',
    ),
    "no name column": (table([("say", "tagline"), *ROWS]), 'Names: column 1 ("say")'),
    "no name": (table([HEADER, *ROWS, ("", "Ho ho ho")]), 'Line 32: ",Ho ho ho" was passed over'),
    "spare cell": (table([HEADER, ("Twix", "a", "b"), *ROWS]), 'Ignored: column 3 ("b")'),
    "open quote": (table([HEADER]) + 'Twix,"Two\n' + table(ROWS), "a quotation that is not closed"),
    "line break": (table([HEADER, ("Twix\nOxo", ""), *ROWS]), "has a line break"),
    "after a break": (table([HEADER, ("Twix", "a\nb"), ("", "c"), *ROWS]), 'Line 4: ",c"'),
    "and": (f"{', '.join(CHRISTMAS)}, Gold and myrrh", '"Gold and myrrh" was read as one token'),
    "wrapped mid-name": (
        f"{', '.join(BRANDS[:14])},\n{', '.join(BRANDS[14:])}, Red\nBull, Twix",
        'Line 2: "Red" was read as a whole name',
    ),
}


@pytest.mark.parametrize("case", AMBIGUOUS)
def test_what_cannot_be_read_for_sure_is_never_read_in_silence(case):
    content, said = AMBIGUOUS[case]
    assert said in said_of(content)


FAULTY = {
    "escape": (lines([*CHRISTMAS, "\x1b[2JTwix"]), "line 31", "control character"),
    "nul": (lines([*CHRISTMAS, "Tw\0ix"]), "line 31", "control character"),
    "lost letter": (lines([*CHRISTMAS, "Caf\ufffd"]), "line 31", "lost a letter"),
    "emoji": (lines([*CHRISTMAS, "\N{CHRISTMAS TREE}"]), "line 31", "no letter or digit"),
    "error": (lines([*CHRISTMAS, "#NAME?"]), "line 31", "spreadsheet's error"),
    "date": (workbook([*ROWS, [datetime.date(2031, 11, 7)]]), "line 31", "is a date"),
    "after a break": (table([HEADER, ("Twix", "a\nb"), ("twix", ""), *ROWS]), "line 4", "line 2"),
    "json": ('["Twix",\n"Oxo" "Lego"]', "line 2", "JSON is broken"),
}


@pytest.mark.parametrize("case", FAULTY)
def test_a_fault_is_refused_with_its_place_and_cause(case):
    content, place, cause = FAULTY[case]
    assert place in refusal(content)
    assert cause in refusal(content)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no tokens"),
        (b" \r\n,,\r\n", "no tokens"),
        (workbook([]), "no tokens"),
        (b"%PDF-1.7\n", "a PDF"),
        (b"{\\rtf1\\ansi Twix}", "rich text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "damaged, locked"),
        (b"<html><ul>", "web page"),
        (b'{"tokens": []}', "no tokens"),
        (bytes(range(256)) * 9, "not text"),
        (workbook(ROWS)[:900], "damaged"),
        (old_workbook(ROWS)[:900], "damaged"),
        (b"[" * 9000, "no list of tokens"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_named(content, cause):
    assert cause in refusal(content)
