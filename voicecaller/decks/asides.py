"""Rows that are not tokens: titles, comments, section headings, rules and totals."""

import re
from itertools import pairwise
from statistics import median

from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.headings import Column, heading
from voicecaller.decks.markers import has_marker, is_marker
from voicecaller.decks.names import quoted
from voicecaller.decks.rows import Cell, Row

_RULE = re.compile(r"[-=_*~+: \u2013—─]{3,}|```\w*")
_COMMENT = re.compile(r"#+(?: |$)|//")
_TOTAL = re.compile(
    r"(?:grand )?(?:total|count)\b\D{0,12}\d+(?: \w+)?|\(?\d+ (?:tokens|brands|rows|items|words)"
    r"(?: in (?:all|total))?[.)]?",
    re.IGNORECASE,
)
_TITLE_WORDS = re.compile(
    r"\b(?:bingo|deck|tokens|brands|logos|words|names|spellings|list|(?:my|our|the) (?:\w+ )?box"
    r"|exported|generated|updated|report)\b",
    re.IGNORECASE,
)
_TITLE_DEPTH = 4


def below_header(rows: list[Row], header: Row, warnings: list[str]) -> list[Row]:
    rows = [row for row in rows if row.texts != header.texts]
    return _without_total([row for row in rows if not _is_remark(row)], warnings)


def without_header(rows: list[Row], warnings: list[str]) -> list[Row]:
    underlined = len(rows) > 1 and _is_rule(rows[1])
    rows = [row for row in rows if not _is_remark(row)]
    titles = max(_titles(rows), underlined and not _is_token(rows[0]) if rows else 0)
    # In a spelling list, "word" may be the first of them.
    is_lower_case = all(row.texts[0].islower() for row in rows)
    for row in rows[:titles]:
        if is_lower_case or not _is_heading(row):
            warnings.append(
                f"Line {row.line}: {quoted(' '.join(row.texts))} was taken as a title. "
                "If it is a token, move it down the list."
            )
    return _without_total(_without_sections(rows[titles:]), warnings)


def is_title(row: Row) -> bool:
    text = " ".join(row.texts)
    if len(row.cells) > 2 or _is_token(row):
        return False
    first = row.texts[0]
    return (
        _is_remark(row) or text.endswith(":") or bool(" " in first and _TITLE_WORDS.search(first))
    )


def _titles(rows: list[Row]) -> int:
    """How many rows come before the first token."""
    top = rows[: _TITLE_DEPTH + 1]
    plain = next((n for n, row in enumerate(top) if _is_token(row)), _TITLE_DEPTH)
    count = 0
    # Notes above a numbered list, or above the names' own heading.
    if 0 < plain < len(top) and sum(has_marker(row.texts[0]) for row in rows) > len(rows) / 2:
        return plain
    # A line set apart, unless the whole list is in groups that small.
    gaps = [n for n, row in enumerate(rows) if n and row.after_gap]
    if gaps and gaps[0] <= min(plain, _TITLE_DEPTH - 1):
        groups = [end - start for start, end in pairwise([*gaps, len(rows)])]
        is_apart = (
            gaps[0] == 1 and len(rows[0].cells) <= 2 and (max(groups) > 2 or median(groups) > 1)
        )
        if is_apart or (is_title(rows[0]) and max(groups) > gaps[0]):
            count = gaps[0]
    if not all(map(is_title, top)):  # Otherwise the tokens themselves read like titles.
        while count < min(plain, len(rows) - 1) and is_title(rows[count]):
            count += 1
    if count < len(rows) and _is_heading(rows[count]):
        count += 1
    # A lone cell above a list that has many to a line.
    if not count and plain and len(rows) > 1 and len(rows[0].cells) == 1 < len(rows[1].cells) - 3:
        count = 1
    return count


def _is_token(row: Row) -> bool:
    first = row.texts[0]
    return has_marker(first) or is_marker(first) or any(map(is_brand, row.texts))


def _is_heading(row: Row) -> bool:
    return len(row.cells) == 1 and heading(row.texts[0]) is Column.NAME


def _is_rule(row: Row) -> bool:
    return all(_RULE.fullmatch(text) for text in row.texts)


def _is_remark(row: Row) -> bool:
    first = next(iter(row.cells.values()))
    is_comment = bool(_COMMENT.match(first.text)) and not first.is_quoted and not first.fault
    return is_comment or _is_rule(row)


def _without_sections(rows: list[Row]) -> list[Row]:
    """ "Sweets:" heads a section, unless most names have a colon after them."""
    open_ended = [len(row.cells) == 1 and row.texts[0].endswith(":") for row in rows]
    are_names = sum(open_ended) + sum(len(row.cells) > 1 for row in rows) == len(rows)
    kept = []
    for row, is_open in zip(rows, open_ended, strict=True):
        if not is_open:
            kept.append(row)
        elif are_names or is_brand(row.texts[0]):
            kept.append(Row(row.line, {min(row.cells): Cell(row.texts[0][:-1])}))
    return kept


def _without_total(rows: list[Row], warnings: list[str]) -> list[Row]:
    if rows and _TOTAL.fullmatch(text := " ".join(rows[-1].texts)):
        warnings.append(f"Line {rows[-1].line}: {quoted(text)} was taken as a total.")
        return rows[:-1]
    return rows
