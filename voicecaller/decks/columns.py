"""Step 2: pick the column of names and the column of taglines."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from statistics import fmean

from voicecaller.decks import asides
from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.choices import Report
from voicecaller.decks.headings import Column, hinted
from voicecaller.decks.limits import DeckError
from voicecaller.decks.markers import most
from voicecaller.decks.names import loosely, quoted
from voicecaller.decks.rows import Row
from voicecaller.decks.table import Table, header_and_body

Chosen = dict[Column, int]

_FREE = re.compile(r"\W*free(?: space| square)?\W*", re.IGNORECASE)
_TAGLINE_RATIO = 1.5  # How many times longer than their names taglines tend to be.


@dataclass(frozen=True)
class Entry:
    row: Row
    fields: dict[Column, str]
    is_headed: bool = False


def entries(rows: list[Row], report: Report) -> list[Entry]:
    header, rows = header_and_body(asides.without_remarks(rows, report), report)
    pairs = None if header else asides.paired(rows, report)
    if not (rows := pairs or asides.without_outline(rows, report)):
        return []
    table, headings = Table(rows), header.cells if header else {}
    is_settled = pairs or report.choices.names or report.choices.taglines
    if report.choices.names == "all" or (not (header or is_settled) and table.is_grid()):
        return _each_cell(table, report)
    if header:
        chosen = _by_heading(headings, table)
    else:
        chosen = _in_order(*table.worded) if is_settled else _by_shape(table, report)
    chosen = _as_told(chosen, headings, table, report)
    _report_ignored(set(chosen.values()), headings, table, report)
    nameless = [row for row in rows if chosen[Column.NAME] not in row.cells]
    found = []
    for row in report.without(rows, nameless, "having no name"):
        fields = {kind: row.cells[at] for kind, at in chosen.items() if at in row.cells}
        found.append(Entry(row, {Column.NAME: row.texts[-1]} | fields, bool(header)))
    return found


def _in_order(*columns: int) -> Chosen:
    return dict(zip((Column.NAME, Column.TAGLINE), columns, strict=False))


def _by_heading(headings: Mapping[int, str], table: Table) -> Chosen:
    known = {at: found for at in table.columns if (found := hinted(headings.get(at, "")))}
    if "timestamp" in map(loosely, headings.values()):  # A form's "Name" is who filled it in.
        known |= {at: (Column.OTHER, 0) for at in known if loosely(headings[at]) == "name"}
    ranked = sorted(known, key=lambda at: known[at][1])
    unknown = [at for at in table.worded if at not in known]
    named = [at for at in ranked if known[at][0] is Column.NAME]
    likely = named or [*unknown, *(at for at in ranked if at in table.worded)]
    name_at = next(filter(table.could_name, likely), likely[0])
    chosen = {known[at][0]: at for at in reversed(ranked) if at != name_at}
    chosen.pop(Column.OTHER, None)
    if len(unknown) == 2 and name_at in unknown:
        chosen.setdefault(Column.TAGLINE, next(at for at in unknown if at != name_at))
    return chosen | {Column.NAME: name_at}


def _by_shape(table: Table, report: Report) -> Chosen:
    """With no header the name comes first, unless the second column is plainly the names."""
    if len(table.worded) == 1:
        return _in_order(*table.worded)
    left, right = table.worded[:2]
    if most(len(each.cells.keys() & table.worded) > 2 for each in table.rows):
        raise DeckError(
            f"line {table.rows[0].line}: no header says which of its columns has the names; add "
            f"--names {left + 1} --taglines {right + 1} or the like, or for a grid --names all."
        )
    if _suits_names(right, left, table) > _suits_names(left, right, table):
        left, right = right, left
    if not most(map(is_brand, table.texts[left])):
        row = next(row for row in table.rows if right in row.cells)
        other_reading = f"For the other way round, add --names {right + 1}."
        if row.whole != " ".join(row.texts):
            other_reading += " To keep each line whole, add --separator none."
        report.warn(row, row.cells[right], f"and the like were read as taglines. {other_reading}")
    return _in_order(left, right)


def _suits_names(at: int, other: int, table: Table) -> tuple[bool, ...]:
    """The signs that one column has the names and the other their taglines, surest first."""
    names, taglines = table.texts[at], table.texts[other]
    is_longer = fmean(map(len, taglines)) > _TAGLINE_RATIO * fmean(map(len, names))
    return (
        len(names) > len(taglines) + 1,
        most(map(is_brand, names)),
        table.could_name(at),
        is_longer and most(len(text.split()) > 2 for text in taglines),
    )


def _as_told(chosen: Chosen, headings: Mapping[int, str], table: Table, report: Report) -> Chosen:
    """A column that a flag gives one job swaps with the one that had it."""
    if report.choices.taglines == "none":
        chosen = {kind: at for kind, at in chosen.items() if kind is not Column.TAGLINE}
    for kind, told in (
        (Column.TAGLINE, report.choices.taglines),
        (Column.NAME, report.choices.names),
    ):
        if told and (kind, told) != (Column.TAGLINE, "none"):
            at = _column(told, headings, table)
            spare = chosen.get(kind, next((free for free in table.worded if free != at), at))
            chosen = {job: spare if held == at else held for job, held in chosen.items()}
            chosen[kind] = at
    if report.choices.names and report.choices.taglines in (None, "none"):
        return {k: at for k, at in chosen.items() if k is Column.NAME or at != chosen[Column.NAME]}
    return chosen


def _column(told: str, headings: Mapping[int, str], table: Table) -> int:
    """By its number from 1, its letter or its heading."""
    for at in table.columns:
        if told.upper() in (str(at + 1), chr(ord("A") + at)):
            return at
    for at in table.columns:
        if at in headings and loosely(headings[at]) == loosely(told):
            return at
    known = [quoted(headings[at]) if at in headings else str(at + 1) for at in table.columns[:30]]
    raise DeckError(f"it has no column {quoted(told)}; choose from {', '.join(known)}.")


def _report_ignored(
    used: set[int], headings: Mapping[int, str], table: Table, report: Report
) -> None:
    if ignored := [at for at in table.columns if at not in used]:
        listed = (f"{at + 1} ({quoted(headings.get(at, table.texts[at][0]))})" for at in ignored)
        report.warnings.append(
            f"Ignored: column {', '.join(listed)}. To use one, add --names {ignored[0] + 1}, "
            f"--taglines {ignored[0] + 1} or the like."
        )


def _each_cell(table: Table, report: Report) -> list[Entry]:
    rows = table.rows
    used = set(table.worded if rows[2:] and table.worded[1:] else table.columns)
    _report_ignored(used, {}, table, report)
    cells = [
        replace(row, whole=text, marker="")
        for row in rows
        for at, text in row.cells.items()
        if at in used
    ]
    if rows[1:] and not report.choices.names:
        report.warnings.append("Every cell is a token. For one column, add --names 1 or the like.")
    if len(rows) < 3 or rows[0].whole.endswith(","):
        cells = _without_sentence(cells, report)
    elif free := [cell for cell in cells if _FREE.fullmatch(cell.whole)]:
        kept = report.without(free, free, "a free square")
        cells = [cell for cell in cells if kept or not _FREE.fullmatch(cell.whole)]
    return [Entry(cell, {Column.NAME: cell.whole}) for cell in cells]


def _without_sentence(cells: list[Row], report: Report) -> list[Row]:
    """Without what is round a list such as "We have: Oxo, Twix and Lego." """
    label, _, name = cells[0].whole.partition(": ")
    title = [replace(cells[0], whole=label)]
    if name and not cells[0].is_quoted and not report.without(title, title, "a title"):
        cells[0] = replace(cells[0], whole=name)
    last = re.sub(r"^and |(?<=\w\w)\.$", "", cells[-1].whole)
    ends = last.split(" and ") if all(map(is_brand, last.split(" and "))) else [last]
    if " and " in ends[-1] and not is_brand(last):
        report.warn(cells[-1], last, "was read as one token. A comma would make it two.")
    return cells[:-1] + [replace(cells[-1], whole=end) for end in ends]
