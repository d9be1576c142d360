"""Rows that are not tokens: comments, titles, section headings, notes and totals."""

import re
from dataclasses import replace
from itertools import pairwise, takewhile
from statistics import fmean, median, median_high
from typing import NamedTuple

from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.choices import DeckReport
from voicecaller.decks.headings import ColumnRole, heading, is_header, is_plain_name
from voicecaller.decks.markers import COMMENT, is_marker
from voicecaller.decks.remarks import Alternative
from voicecaller.decks.rows import Row, most
from voicecaller.rules.deck import MIN_TOKENS

_RULE = re.compile(r"[-=_*~+:| \u2013—─]{3,}|```\w*")
_TOTAL = re.compile(
    r"(?:grand )?(?:total|count)\b\D{0,12}\d+(?: \w+)?"
    r"|\(?\d+ (?:tokens|brands|rows|items|words)(?: in (?:all|total))?[.)]?",
    re.IGNORECASE,
)
_TITLE = re.compile(
    r":$|^(?:(?:table|sheet|column|field|tabelle|feuille) ?\d+\W*)+$"
    r"|^(?=.* ).*\b(?:bingo|deck(?! the| chair)|tokens|brands|logos|words|names|spellings|list"
    r"|(?:my|our|the) (?:\w+ )?box|exported|generated|updated|report)\b",
    re.IGNORECASE,
)
_LABEL = re.compile(r".*:|\[.*\]|[-=]{2}.*[-=]{2}")
_MOST_TITLES = 4
_FEWEST_TAGLINES = 10  # Fewer lines could alternate by chance.
_SENTENCE = 4  # Words.


class _Depth(NamedTuple):
    """How far down an outline a row is."""

    indent: int
    marker: int
    """None, a number, a bullet, or one of Word's inner bullets."""


def without_remarks(rows: list[Row], report: DeckReport) -> list[Row]:
    """Without comments, rules and a total."""
    comments = [
        row
        for row in rows
        if COMMENT.match(row.texts[0]) and not row.is_quoted and not is_header(row.texts)
    ]
    rows = report.without(rows, comments, "a heading or a comment")
    ruled = {row.line for row in rows if _RULE.fullmatch(row.whole) and not row.is_quoted}
    rows = [
        replace(row, is_underlined=row.line + 1 in ruled and not _is_token(row))
        for row in rows
        if row.line not in ruled
    ]
    totals = [row for row in rows[-1:] if _TOTAL.fullmatch(" ".join(row.texts))]
    return report.without(rows, totals, "a total")


def titles(rows: list[Row]) -> list[Row]:
    """The first rows, if they stand over a marked list, stand apart, or read like titles."""
    top = list(takewhile(lambda row: not _is_token(row), rows[:-1][:_MOST_TITLES]))
    if not top or (rows[len(top)].marker and most(row.marker for row in rows)):
        return top
    count = _set_apart(rows, len(top))
    if not most(map(_is_title, rows[: 2 * _MOST_TITLES]), 0.6):  # Or the tokens read like titles.
        count += len(list(takewhile(_is_title, top[count:])))
    if count < len(top) and _heads_list(rows[count], rows[count + 1 :]):
        count += 1
    return rows[:count]


def _set_apart(rows: list[Row], at_most: int) -> int:
    """How many rows come before the first gap, unless the whole list is in groups that small."""
    starts = [n for n, row in enumerate(rows) if row.after_gap or not n]
    first, *later = (end - start for start, end in pairwise([*starts, len(rows)]))
    if not later or first > min(at_most, _MOST_TITLES - 1):
        return 0
    is_alone = first == 1 and len(rows[0].cells) <= 2 and (max(later) > 2 or median(later) > 1)
    return first if is_alone or (_is_title(rows[0]) and max(later) > first) else 0


def _is_title(row: Row) -> bool:
    return len(row.cells) <= 2 and bool(_TITLE.search(row.texts[0]) or row.whole.endswith(":"))


def _heads_list(row: Row, below: list[Row]) -> bool:
    """Whether a lone cell is the heading of the names. "Square" may be the first of some shapes."""
    word, found = row.texts[0], heading(row.texts[0])
    is_unlike_them = word.endswith("s") or most(
        " " in other.texts[0] or other.texts[0].istitle() != word.istitle() for other in below
    )
    return len(row.cells) == 1 and (
        row.is_underlined
        or is_plain_name(word)
        or word.lower() == "phrase"
        or len(below[0].cells) > 4
        or bool(found and found[0] in (ColumnRole.NAME, ColumnRole.TAGLINE) and is_unlike_them)
    )


def without_outline(rows: list[Row], report: DeckReport) -> list[Row]:
    """Without the headings over parts of a list, and the notes under its tokens."""
    if rows := report.without(rows, _labels(rows), "a heading"):
        rows = report.without(rows, _headings(rows), "a heading")
        rows = report.without(rows, _notes(rows), "a note")
    return rows


def _labels(rows: list[Row]) -> list[Row]:
    """Such as "Easy:", or after a gap "[Easy]", "== Easy ==" or a line that is underlined."""
    has_groups = not most(row.after_gap for row in rows)
    return [
        row
        for row in filter(_may_be_heading, rows)
        if row.texts[0].endswith(":")
        or (has_groups and row.after_gap and (row.is_underlined or _LABEL.fullmatch(row.whole)))
    ]


def _headings(rows: list[Row]) -> list[Row]:
    """A few rows that are less deep than the rest, each over a deeper one."""
    usual = median_high(map(_depth, rows))
    outer = [(r, under) for r, under in pairwise(rows) if _depth(r) < usual and _may_be_heading(r)]
    over = [row for row, under in outer if _depth(under) > _depth(row)]
    if usual.marker and not any(_marker(row) for row, _ in outer):
        return over if len(outer) <= len(rows) / 3 else []
    # Ragged typing also gives uneven indents and mixed bullets, so those must be rarer.
    is_nested = usual.marker and all(_depth(row).indent < usual.indent for row in over)
    one_in = 3 if is_nested and len(over) < MIN_TOKENS else 6
    return over if len(over) == len(outer) <= len(rows) / one_in else []


def _notes(rows: list[Row]) -> list[Row]:
    """Indented rows in a marked list, or that read more like prose than the rest."""
    margin = min(map(_depth, rows)).indent
    tokens = [row for row in rows if _depth(row).indent == margin]
    notes = [row for row in rows if _depth(row).indent > margin and not _is_brand_or_quoted(row)]
    if not notes or len(tokens) < MIN_TOKENS or _depth(rows[0]).indent > margin:
        return []
    is_marked = most(row.marker for row in notes) or most(row.marker for row in tokens)
    is_nested = is_marked and not most(is_brand(row.whole) for row in rows)
    return notes if is_prose(notes, tokens) or is_nested else []


def is_prose(notes: list[Row], tokens: list[Row]) -> bool:
    """Whether they lack the tokens' capitals, or are much longer."""
    words = [fmean(len(row.whole.split()) for row in group) for group in (tokens, notes)]
    are_lower = [most(not row.whole[:1].isupper() for row in group) for group in (tokens, notes)]
    return are_lower == [False, True] or (words[1] >= 3 and words[1] > 1.5 * words[0])


def paired(rows: list[Row], report: DeckReport) -> list[Row] | None:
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
    first, unpaired = rows[min(lower)], Alternative("Make every line a token", separator="none")
    judgement = f"and {len(lower) - 1} more were read as taglines of the lines above."
    report.warn(first.line, first.whole, judgement, unpaired)
    return [
        replace(
            row, cells={0: row.whole, 1: rows[n + 1].whole} if n + 1 in lower else {0: row.whole}
        )
        for n, row in enumerate(rows)
        if n not in lower
    ]


def _are_taglines(rows: list[Row], lower: set[int]) -> bool:
    return (
        len(lower) >= max(_FEWEST_TAGLINES, len(rows) / 3)
        and all(n - 1 not in lower and len(rows[n - 1].cells) == 1 for n in lower)
        # Lines that mostly have a separator are names with taglines of their own.
        and not most(len(rows[n].cells) > 1 or re.search("[,:]", rows[n].whole) for n in lower)
        and most((_reads_as_tagline(rows[n - 1].whole, rows[n].whole) for n in lower), 0.85)
    )


def _reads_as_tagline(name: str, text: str) -> bool:
    return not is_brand(text) and (is_brand(name) or (" " in text and len(text) > len(name)))


def _depth(row: Row) -> _Depth:
    marker = _marker(row).strip("✓✔✅✗✘❌\ufe0f")
    is_number = any(map(str.isdigit, marker))
    indent = max(0, row.indent - 2 * is_number) // 2  # " 9." is no deeper than "10."
    return _Depth(indent, 0 if not marker else 1 if is_number else 2 + (marker in "o◦○▪■§"))


def _marker(row: Row) -> str:
    """Before its text, or in a cell to itself."""
    return row.marker or (row.texts[0] if len(row.cells) > 1 and is_marker(row.texts[0]) else "")


def _may_be_heading(row: Row) -> bool:
    return len(row.cells) == 1 and not _is_brand_or_quoted(row)


def _is_brand_or_quoted(row: Row) -> bool:
    return row.is_quoted or is_brand(row.whole)


def _is_token(row: Row) -> bool:
    return bool(row.marker) or is_marker(row.texts[0]) or any(map(is_brand, row.texts))
