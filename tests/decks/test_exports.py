"""What word processors and flash-card programs save, and lines that might pass for tokens."""

import json

import pytest
import yaml

from tests.decks.samples import (
    CHRISTMAS,
    PHRASES,
    document,
    lines,
    names_in,
    pairs_in,
    read,
    repacked,
    said_of,
    table,
)
from voicecaller.decks.limits import MAX_MARKUP, DeckError

WORDS = [name for name in CHRISTMAS if " " not in name][:12]
CARDS = [(name, f"Is it clue {n}, or not?") for n, name in enumerate(WORDS)]


def run(text):
    return f"<w:r><w:t>{text}</w:t></w:r>"


def paragraph(*parts):
    return f"<w:p>{''.join(parts)}</w:p>"


def control(content, properties=""):
    return f"<w:sdt><w:sdtPr>{properties}</w:sdtPr><w:sdtContent>{content}</w:sdtContent></w:sdt>"


def row(content, properties=""):
    return f"<w:tr><w:trPr>{properties}</w:trPr><w:tc>{paragraph(content)}</w:tc></w:tr>"


def ending_with(xml):
    end = b"<w:sectPr"
    content = document((name, None) for name in WORDS)
    return repacked(content, "word/document.xml", lambda was: was.replace(end, xml.encode() + end))


BLUE, BERRY = run("Blue"), run("berry")
BLUEBERRIES = {
    "an insertion": paragraph(BLUE, f"<w:ins>{BERRY}</w:ins>"),
    "a deletion": paragraph(BLUE, "<w:del><w:r><w:delText>bell</w:delText></w:r></w:del>", BERRY),
    "a move": paragraph(f"<w:moveFrom>{BERRY}</w:moveFrom>", BLUE, f"<w:moveTo>{BERRY}</w:moveTo>"),
    "joined lines": paragraph("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", BLUE) + paragraph(BERRY),
    "a deleted row": f"<w:tbl>{row(run('Plum'), '<w:del/>')}{row(BLUE + BERRY)}</w:tbl>",
    "a control round a line": control(paragraph(BLUE, BERRY)),
    "a control round a row": f"<w:tbl>{control(row(BLUE + BERRY))}</w:tbl>",
    "nested controls": paragraph(control(BLUE + control(f"<w:ins>{BERRY}</w:ins>"))),
    "an empty control": paragraph(BLUE, BERRY, control(run("Click here"), "<w:showingPlcHdr/>")),
    "contents": control(paragraph(run("Contents")), "<w:docPartObj/>") + paragraph(BLUE, BERRY),
    "a smart tag": paragraph(f"<w:smartTag>{BLUE}</w:smartTag><w:fldSimple>{BERRY}</w:fldSimple>"),
}


@pytest.mark.parametrize("form", BLUEBERRIES)
def test_a_word_file_is_read_as_it_shows_with_its_changes_accepted(form):
    assert names_in(ending_with(BLUEBERRIES[form])) == [*WORDS, "Blueberry"]


def test_words_that_a_word_file_keeps_elsewhere_are_not_lost_in_silence():
    box = f"<w:r><w:pict><w:txbxContent>{paragraph(BLUE)}</w:txbxContent></w:pict></w:r>"
    assert "text boxes were not read" in said_of(ending_with(paragraph(box)))


RECORDS = [{"question": clue, "answer": name} for name, clue in CARDS]
YAML = {
    "records": yaml.safe_dump(RECORDS),
    "fenced": f"```yaml\n{yaml.safe_dump(RECORDS)}```\n",
    "records under a title": yaml.safe_dump({"title": "Quiz", "cards": RECORDS}),
    "ragged records": yaml.safe_dump(
        [{"img": "a.png", **RECORDS[0], "hints": [{"text": "No"}]}, *RECORDS[1:]]
    ),
    "a mapping": yaml.safe_dump(dict(CARDS), sort_keys=False, allow_unicode=True),
    "typed pairs": lines(f"- {name}: {clue}" for name, clue in CARDS),
}


@pytest.mark.parametrize("form", YAML)
@pytest.mark.parametrize("suffix", [".yaml", ".YML", ""])
def test_yaml_gives_its_values_and_never_its_keys(form, suffix):
    assert pairs_in(YAML[form], suffix=suffix) == CARDS


@pytest.mark.parametrize("suffix", [".yaml", ""])
def test_short_lists_in_yaml_are_one_deck(suffix):
    groups = (f" bag{at}: [{', '.join(WORDS[at : at + 3])}]" for at in range(0, 12, 3))
    assert names_in(lines(["loft:", *groups]), suffix=suffix) == WORDS


@pytest.mark.parametrize("pattern", ["- {}", "{}", "- name: '{}'"])
def test_a_name_in_yaml_stays_as_it_is_written(pattern):
    names = [*WORDS, "No", "10:30", "007", "null"]
    assert names_in(lines(map(pattern.format, names)), suffix=".yaml") == names


def test_a_colon_in_one_item_of_yaml_is_part_of_its_name():
    names = [*WORDS, "Star Wars: Andor"]
    assert names_in(lines(f"- {name}" for name in names), suffix=".yaml") == names


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        ('- Elf\n- "Ivy\n- [', "the YAML is broken"),
        ("a: &a [x, x]\nb: &b [*a, *a]", "refers back to its own lists"),
        ("[a, " * 5000, "it is YAML, but no list"),
        ("- Elf\n" * MAX_MARKUP, "characters"),
        ("- \x07", "it is YAML, but no list"),
    ],
    ids=["broken", "references", "deep", "long", "control"],
)
def test_yaml_that_cannot_be_read_is_refused_by_name(content, reason):
    assert reason in said_of(content, suffix=".yaml")


def anki(settings, notes, mark="\t"):
    return lines(f"#{setting}" for setting in settings) + table(notes, mark)


FLASH_CARDS = {
    "anki": anki(["separator:tab", "html:false"], CARDS),
    "anki, fenced": f"\n```\n{anki(['separator:tab', 'tags column:3'], CARDS)}```\n",
    "anki's own columns": anki(
        ["separator:Semicolon", "guid column:1", "deck column:2", "tags column:5"],
        [(f"x{n}Q", f"Part {n}", *card, f"tag{n}") for n, card in enumerate(CARDS)],
        ";",
    ),
    "anki's headings": anki(["separator:,", "columns:Clue,Word"], [c[::-1] for c in CARDS], ","),
    "anki's cards": anki(
        ["separator:tab", "html:true"],
        [
            (f"<b>{name}</b>[sound:a.mp3]", f'{name}\n\n<hr id="answer">\n\n{clue}&nbsp;<br>')
            for name, clue in CARDS
        ],
    ),
    "obsidian": "---\ntags:\n  - flashcards\n---\n## Winter\n\n"
    + lines(f"{clue}\n?\n{name}\n<!--SR:!2031-01-01,3,250-->\n" for name, clue in CARDS),
    **{f"quizlet's {mark}": lines(map(mark.join, CARDS)) for mark in ("/////", " ### ", "::")},
}


@pytest.mark.parametrize("form", FLASH_CARDS)
def test_flash_cards_give_a_name_and_a_clue(form):
    assert pairs_in(FLASH_CARDS[form]) == CARDS


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (anki(["separator:tab"], [("An {{c1::elf}}", "")]), "Anki's export of cloze notes"),
        (anki(["separator:both"], CARDS), "Anki's export is broken"),
        (lines(f"{clue}\n?\n{name}" for name, clue in CARDS), "Obsidian cards run together"),
    ],
    ids=["cloze", "separator", "no gaps"],
)
def test_flash_cards_that_cannot_be_read_are_refused_by_name(content, reason):
    assert reason in said_of(content)


def test_an_alias_that_could_mean_another_token_is_dropped_and_its_token_kept():
    others = {"Tinsel": ["Shiny", "sleigh"], "Robin": ["Red", "Bird"], "Elf": ["RED", "elf"]}
    reading = read(json.dumps([{"name": name, "alias": others.get(name)} for name in WORDS]))
    assert list(reading.deck.names) == WORDS
    kept = {token.name: token.aliases for token in reading.deck.tokens if token.aliases}
    assert kept == {"Tinsel": ("Shiny",), "Robin": ("Bird",), "Elf": ("elf",)}
    assert len(reading.warnings) == 3


def question_about(content):
    with pytest.raises(DeckError) as raised:
        read(content)
    return str(raised.value)


@pytest.mark.parametrize("top", ["Class 3 Fruit", "Year 2b", "Week 10: winter", "Things we found"])
def test_a_first_line_unlike_the_rest_is_asked_about_and_either_answer_is_taken(top):
    content = lines([top, *WORDS[:9]])
    assert question_about(content) == (
        f'line 1: "{top}" is unlike the names under it. Is it a title? '
        "To leave line 1 out, add --omit 1. To make line 1 a token, add --keep 1."
    )
    assert names_in(content, omit={1}) == WORDS[:9]
    assert names_in(content, keep={1}) == [top, *WORDS[:9]]


@pytest.mark.parametrize(
    ("top", "write"),
    [
        ("Mince pie", lines),
        ("Tate & Lyle", lines),
        ("Goodwill to all", ", ".join),
        ("Goodwill to all", json.dumps),
        ("Goodwill to all", lambda names: lines(f"- {name}" for name in names)),
    ],
    ids=["short", "brand", "one line", "json", "bullets"],
)
def test_a_first_name_that_is_plainly_a_token_is_not_asked_about(top, write):
    assert names_in(write([top, *WORDS])) == [top, *WORDS]


@pytest.mark.parametrize("pattern", ["Year {}", "Class {} train"])
def test_a_deck_may_be_of_years_or_classes(pattern):
    names = [pattern.format(n) for n in range(1, 13)]
    assert names_in(lines(names)) == names


def test_a_first_line_much_wordier_than_the_rest_is_queried():
    assert "--omit 1" in said_of(lines(["Things that we found", *CHRISTMAS]))
    assert said_of(lines(["Mince pie", *WORDS])) == ""


@pytest.mark.parametrize("names", [WORDS, PHRASES], ids=["words", "phrases"])
@pytest.mark.parametrize("note", ["only once", "(Ask Gran)", "It has to be seen by two of us"])
def test_second_lines_among_spaced_tokens_are_asked_about_together(names, note):
    spaced = [f"{name}\n{note}" if n in (2, 7) else name for n, name in enumerate(names)]
    content = "\n\n".join(spaced)
    assert "Are they notes? To leave them out, add --omit 6,17." in question_about(content)
    assert names_in(content, omit={6, 17}) == names


def test_a_forgotten_gap_between_spaced_tokens_loses_neither_and_is_queried():
    content = "\n\n".join(WORDS).replace("\n\n", "\n", 1)
    assert names_in(content) == WORDS
    assert "--omit 2" in said_of(content)
