import csv
import io
import json
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tests.decks.samples import (
    CHRISTMAS,
    document,
    lines,
    old_workbook,
    open_workbook,
    pairs_in,
    read,
    repacked,
    table,
    workbook,
)
from voicecaller.decks.export import as_csv
from voicecaller.decks.limits import DeckError
from voicecaller.decks.names import loosely
from voicecaller.decks.splitting import SEPARATORS
from voicecaller.words import name_key

ROWS = [(name, "") for name in CHRISTMAS]
WORD = st.text("bdfgkpxzéüZ", min_size=1, max_size=6)
PHRASE = st.builds(
    "{}{}{}".format,
    WORD,
    st.sampled_from([" ", ", ", "; ", ' "', "'", " - ", ": ", "|", "&"]),
    WORD,
)
PIECES = [*"\n\n\r,;\t|\"'#=+-@:.()[] ", " - ", "1. ", "    ", "name", "tagline", "say", "Oxo", "é"]
JUMBLE = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join)


@st.composite
def decks(draw):
    own = draw(st.lists(PHRASE, max_size=8, unique_by=loosely))
    names = draw(st.permutations([*CHRISTMAS, *own]))
    return [(name, draw(st.just("") | PHRASE)) for name in names]


def is_playable(deck):
    keys = {name_key(name) for name in deck.names}
    return 9 <= len(keys) == len(deck.tokens) <= 500 and all(keys)


@given(
    decks(),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "utf-16-be"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from([1, -1]),
    st.sampled_from([[], [("Winter", "")], [("Winter", ""), ("", "")]]),
)
def test_a_table_with_a_header_reads_back_exactly(
    rows, delimiter, line_end, encoding, quoting, order, title
):
    written = [*title, *(row[::order] for row in [("name", "tagline"), *rows])]
    text = table(written, delimiter, lineterminator=line_end, quoting=quoting)
    assert pairs_in(text.encode(encoding)) == rows


@settings(max_examples=10)
@given(decks())
def test_a_workbook_reads_back_exactly(rows):
    assert pairs_in(workbook([("name", "tagline"), *rows])) == rows


@given(decks(), st.sampled_from(",;\t|"))
def test_a_table_without_a_header_is_never_misread_in_silence(rows, delimiter):
    content = table(rows, delimiter)
    with suppress(DeckError):
        assert pairs_in(content) == rows or read(content).warnings


def outcome(content, **how):
    """A playable deck, or one clear line. If that says to leave tokens out, doing so works."""
    try:
        reading = read(content, **how)
    except DeckError as error:
        if "add --skip-bad." not in str(error):
            return str(error).isprintable()
        reading = read(content, **how | {"skip_bad": True})
    return is_playable(reading.deck) and all(map(str.isprintable, reading.warnings))


COLUMN = st.sampled_from([None, None, "1", "2", "b", "name", "all", "none", ""])
LINES = st.frozensets(st.integers(0, 33), max_size=3)
FLAGS = st.just({}) | st.fixed_dictionaries(
    {},
    optional={
        "names": COLUMN,
        "taglines": COLUMN,
        "separator": st.sampled_from(SEPARATORS),
        "skip": st.integers(0, 40),
        "omit": LINES,
        "keep": LINES,
    },
)


@settings(max_examples=400)
@given(
    JUMBLE,
    JUMBLE,
    st.sampled_from(["\n", ",\n", ", ", "\t", " - x\n", "\n- ", "|1|\n"]) | JUMBLE,
    st.sampled_from([".txt", ".md"]),
    FLAGS,
)
def test_any_text_gives_a_playable_deck_or_one_line(before, after, between, suffix, flags):
    assert outcome(before + between.join(CHRISTMAS) + after, suffix=suffix, **flags)


CELL = st.sampled_from([*CHRISTMAS, "", "", "name", "Song", "1", "7 x 8", "Free", "#", "-", "a:"])


@settings(max_examples=200)
@given(st.lists(st.lists(CELL, max_size=6), max_size=14), FLAGS)
def test_any_table_gives_a_playable_deck_or_one_line(rows, flags):
    assert outcome(table(rows), **flags)


VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | JUMBLE | st.sampled_from([CHRISTMAS, ROWS]),
    lambda inner: st.lists(inner, max_size=10) | st.dictionaries(CELL, inner, max_size=10),
    max_leaves=20,
)


@given(VALUES, FLAGS)
def test_any_json_gives_a_playable_deck_or_one_line(value, flags):
    assert outcome(json.dumps(value), **flags)


@pytest.mark.parametrize(
    ("content", "part"),
    [
        (lines(CHRISTMAS).encode("utf-16"), None),
        (workbook(ROWS), None),
        (old_workbook(ROWS), None),
        (workbook(ROWS), "sheet1"),
        (open_workbook(ROWS), "content"),
        (document(rows=ROWS), "document.xml"),
    ],
    ids=["text", "zip", "xls", "xlsx", "ods", "docx"],
)
@settings(max_examples=10)
@given(st.floats(0, 1), st.binary(min_size=1, max_size=30) | st.just(b"99999"))
def test_a_corrupted_file_gives_a_playable_deck_or_one_line(content, part, place, junk):
    def corrupted(data):
        at = int(place * len(data))
        return data[:at] + junk + data[at + len(junk) :]

    assert outcome(repacked(content, part, corrupted) if part else corrupted(content))


FIELD = st.builds("{}{}".format, JUMBLE.map(lambda text: " ".join(text.split())), WORD)


@settings(max_examples=100, suppress_health_check=list(HealthCheck))
@given(st.lists(st.tuples(FIELD, FIELD, FIELD, FIELD), min_size=1, max_size=2))
def test_an_export_holds_no_formula_and_reads_back_as_the_same_deck(extra):
    try:
        deck = read(table([("name", "tagline", "say", "aliases"), *ROWS, *extra])).deck
    except DeckError:
        assume(False)
    exported = as_csv(deck)
    cells = [cell for row in csv.reader(io.StringIO(exported)) for cell in row]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@\t\r "))]
    assert read(exported).deck == deck
