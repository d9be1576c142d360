import csv
import io
from contextlib import suppress

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from tests.decks.samples import CHRISTMAS, lines, pairs_in, read, table, workbook
from voicecaller.decks.export import as_csv
from voicecaller.decks.limits import DeckError
from voicecaller.decks.names import loosely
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


@settings(max_examples=400)
@given(JUMBLE, JUMBLE, st.sampled_from(["\n", ",\n", ", ", "\t", " - x\n"]))
def test_any_text_gives_a_playable_deck_or_a_one_line_refusal(before, after, between):
    try:
        outcome = is_playable(read(before + between.join(CHRISTMAS) + after).deck)
    except DeckError as error:
        outcome = str(error).isprintable()
    assert outcome


@given(st.sampled_from([lines(CHRISTMAS).encode(), workbook(ROWS)]), st.data())
def test_a_corrupted_file_gives_a_playable_deck_or_a_refusal(content, data):
    at = data.draw(st.integers(0, len(content)))
    junk = data.draw(st.binary(min_size=1, max_size=30))
    with suppress(DeckError):
        assert is_playable(read(content[:at] + junk + content[at + len(junk) :]).deck)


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
