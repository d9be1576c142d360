"""Lists that were made for some other program, or for no program at all."""

import datetime
import json

import pytest

from tests.decks.samples import (
    CHRISTMAS,
    PHRASES,
    document,
    lines,
    names_in,
    old_workbook,
    open_workbook,
    pairs_in,
    said_of,
    table,
    workbook,
)

BANDS = [f"The {name} Brothers" for name in CHRISTMAS]
MOMENT = datetime.datetime(2031, 3, 4, 9, 30)


@pytest.fixture(params=[PHRASES, CHRISTMAS, CHRISTMAS[:9]], ids=["phrases", "words", "nine"])
def names(request):
    return request.param


def bare(names):
    return [(name, "") for name in names]


def beside(header, *others, order=1, delimiter=","):
    """A table with the names first, or last, and a function of the row for each other column."""

    def make(names):
        rows = [(name, *(other(n) for other in others)) for n, name in enumerate(names)]
        return table((row[::order] for row in [header, *rows] if row), delimiter)

    return make


def weight(n):
    return 1 + n % 3


def stamp(n):
    return f"3/{n + 1}/2031 9:{n + 10}:00"


def bullets(names):
    return lines(f"- {name}" for name in names)


def noted(item, note, every=4):
    return lambda names: lines(
        item.format(name, n + 1) + f"\n{note} {n}" * (n % every == 1)
        for n, name in enumerate(names)
    )


def grouped(names):
    return [names[at : at + 5] for at in range(0, len(names), 5)]


def styled(style, names):
    return [(name, style) for name in names]


TEXT = {
    "weights": beside(("Square", "Weight"), weight),
    "weights first": beside(("Phrase", "Odds"), weight, order=-1, delimiter=";"),
    "all weights differ": beside(("Happening", "Score"), lambda n: (n * 37) % 101),
    "fractions": beside(("Thing to spot", "How likely"), lambda n: n / 40, delimiter="\t"),
    "weights, no header": beside((), weight),
    "unknown words over labels": beside(("Motiv", "Stufe"), lambda n: ("leicht", "schwer")[n % 2]),
    "id and category": beside(("text", "category", "id"), lambda n: "ab"[n % 2], str, order=-1),
    "phrase and notes": beside(("Phrase", "Notes"), lambda n: "Rare" * (n == 3)),
    "form": beside(("What should be on the card?", "Timestamp"), stamp, order=-1),
    "form in German": beside(("Dein Vorschlag", "Zeitstempel"), stamp, order=-1),
    "form with names": beside(
        ("Your idea", "Name", "Email Address", "Timestamp"),
        *(BANDS.__getitem__, "fan{}@example.org".format, stamp),
        order=-1,
    ),
    "form that asks who": beside(
        ("What will happen?", "What is your name?", "Timestamp"), BANDS.__getitem__, stamp, order=-1
    ),
    "form from Microsoft": beside(
        ("What will happen?", "Name", "Completion time"), BANDS.__getitem__, stamp, order=-1
    ),
    "dates in words": beside(("Idea", "Sent"), "Jun {}, 2031 10:30 AM".format, order=-1),
    "dates with a day": beside(("Idea", "Sent"), "Mon, {} June 2031".format, order=-1),
    "times of day": beside(("What happens", "When"), "10:{:02} am".format, order=-1),
    "points": beside(("Moment", "Worth"), "{} pts".format),
    "values": beside(("Thing", "Value"), lambda n: n * 7),
    "numbered squares": beside(("Description", "Square"), lambda n: n + 1, order=-1),
    "places on a card": beside(("Phrase", "Cell"), "B{}".format, order=-1),
    "long heading": beside(("Thing to spot", "Category"), lambda n: "ab"[n % 2] * 3, order=-1),
    "numbered under a hash": beside(("Word", "#"), str, order=-1, delimiter="\t"),
    "form in a workbook": lambda n: workbook([("Start time", "Idea"), *((MOMENT, x) for x in n)]),
    **{
        f"headed {title}": lambda n, title=title: lines([title, *n])
        for title in ("Table 1", "Sheet1", "Column1", "Squares", "text", "Prompts", "Phrase")
    },
    "table 1 over a header": lambda n: "Table 1,\n" + beside(("Square", "Weight"), weight)(n),
    "front matter": lambda n: f"---\nlayout: card\ntags:\n  - one\n---\n{bullets(n)}",
    "toml front matter": lambda n: f'+++\ntitle = "Match day"\n+++\n\n{lines(n)}',
    "front matter with a comment": lambda n: f"---\n# Ours\nlayout: card\n...\n{lines(n)}",
    **{
        f"sections like {label}": lambda n, label=label: "".join(
            f"{label.format(at)}\n{lines(group)}\n" for at, group in enumerate(grouped(n))
        )
        for label in ("[Bag {}]", "== Bag {} ==", "Bag {}\n-----")
    },
    "short notes": noted("{0}", "    rare"),
    "plain notes under bullets": noted("- {0}", "  Once"),
    "notes under bullets": noted("- {0}", "  - only once"),
    "notes under numbers": noted("{1}. {0}", "   * Twice"),
    "notes under plain lines": noted("{0}", "    only if the referee sees it"),
    "notes after a tab": noted("{0}", "\t(ask the table about this)"),
    "nested groups": lambda n: "".join(
        f"- Part {at}\n" + lines(f"  - {name}" for name in g) for at, g in enumerate(grouped(n))
    ),
    "json": json.dumps,
    "json as typed": lambda n: "```json\n// Ours\n[\n" + lines(f'"{x}",' for x in n) + "]\n```",
    "json in an object": lambda n: json.dumps({"title": "Ours", "size": 5, "squares": n}),
    "json beside tags": lambda n: json.dumps({"tags": ["a", "b"], "card": {"words": n}}, indent=1),
    "json objects": lambda n: json.dumps([{"name": name} for name in n]),
    "json with ids": lambda n: json.dumps([{"id": at, "cellText": x} for at, x in enumerate(n)]),
    "json of any key": lambda n: json.dumps([{"was": x, "hard": False, "tags": []} for x in n]),
    "json in tiers": lambda n: json.dumps([[{"name": x} for x in g] for g in grouped(n)]),
    "json in groups": lambda n: json.dumps([{"set": "a", "of": n[:4]}, {"set": "b", "of": n[4:]}]),
    "json in tiers, with tags": lambda n: json.dumps(
        [[{"name": x, "types": ["a"]} for x in g] for g in grouped(n)]
    ),
    "json by number": lambda n: json.dumps(dict(enumerate(n, 1))),
    "json of weights": lambda n: json.dumps({name: weight(at) for at, name in enumerate(n)}),
    "json grid": lambda n: json.dumps(grouped(n)),
    "xls": lambda n: old_workbook(zip(n)),
    "ods": lambda n: open_workbook([("Our bingo list",), *zip(n)]),
    "docx": lambda n: document([("Ours", "Title"), *styled(None, n)]),
    "docx list": lambda n: document(
        [("Ours", "Heading 1"), ("Shout, if you see one.", None), *styled("List Number", n)]
    ),
    "docx notes": lambda n: document(
        [*styled("List Bullet", n[:3]), ("Once", "List Bullet 2"), *styled("List Bullet", n[3:])]
    ),
    "docx grid": lambda n: document([("Ours", "Title")], grouped(n)),
}
MARKDOWN = {
    "prose": lambda n: f"# Ours\n\nShout, if you see one.\n\n{bullets(n)}\nThanks to [all](a).\n",
    "front matter": lambda n: f"---\ntags:\n  - one\n---\n# Ours\n\nShout.\n\n{bullets(n)}",
    "markup": lambda n: bullets([f"**{n[0]}**", f"[{n[1]}](http://a.b)", f"`{n[2]}`", *n[3:]]),
    "tasks": lambda n: "<!--\nhidden\n-->\n" + lines(f"* [ ] {name} <!-- x -->" for name in n),
    "sections": lambda n: "".join(f"## Part\n\nEasy.\n\n{bullets(g)}\n" for g in grouped(n)),
    "paragraphs": lambda n: "![logo](a.png)\n\n" + "\n\n".join(n),
    "fenced": lambda n: lines(["# Ours", "```", *n, "```"]),
    "one column": lambda n: lines(f"| {name} |" for name in ["Seen", "---", *n]),
    "grid": lambda n: lines(map(" | ".join, [list("ABCDE"), ["---"] * 5, *grouped(n)])),
}


@pytest.mark.parametrize("form", TEXT)
def test_only_the_names_become_tokens(form, names):
    found = pairs_in(TEXT[form](names))
    assert found == bare(names)


@pytest.mark.parametrize("form", MARKDOWN)
def test_only_the_names_in_markdown_become_tokens(form, names):
    assert pairs_in(MARKDOWN[form](names), suffix=".md") == bare(names)


def test_unknown_words_over_sentences_are_a_header(names):
    pairs = [(name, f"{name} is here again") for name in names]
    assert pairs_in(table([("Tier", "Satz"), *pairs])) == pairs


def markdown_table(rows):
    return lines(f"| {' | '.join(row)} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]])


SAVES = {
    "csv": table,
    "markdown": markdown_table,
    "xls": old_workbook,
    "ods": open_workbook,
    "docx": lambda rows: document(rows=rows),
    "json": lambda rows: json.dumps([dict(zip(rows[0], row, strict=True)) for row in rows[1:]]),
}


@pytest.mark.parametrize("save", SAVES)
@pytest.mark.parametrize("order", [1, -1])
def test_a_song_is_the_name_and_its_artist_the_tagline(save, order):
    songs = list(zip([*PHRASES, "Hello, Goodbye - Live"], BANDS, strict=False))
    content = SAVES[save]([row[::order] for row in [("Song title", "Artist"), *songs]])
    assert pairs_in(content, suffix=".md") == songs


@pytest.mark.parametrize(
    "header",
    [
        ("Track name", "Artist name", "Album", "Playlist name", "ISRC"),
        ("Title", "Artist", "Album Name", "Genre", "Track ID"),
        ("Song Name", "Band", "Album Title", "Set", "Video ID"),
        ("Name", "Artist Name(s)", "Album Artist Name(s)", "Added By", "Track URI"),
    ],
)
@pytest.mark.parametrize("order", [1, -1])
def test_a_playlist_gives_its_songs(header, order):
    songs = [(name, BANDS[n % 20]) for n, name in enumerate(PHRASES)]
    rows = [(*song, CHRISTMAS[n], "Mix", f"GBX{n * 977}") for n, song in enumerate(songs)]
    assert pairs_in(table(row[::order] for row in [header, *rows])) == songs


@pytest.mark.parametrize("first", ["{0} - {1}", "{0}\t{1}"])
def test_a_tab_or_a_dash_splits_even_one_line(first):
    content = lines([first.format("Well, well", "Said: twice"), *PHRASES])
    assert pairs_in(content) == [("Well, well", "Said: twice"), *bare(PHRASES)]


@pytest.mark.parametrize(
    "odd",
    [
        ["Oh, come on", "Yes, yes, yes", "1,000 fans", "Goal; no goal"],
        ["Rocky: The Return", "Rocky: The End", "Kick-off at 3:15"],
        ["Sub (rule: once, only)", "Chant (any - even ours)", "Flag (red; or not)"],
        ['"Ref" is shouted', '"Man on" or "away"', 'He says "no, never"'],
    ],
    ids=["commas", "subtitles", "brackets", "quotes"],
)
@pytest.mark.parametrize("pattern", ["{}", "- {}"])
def test_punctuation_on_a_few_lines_is_part_of_the_name(odd, pattern, names):
    expected = [*odd[:1], *names, *odd[1:]]
    assert pairs_in(lines(map(pattern.format, expected))) == bare(expected)


@pytest.mark.parametrize("speakers", [1, 12])
def test_a_quotation_on_every_line_is_no_tagline_if_its_speakers_repeat(speakers):
    sayings = [f'{CHRISTMAS[n % speakers]} says "{text}"' for n, text in enumerate(PHRASES)]
    assert names_in(lines(sayings)) == sayings


@pytest.mark.parametrize("name", ["Deck the halls", "Deck chair"])
def test_a_first_name_with_deck_in_it_is_no_title(name):
    assert names_in(lines([name, *CHRISTMAS])) == [name, *CHRISTMAS]


def test_a_heading_with_a_colon_is_passed_over_among_names_with_colons():
    pairs = [(name, f"{name} is here") for name in CHRISTMAS]
    written = [": ".join(pair) for pair in pairs]
    assert pairs_in(lines([*written[:9], "", "Loft:", *written[9:]])) == pairs


def test_sums_are_the_names_if_their_results_repeat():
    pairs = [(f"{a} x {b}", str(a * b)) for a in range(2, 7) for b in range(2, 8)]
    assert pairs_in(table([("Problem", "Result"), *pairs])) == pairs


def test_series_with_subtitles_on_most_lines_stay_whole():
    films = [f"{CHRISTMAS[n // 2]}: {name}" for n, name in enumerate(PHRASES)]
    assert names_in(lines(films)) == films


@pytest.mark.parametrize("sign", [" x ", "x", " \xd7 ", " + ", " - ", "/", " \xf7 ", " times "])
@pytest.mark.parametrize("order", [1, -1])
def test_sums_are_read_whole(sign, order):
    sums = [sign.join(map(str, (a, b)[::order])) for a in (1, 2, 11) for b in range(1, 13)]
    assert pairs_in(lines(sums)) == bare(sums)


def test_a_note_is_no_duplicate_of_its_sharp_or_its_flat():
    notes = [f"{note}{sign}" for note in "CDG" for sign in ("", "#", "♭")]
    assert names_in(lines(notes)) == notes


def test_sums_that_differ_only_in_their_sign_are_not_duplicates():
    sums = [f"{n} {sign} 2" for n in (4, 6, 8) for sign in "\xd7\xf7+-"]
    assert names_in(lines(sums)) == sums


@pytest.mark.parametrize(
    ("header", "line"),
    [
        ("Question,Answer", "{1},{0}"),
        ("Answer\tClue", "{0}\t{1}"),
        ("Sum;Result", "{1};{0}"),
        *(("", line) for line in ("{0} - {1}", "{0},{1}", "{0}: {1}", "{0} = {1}")),
    ],
)
@pytest.mark.parametrize("clue", ["7 x {}", "{} sevens"])
def test_an_answer_is_the_name_and_its_sum_the_clue(header, line, clue):
    pairs = [(str(7 * n), clue.format(n)) for n in range(1, 13)]
    assert pairs_in(lines([header, *(line.format(*pair) for pair in pairs)])) == pairs


@pytest.mark.parametrize("count", [9, 16, 24])
@pytest.mark.parametrize("line", ["{0},{1}", "{0}: {1}", "{0} - {1}"])
def test_a_small_deck_may_have_clues(count, line):
    pairs = list(zip(CHRISTMAS, (f"{text} in December" for text in PHRASES[:count]), strict=False))
    assert pairs_in(lines(line.format(*pair) for pair in pairs)) == pairs


@pytest.mark.parametrize("header", ["B,I,N,G,O", "b,i,n,g,o", "Our card,,,,\nL,I,N,G,O"])
def test_a_card_is_read_without_its_letters_or_its_free_square(header):
    squares = [*PHRASES[:12], "FREE SPACE", *PHRASES[12:24]]
    content = f"{header}\n" + table(squares[at : at + 5] for at in range(0, 25, 5))
    assert names_in(content) == PHRASES[:24]


def test_a_word_that_may_be_a_heading_is_kept_among_its_like_and_queried():
    shapes = ["Square", *(name for name in CHRISTMAS if " " not in name)]
    assert names_in(lines(shapes)) == shapes
    assert "--omit 1" in said_of(lines(shapes))


def test_every_line_that_is_passed_over_is_reported():
    written = [
        "---",
        "by: me",
        "---",
        "Match day",
        "",
        "# Ours",
        "Early:",
        *bullets(PHRASES).split("\n"),
    ]
    written[12:12] = ["  - only once"]
    said = said_of(lines([*written, "Total: 27"]))
    assert [n for n in range(1, 40) if f"Line {n}: " in said] == [2, 4, 6, 7, 13, 37]
