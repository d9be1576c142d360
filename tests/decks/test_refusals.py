import datetime
import io
import zipfile

import pytest

from tests.decks.samples import BRANDS, CHRISTMAS, lines, names_in, read, table, workbook
from voicecaller.decks.limits import MAX_BYTES, DeckError

ROWS = [(name, "") for name in CHRISTMAS]
HEADER = ("name", "tagline")
WISHES = [f"Wish {n}" for n in range(501)]


def refusal(content):
    with pytest.raises(DeckError) as raised:
        read(content)
    message = str(raised.value)
    assert message.isprintable()
    assert len(message) < 250
    return message


def repacked(content, part, change):
    out = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if part in name else old.read(name))
    return out.getvalue()


def test_a_deck_has_25_to_500_tokens():
    assert len(names_in(lines(WISHES[:25]))) == 25
    assert len(names_in(lines(WISHES[:500]))) == 500
    assert "only 24 tokens, and a deck needs at least 25" in refusal(lines(WISHES[:24]))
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


def test_a_workbook_is_measured_unpacked():
    padded = repacked(workbook(ROWS), "sheet1", lambda xml: xml + b" " * MAX_BYTES)
    assert len(padded) < 20_000
    assert "unpacks to over 5 MB" in refusal(padded)


def test_a_workbook_cannot_grow_through_xml_entities():
    entity = b'<!DOCTYPE a [<!ENTITY e "x">]><worksheet'
    grown = repacked(workbook(ROWS), "sheet1", lambda xml: xml.replace(b"<worksheet", entity))
    assert "not an Excel workbook" in refusal(grown)


def test_a_workbook_cannot_keep_the_reader_walking_over_empty_rows():
    far = repacked(workbook(ROWS), "sheet1", lambda xml: xml.replace(b'r="30"', b'r="999999999"'))
    assert "spread too widely" in refusal(far)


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
    ],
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


def test_another_name_may_not_be_some_other_token():
    content = table([("name", "aliases"), *ROWS, ("Rudolph", "Rudy; reindeer")])
    assert 'line 32: "reindeer" is a duplicate of "Reindeer" on line 24' in refusal(content)


def second_deck(book):
    book.copy_worksheet(book.active)


AMBIGUOUS = {
    "comma": (lines([*CHRISTMAS, "Love, Actually"]), "line 31", "one token, two"),
    "two brands": (lines([*BRANDS, "Twix,Oxo"]), "line 31", "one token, two"),
    "like columns": (table(zip(CHRISTMAS, CHRISTMAS[::-1], strict=True)), "line 1", "may be"),
    "short table": (table((n, f"{n} time") for n in CHRISTMAS[:20]), "line 1", "or a tagline"),
    "third column": (table((n, f"{n} time", n[::-1]) for n in CHRISTMAS), "line 1", "third column"),
    "two name columns": (
        table([("Name", "Brand", "Slogan"), *[("a", "b")] * 30]),
        "line 1",
        "both",
    ),
    "no name column": (table([("say", "tagline"), *ROWS]), "line 1", "no column is headed"),
    "no name": (table([HEADER, *ROWS, ("", "Ho ho ho")]), "line 32", "has no name"),
    "spare cell": (table([HEADER, ("Twix", "a", "b"), *ROWS]), "line 2", "under no heading"),
    "open quote": (table([HEADER]) + 'Twix,"Two\n' + table(ROWS), "line 2", "not closed"),
    "line break": (table([HEADER, ("Twix\nOxo", ""), *ROWS]), "line 2", "line break"),
    "after a break": (table([HEADER, ("Twix", "a\nb"), ("", "c"), *ROWS]), "line 4", "no name"),
    "and": (f"{', '.join(CHRISTMAS)}, Gold and myrrh", "line 1", "one token or two"),
    "wrapped mid-name": (
        f"{', '.join(BRANDS[:14])},\n{', '.join(BRANDS[14:])}, Red\nBull, Twix",
        "line 2",
        "one token or two",
    ),
    "escape": (lines([*CHRISTMAS, "\x1b[2JTwix"]), "line 31", "control character (U+001B)"),
    "nul": (lines([*CHRISTMAS, "Tw\0ix"]), "line 31", "control character (U+0000)"),
    "lost letter": (lines([*CHRISTMAS, "Caf\ufffd"]), "line 31", "lost a letter"),
    "emoji": (lines([*CHRISTMAS, "\N{CHRISTMAS TREE}"]), "line 31", "no letter or digit"),
    "error": (lines([*CHRISTMAS, "#NAME?"]), "line 31", "spreadsheet's error"),
    "date": (workbook([*ROWS, [datetime.date(2031, 11, 7)]]), "line 31", "into a date"),
    "formula": (workbook([*ROWS, ["=A1"]]), "line 31", "formula with no value"),
    "two sheets": (workbook(ROWS, second_deck), '"Sheet" and "Sheet Copy"', "hide all but one"),
}


@pytest.mark.parametrize("case", AMBIGUOUS)
def test_what_cannot_be_read_for_sure_is_refused_with_its_place_and_cause(case):
    content, place, cause = AMBIGUOUS[case]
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
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "Office file"),
        (b"<html><ul>", "web page"),
        (b'{"tokens": []}', "JSON"),
        (bytes(range(256)) * 9, "not text"),
        (workbook(ROWS)[:900], "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_of_another_kind_is_named(content, cause):
    assert cause in refusal(content)
