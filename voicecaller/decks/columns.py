"""Step 2: pick the rows that hold tokens, the column of names and the column of taglines."""

import re
from dataclasses import dataclass, replace
from statistics import fmean

from voicecaller.decks import asides
from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.choices import Report
from voicecaller.decks.headings import HEADER_DEPTH, Column, heading, hinted, is_header
from voicecaller.decks.limits import DeckError
from voicecaller.decks.markers import SUM, is_marker, most
from voicecaller.decks.names import loosely, quoted
from voicecaller.decks.rows import Row
from voicecaller.rules.deck import MIN_TOKENS

# What a table has beside its names: a number, price, tick, date, time, link or address.
_DATUM = re.compile(
    r"true|false|yes|no|[xynv]|[\W\d]+p?|x ?\d+|\d{1,4}[-/.]\d\d?[-/.]\d{1,4}\b.*"
    r"|\d{4}-\d\d-\d\dT.*|(?:https?|spotify):\S+|\S+@\S+\.\w+|\S+\.(?:png|jpe?g|svg|mp3)",
    re.IGNORECASE,
)
_FREE = re.compile(r"\W*free(?: space| square)?\W*", re.IGNORECASE)
_WIDEST_TABLE = 4  # Name, tagline, say and aliases. A few rows that are wider are a grid.
_TALLEST_GRID = 24


@dataclass(frozen=True)
class Entry:
    row: Row
    fields: dict[Column, str]
    is_headed: bool = False


def entries(rows: list[Row], report: Report) -> list[Entry]:
    header, rows = _header_and_body(_upright(asides.without_remarks(rows, report)), report)
    pairs = None if header else asides.paired(rows, report)
    rows = pairs or asides.without_outline(rows, report)
    if not rows:
        return []
    table = _Table(rows)
    if report.choices.names == "all" or (not (header or pairs) and _is_grid(table, report)):
        return _each_cell(table, report)
    if header:
        chosen = _by_heading(header, table)
    elif pairs or report.choices.names or report.choices.taglines:
        chosen = dict(zip((Column.NAME, Column.TAGLINE), table.worded, strict=False))
    else:
        chosen = _by_shape(table, report)
    chosen = _as_told(chosen, header, table, report)
    _report_ignored(chosen, header, table, report)
    name_at = chosen[Column.NAME]
    nameless = [row for row in rows if name_at not in row.cells]
    return [
        Entry(row, {Column.NAME: row.texts[-1]})
        if name_at not in row.cells
        else Entry(row, {k: row.cells.get(at, "") for k, at in chosen.items()}, bool(header))
        for row in report.without(rows, nameless, "having no name")
    ]


class _Table:
    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.texts: dict[int, list[str]] = {}
        for row in rows:
            for at, text in row.cells.items():
                self.texts.setdefault(at, []).append(text)
        self.columns = sorted(self.texts)
        has_sums = any(
            len(set(filter(SUM.search, texts))) > 0.8 * len(texts) for texts in self.texts.values()
        )
        worded = [at for at in self.columns if not self._is_bookkeeping(at, has_sums)]
        self.worded = worded or [max(self.columns, key=self.distinct)]
        """The columns that may be names or taglines."""

    def distinct(self, at: int) -> int:
        return len(set(self.texts.get(at, ())))

    def could_name(self, at: int) -> bool:
        return at in self.worded and self.distinct(at) >= 0.8 * len(self.rows)

    def _is_bookkeeping(self, at: int, has_sums: bool) -> bool:
        """Numbering, data or a few labels. Beside sums, numbers are their answers."""
        texts = self.texts[at]
        if most(text == str(n) for n, text in enumerate(texts, 1)) and len(texts) > 2:
            return True
        if has_sums and (most(map(str.isdigit, texts)) or most(map(SUM.search, texts))):
            return False
        is_counter = len(self.texts) > 1 and all(re.fullmatch(r"\w+ #?\d+", t) for t in texts)
        is_data = most((is_marker(text) or _DATUM.fullmatch(text) for text in texts), 0.85)
        return is_counter or is_data or self.distinct(at) * 3 <= len(texts)


def _upright(rows: list[Row]) -> list[Row]:
    """A table whose headings run down its side, turned to have them along the top."""
    sideways = [row for row in rows if len(row.cells) > 1]
    columns = sorted({at for row in sideways for at in row.cells})
    sides = [row.texts[0] for row in sideways]
    if len(columns) <= MIN_TOKENS or not (all(map(heading, sides)) and is_header(sides)):
        return rows
    turned = [{n: r.cells[at] for n, r in enumerate(sideways) if at in r.cells} for at in columns]
    return [Row(n, cells, " ".join(cells.values())) for n, cells in enumerate(turned, 1)]


def _header_and_body(rows: list[Row], report: Report) -> tuple[Row | None, list[Row]]:
    choices = report.choices
    told = {loosely(c) for c in (choices.names, choices.taglines) if c and not c.isdigit()}
    for at, row in enumerate(rows[:-1][:HEADER_DEPTH]):
        is_told = told - {"all", "none"} & set(map(loosely, row.texts))
        if row.line not in choices.keep and (is_told or is_header(row.texts) or not row.line):
            report.without(rows, rows[:at], "a title")
            kept = [above for above in rows[:at] if above.line in choices.keep]
            repeats = [below for below in rows[at + 1 :] if below.texts == row.texts]
            return row, kept + report.without(rows[at + 1 :], repeats, "the header again")
    rows = asides.without_titles(rows, report)
    if len(rows) < 2 or len(rows[0].cells) < 2 or rows[0].line in choices.keep:
        return None, rows
    first, table = rows[0], _Table(rows[1:])
    is_bingo = loosely("".join(first.texts)) == "bingo"
    if is_bingo or (first.is_header and len(table.worded) > 2 and _is_grid(table, report)):
        return None, report.without(rows, [first], "a header")
    if first.is_header or (len(rows) > MIN_TOKENS and _stands_out(first, table, report)):
        return first, report.without(rows, [first], "a header")
    return None, rows


def _stands_out(row: Row, below: _Table, report: Report) -> bool:
    """Whether a first row is a header, though it has at most one known heading."""
    if any(map(is_brand, row.texts)) or row.marker or _is_grid(below, report):
        return False
    are_brief = all(len(text.split()) <= 2 for text in row.texts)
    for at, text in row.cells.items():
        under = below.texts.get(at, [])
        is_worded = not (is_marker(text) or _DATUM.fullmatch(text))
        # A word over numbers or dates, or over sentences.
        over_data = is_worded and most(map(_DATUM.fullmatch, under), 0.9) and len(under) > 2
        is_over_prose = " " not in row.whole.replace(", ", "") and most(
            (len(cell.split()) > 2 for cell in under), 0.9
        )
        is_over_labels = 0 < below.distinct(at) * 3 <= len(under) and text not in under
        if over_data or (are_brief and (heading(text) or is_over_prose or is_over_labels)):
            return True
    return False


def _is_grid(table: _Table, report: Report) -> bool:
    """Whether every cell is a token, as on a card or in "Oxo, Twix, Lego"."""
    rows, width = table.rows, len(table.worded)
    if report.choices.names or report.choices.taglines or len(table.columns) < 2:
        return False
    later = [text for row in rows for text in row.texts[1:]]
    firsts = [row.texts[0] for row in rows if len(row.cells) > 1]
    if len(later) > 1 and most(map(is_brand, later)) and most(map(is_brand, firsts)):
        return True
    if len(rows) < MIN_TOKENS:
        return len(table.columns) > 2
    is_full = most(len(row.cells) > _WIDEST_TABLE for row in rows)
    return is_full and len(rows) <= _TALLEST_GRID and width > _WIDEST_TABLE


def _each_cell(table: _Table, report: Report) -> list[Entry]:
    rows = table.rows
    is_numbered = len(rows) > 2 and table.columns[0] not in table.worded and len(table.worded) > 1
    cells = [
        (row, text)
        for row in rows
        for at, text in row.cells.items()
        if not (is_numbered and at == table.columns[0])
    ]
    if len(rows) > 1 and not report.choices.names:
        report.warnings.append(
            "Every cell was read as a token. For one column only, add --names 1 or the like."
        )
    if len(rows) < 3 or rows[0].whole.endswith(","):
        cells = _without_sentence(cells, report)
    found = []
    for row, text in cells:
        if _FREE.fullmatch(text) and len(rows) > 2 and row.line not in report.choices.keep:
            report.without([], [replace(row, whole=text)], "a free square")
        else:
            found.append(Entry(replace(row, marker=""), {Column.NAME: text}))
    return found


def _without_sentence(cells: list[tuple[Row, str]], report: Report) -> list[tuple[Row, str]]:
    """Without what is round a list such as "We have: Oxo, Twix and Lego." """
    (top, first), (bottom, last) = cells[0], cells[-1]
    label, _, name = first.partition(": ")
    if len(cells) < MIN_TOKENS - 1:
        return cells
    if name and not top.is_quoted and top.line not in report.choices.keep:
        report.without([], [replace(top, whole=label)], "a title")
        first = name
    last = re.sub(r"^and |(?<=\w\w)\.$", "", last)
    ends = last.split(" and ") if all(map(is_brand, last.split(" and "))) else [last]
    if " and " in ends[-1] and not is_brand(last):
        report.warn(bottom, last, "was read as one token. A comma would make it two.")
    return [(top, first), *cells[1:-1], *((bottom, end) for end in ends)]


def _by_heading(header: Row, table: _Table) -> dict[Column, int]:
    found = {at: kind for at, text in header.cells.items() if (kind := hinted(text))}
    # A form's "Name" is that of whoever filled it in.
    is_form = any(loosely(text) == "timestamp" for text in header.texts)
    chosen: dict[Column, int] = {}
    for at in sorted(
        found,
        key=lambda at: (
            found[at][0] is Column.NAME and not table.could_name(at),
            is_form and loosely(header.cells[at]) == "name",
            found[at][1],
        ),
    ):
        if at in table.texts:
            chosen.setdefault(found[at][0], at)
    chosen.pop(Column.OTHER, None)
    unknown = [at for at in table.worded if at not in found]
    name_at = chosen.get(Column.NAME)
    is_weak = name_at is not None and (is_form or not heading(header.cells[name_at]))
    if name_at is None or (
        is_weak and (not table.could_name(name_at) or loosely(header.cells[name_at]) == "name")
    ):
        spare = [at for at in (*unknown, *table.worded) if table.could_name(at)]
        chosen[Column.NAME] = name_at = (spare or unknown or table.worded)[0]
    return {kind: at for kind, at in chosen.items() if at != name_at or kind is Column.NAME}


def _by_shape(table: _Table, report: Report) -> dict[Column, int]:
    """With no header the name comes first, unless the second column is plainly the names."""
    left, *others = table.worded
    if not others:
        return {Column.NAME: left}
    example = next((row for row in table.rows if others[-1] in row.cells), table.rows[0])
    if len(others) > 1 and sum(len(row.cells) > 2 for row in table.rows) > len(table.rows) / 2:
        raise DeckError(
            f"line {example.line}: no header says which of its columns has the names; add "
            f"--names {left + 1} --taglines {others[0] + 1} or the like, or for a grid --names all."
        )
    right = others[0]
    for name, tagline in ((left, right), (right, left)):
        mine, theirs = table.texts[name], table.texts[tagline]
        if len(mine) > len(theirs) + 1 or (
            most(map(is_brand, mine)) and not most(map(is_brand, theirs))
        ):
            return {Column.NAME: name, Column.TAGLINE: tagline}
    lengths = [fmean(map(len, table.texts[at])) for at in (left, right)]
    is_prose = most(len(text.split()) > 2 for text in table.texts[left])
    if table.could_name(right) and (
        not table.could_name(left) or (is_prose and lengths[0] > 2 * lengths[1])
    ):
        left, right = right, left
    elif lengths[1] > 1.5 * lengths[0]:
        return {Column.NAME: left, Column.TAGLINE: right}
    report.warn(
        example,
        example.cells.get(left, ""),
        f"was read as a name, and column {right + 1} as taglines. For the other way round, add "
        f"--names {right + 1}. To keep each line whole, add --separator none.",
    )
    return {Column.NAME: left, Column.TAGLINE: right}


def _as_told(
    chosen: dict[Column, int], header: Row | None, table: _Table, report: Report
) -> dict[Column, int]:
    names, taglines = report.choices.names, report.choices.taglines
    name_at, tagline_at = chosen[Column.NAME], chosen.get(Column.TAGLINE)
    if names and (told := _column(names, header, table)) != name_at:
        name_at, tagline_at = told, name_at if told == tagline_at else tagline_at
    if taglines:
        told_tagline = None if taglines == "none" else _column(taglines, header, table)
        if told_tagline == name_at and not names:
            name_at = next((at for at in table.worded if at != name_at), name_at)
        tagline_at = told_tagline
    rest = {kind: at for kind, at in chosen.items() if kind in (Column.SAY, Column.ALIASES)}
    tagline = {} if tagline_at in (None, name_at) else {Column.TAGLINE: tagline_at or 0}
    return {Column.NAME: name_at, **tagline, **{k: at for k, at in rest.items() if at != name_at}}


def _column(told: str, header: Row | None, table: _Table) -> int:
    """By its heading, its number from 1 or its letter."""
    headed = header.cells if header else {}
    for at in table.columns:
        if at in headed and loosely(headed[at]) == loosely(told) and not told.isdigit():
            return at
    for at in table.columns:
        if told.upper() in (str(at + 1), chr(ord("A") + at)):
            return at
    known = [quoted(headed[at]) if at in headed else str(at + 1) for at in table.columns[:30]]
    raise DeckError(f"it has no column {quoted(told)}; choose from {', '.join(known)}.")


def _report_ignored(
    chosen: dict[Column, int], header: Row | None, table: _Table, report: Report
) -> None:
    ignored = {
        at + 1: (header.cells if header else {}).get(at, table.texts[at][0])
        for at in table.columns
        if at not in chosen.values()
    }
    if ignored:
        listed = ", ".join(f"{at} ({quoted(text)})" for at, text in list(ignored.items())[:50])
        report.warnings.append(
            f"The names are from column {chosen[Column.NAME] + 1}. Ignored: column {listed}. "
            f"To use one, add --names {min(ignored)}, --taglines {min(ignored)} or the like."
        )
