"""Rows that are not tokens: comments, titles, section headings, notes and totals."""

import re
from dataclasses import replace
from itertools import pairwise, takewhile
from statistics import fmean, median, median_high

from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.choices import Report
from voicecaller.decks.headings import Column, heading, is_header, is_plain_name
from voicecaller.decks.markers import is_marker, most
from voicecaller.decks.rows import Row
from voicecaller.decks.splitting import COMMENT
from voicecaller.rules.deck import MIN_TOKENS

_RULE = re.compile(r"[-=_*~+:| \u2013—─]{3,}|```\w*")
_TOTAL = re.compile(
    r"(?:grand )?(?:total|count)\b\D{0,12}\d+(?: \w+)?"
    r"|\(?\d+ (?:tokens|brands|rows|items|words)(?: in (?:all|total))?[.)]?",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r"\b(?:bingo|deck|tokens|brands|logos|words|names|spellings|list|(?:my|our|the) (?:\w+ )?box"
    r"|exported|generated|updated|report)\b",
    re.IGNORECASE,
)
_PROGRAMS_TITLE = re.compile(r"(?:(?:table|sheet|column|field|tabelle|feuille) ?\d+\W*)+", re.I)
_TITLE_DEPTH = 4
_FEWEST_TAGLINES = 10  # Fewer lines could alternate by chance.
_SENTENCE = 4  # Words.


def without_remarks(rows: list[Row], report: Report) -> list[Row]:
    """A rule under the first line makes that a header."""
    comments = [
        row
        for row in rows
        if COMMENT.match(row.texts[0]) and not row.is_quoted and not is_header(row.texts)
    ]
    rows = report.without(rows, comments, "a heading or a comment")
    if len(rows) > 1 and _RULE.fullmatch(rows[1].whole) and not _is_token(rows[0]):
        rows[0] = replace(rows[0], is_header=True)
    rows = [row for row in rows if row.is_quoted or not _RULE.fullmatch(row.whole)]
    totals = [row for row in rows[-1:] if _TOTAL.fullmatch(" ".join(row.texts))]
    return report.without(rows, totals, "a total")


def without_titles(rows: list[Row], report: Report) -> list[Row]:
    """Without whatever comes before the first token, or before a header."""
    if len(rows) < 2 or report.choices.skip:
        return rows
    top = list(takewhile(lambda row: not _is_token(row), rows[:-1][:_TITLE_DEPTH]))
    if rows[len(top)].marker and most(row.marker for row in rows):
        return report.without(rows, top, "a title")
    count = 0
    # A line that is set apart, unless the whole list is in groups that small.
    gaps = [n for n, row in enumerate(rows) if n and row.after_gap]
    if gaps and gaps[0] <= min(len(top), _TITLE_DEPTH - 1):
        groups = [end - start for start, end in pairwise([*gaps, len(rows)])]
        is_alone = gaps[0] == 1 and len(rows[0].cells) <= 2
        if (is_alone and (max(groups) > 2 or median(groups) > 1)) or (
            _is_title(rows[0]) and max(groups) > gaps[0]
        ):
            count = gaps[0]
    if not most(map(_is_title, rows[: 2 * _TITLE_DEPTH]), 0.6):  # Or the tokens read like titles.
        count += len(list(takewhile(_is_title, top[count:])))
    if count < len(top) and _heads_list(rows[count], rows[count + 1 :]):
        count += 1
    return report.without(rows, rows[:count], "a title")


def without_outline(rows: list[Row], report: Report) -> list[Row]:
    """Without the headings over parts of a list, and the notes under its tokens."""
    if not most((_is_open(row) or len(row.cells) > 1 for row in rows), 0.99):
        sections = [row for row in rows if _is_open(row) and not is_brand(row.whole)]
        rows = report.without(rows, sections, "a heading")
    rows = [replace(r, cells={min(r.cells): r.texts[0][:-1]}) if _is_open(r) else r for r in rows]
    if not rows:
        return rows
    depths = list(map(_depth, rows))
    usual = median_high(depths)
    outer = [
        n
        for n, row in enumerate(rows[:-1])
        if depths[n] < usual and len(row.cells) == 1 and not _is_brand_or_quoted(row)
    ]
    # Ragged typing also gives uneven indents and mixed bullets, so those are weaker signs.
    is_plain = usual[1] and not any(depths[n][1] for n in outer)
    is_nested = usual[1] and len(outer) < MIN_TOKENS and all(depths[n][0] < usual[0] for n in outer)
    over = [rows[n] for n in outer if depths[n + 1] > depths[n]]
    if 0 < len(outer) <= len(rows) / (3 if is_plain or is_nested else 6) and (
        is_plain or len(over) == len(outer)
    ):
        rows = report.without(rows, over, "a heading")
    return report.without(rows, _notes(rows), "a note")


def paired(rows: list[Row], report: Report) -> list[Row] | None:
    """If taglines stand under their names, the rows with each moved beside its name."""
    guesses = [
        {n for n, row in enumerate(rows) if _depth(row) != _depth(rows[0])},
        {n for n, row in enumerate(rows) if n and not row.after_gap},
        {n for n, row in enumerate(rows) if n and len(row.whole.split()) >= _SENTENCE},
        set(range(1, len(rows), 2)),
    ]
    lower = next((guess for guess in guesses if _are_taglines(rows, guess)), None)
    if not lower or report.choices.separator:
        return None
    first = rows[min(lower)]
    judgement = "more were read as taglines of the lines above. If they are tokens, add"
    report.warn(first, first.whole, f"and {len(lower) - 1} {judgement} --separator none.")
    return [
        replace(row, cells=dict(enumerate(r.whole for r in rows[n : n + 1 + (n + 1 in lower)])))
        for n, row in enumerate(rows)
        if n not in lower
    ]


def _are_taglines(rows: list[Row], lower: set[int]) -> bool:
    pairs = [(rows[n - 1], rows[n].whole) for n in lower]
    return (
        len(lower) >= max(_FEWEST_TAGLINES, len(rows) / 3)
        and not any(n + 1 in lower for n in lower)
        and all(len(above.cells) == 1 for above, _ in pairs)
        # Lines that mostly have a separator are names with taglines of their own.
        and not most(len(rows[n].cells) > 1 or re.search("[,:]", rows[n].whole) for n in lower)
        and most((_reads_as_tagline(above.whole, text) for above, text in pairs), 0.85)
    )


def _reads_as_tagline(name: str, text: str) -> bool:
    return not is_brand(text) and (is_brand(name) or (" " in text and len(text) > len(name)))


def _notes(rows: list[Row]) -> list[Row]:
    """Indented rows that have bullets, or read more like sentences than the rest."""
    margin = min(_depth(row)[0] for row in rows)
    tokens = [row for row in rows if _depth(row)[0] == margin]
    notes = [row for row in rows if _depth(row)[0] > margin and not _is_brand_or_quoted(row)]
    if not notes or len(tokens) < MIN_TOKENS or _depth(rows[0])[0] > margin:
        return []
    words = [fmean(len(row.whole.split()) for row in group) for group in (tokens, notes)]
    are_lower = [most(not row.whole[:1].isupper() for row in group) for group in (tokens, notes)]
    is_prose = words[1] >= 3 and (words[1] > 1.5 * words[0] or are_lower == [False, True])
    is_nested = most(row.marker for row in notes) and not most(is_brand(r.whole) for r in rows)
    return notes if is_prose or is_nested else []


def _depth(row: Row) -> tuple[int, int]:
    """How far in a row is: by its indent, and then by its kind of marker."""
    marker = _marker(row).strip("✓✔✅✗✘❌\ufe0f")
    is_number = any(map(str.isdigit, marker))
    indent = max(0, row.indent - 2 * is_number) // 2  # " 9." is no deeper than "10."
    return indent, 0 if not marker else 1 if is_number else 2 + (marker in "o◦○▪■§")


def _marker(row: Row) -> str:
    """Before its text, or in a cell to itself."""
    return row.marker or (row.texts[0] if len(row.cells) > 1 and is_marker(row.texts[0]) else "")


def _is_open(row: Row) -> bool:
    return len(row.cells) == 1 and row.texts[0].endswith(":") and not row.is_quoted


def _is_brand_or_quoted(row: Row) -> bool:
    return row.is_quoted or is_brand(row.whole)


def _is_token(row: Row) -> bool:
    return bool(row.marker) or is_marker(row.texts[0]) or any(map(is_brand, row.texts))


def _is_title(row: Row) -> bool:
    first = row.texts[0]
    is_worded = row.whole.endswith(":") or (" " in first and _TITLE.search(first))
    is_default = _PROGRAMS_TITLE.fullmatch(" ".join(row.texts))
    return bool(is_default or (is_worded and len(row.cells) <= 2))


def _heads_list(row: Row, below: list[Row]) -> bool:
    """Whether a lone cell is the heading of the names. "Square" may be the first of some shapes."""
    if len(row.cells) > 1:
        return False
    word, found = row.texts[0], heading(row.texts[0])
    if row.is_header or is_plain_name(word) or word.lower() == "phrase" or len(below[0].cells) > 4:
        return True
    others = [other.texts[0] for other in below]
    stands_out = word.endswith("s") or most(
        " " in t or t.istitle() != word.istitle() for t in others
    )
    return bool(found and found[0] in (Column.NAME, Column.TAGLINE) and stands_out)
