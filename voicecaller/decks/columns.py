"""Step 2: pick the column of names and the column of taglines."""

import re
from collections.abc import Mapping
from dataclasses import replace
from statistics import fmean

from voicecaller.decks import asides
from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.choices import Choices, DeckReport
from voicecaller.decks.entry import Entry
from voicecaller.decks.headings import ColumnRole, is_artist
from voicecaller.decks.limits import DeckError
from voicecaller.decks.names import loosely, quoted
from voicecaller.decks.remarks import EVERY_CELL, WHOLE_LINES, Alternative, Remark
from voicecaller.decks.rows import Row, most
from voicecaller.decks.sounds.column import taken_out
from voicecaller.decks.table import Column, columns_of, headings_and_body, is_grid, is_wider

_FREE = re.compile(r"\W*free(?: space| square)?\W*", re.IGNORECASE)
_MOST_OFFERED = 5  # Columns, as other readings.
_TAGLINE_RATIO = 1.5  # How many times longer than their names taglines tend to be.


def entries(rows: list[Row], report: DeckReport) -> list[Entry]:
    choices = report.choices
    for row in rows:
        if not choices.wants(row.line):
            report.warn(row.line, row.whole, "was passed over, as you asked.")
    rows = asides.without_remarks([row for row in rows if choices.wants(row.line)], report)
    headings, rows = headings_and_body(rows, report)
    cues, rows, headings = taken_out(rows, headings)
    worded = _entries(rows, headings, report) if rows else []
    if not cues:
        return worded
    lines = {row.line for row in rows}
    found = [replace(entry, cue=cues.get(entry.row.line)) for entry in worded]
    found += [Entry.of_sound(line, cue) for line, cue in cues.items() if line not in lines]
    return sorted(found, key=lambda entry: entry.row.line)


def _entries(rows: list[Row], headings: Mapping[int, str], report: DeckReport) -> list[Entry]:
    choices = report.choices
    pairs = None if headings else asides.paired(rows, report)
    if not (rows := pairs or asides.without_outline(rows, report)):
        return []
    columns = columns_of(rows, headings)
    is_settled = bool(headings or pairs or choices.names or choices.taglines)
    if choices.names == "all" or (not is_settled and is_grid(rows)):
        return _each_cell(rows, columns, report)
    if not is_settled and is_wider(2, rows, columns):
        finding = f"line {rows[0].line}: no header says which of its columns has the names."
        raise DeckError(finding, *_as_names(columns), EVERY_CELL)
    chosen = _chosen(columns, choices, is_settled)
    name = chosen[ColumnRole.NAME]
    is_plain = (name.has_words and name.role is ColumnRole.NAME) or most(map(is_brand, name.texts))
    is_guess = max(len(columns), len(headings)) > 1 and not (is_plain or pairs or choices.names)
    if is_guess or len(chosen) < len(columns):
        report.remarks.append(_explained(chosen, columns, rows))
    nameless = [row for row in rows if name.at not in row.cells]
    artists = next((c.at for c in columns if c is not name and is_artist(c.heading)), -1)
    found = []
    for row in report.without(rows, nameless, "having no name"):
        fields = {role: row.cells[c.at] for role, c in chosen.items() if c.at in row.cells}
        fields.setdefault(ColumnRole.NAME, row.texts[-1])
        found.append(Entry(row, fields, bool(headings), row.cells.get(artists, "")))
    return found


def _chosen(columns: list[Column], choices: Choices, in_order: bool) -> dict[ColumnRole, Column]:
    """A flag decides, or else a heading, or else what the columns hold."""
    tagline = _told(choices.taglines, columns) if choices.taglines != "none" else None
    others = [column for column in columns if column is not tagline]
    name = _told(choices.names, columns) or _likeliest_names(others or columns, in_order)
    others = [column for column in others if column is not name]
    chosen = {c.role: c for c in sorted(others, key=lambda c: -c.rank) if c.role}
    chosen.pop(ColumnRole.OTHER, None)
    spare = [
        column for column in others if column.has_words and column.role in (None, ColumnRole.NAME)
    ]
    if spare and name.role is not ColumnRole.NAME and not (name.heading and spare[1:]):
        chosen.setdefault(ColumnRole.TAGLINE, spare[0])
    if choices.taglines:
        chosen.pop(ColumnRole.TAGLINE, None)
    return chosen | {ColumnRole.NAME: name} | ({ColumnRole.TAGLINE: tagline} if tagline else {})


def _likeliest_names(columns: list[Column], in_order: bool) -> Column:
    """The first column, unless there is a sign that it is another."""
    worded = [column.texts for column in columns if column.has_words] or [columns[0].texts]
    fullest, shortest = max(map(len, worded)), min(fmean(map(len, texts)) for texts in worded)

    def signs(column: Column) -> tuple[int, ...]:
        """The surest first."""
        is_long = fmean(map(len, column.texts)) > _TAGLINE_RATIO * shortest
        return (
            column.role is ColumnRole.NAME,
            column.has_words,
            in_order or len(column.texts) >= fullest - 1,
            in_order or most(map(is_brand, column.texts)),
            len(set(column.texts)) >= 0.8 * fullest,
            column.role is None,
            -column.rank,
            in_order or not (is_long and most(len(text.split()) > 2 for text in column.texts)),
        )

    return max(columns, key=signs)


def _told(flag: str | None, columns: list[Column]) -> Column | None:
    """The column with that number from 1, letter or heading."""
    if not flag:
        return None
    placed = [c for c in columns if flag.upper() in (c.number, chr(ord("A") + c.at))]
    headed = [c for c in columns if c.heading and loosely(c.heading) == loosely(flag)]
    if not placed + headed:
        known = ", ".join(quoted(c.heading) if c.heading else c.number for c in columns[:30])
        raise DeckError(f"it has no column {quoted(flag)}; choose from {known}.")
    return (placed + headed)[0]


def _explained(chosen: dict[ColumnRole, Column], columns: list[Column], rows: list[Row]) -> Remark:
    name, tagline, first = chosen[ColumnRole.NAME], chosen.get(ColumnRole.TAGLINE), rows[0].line
    finding = f"Names: column {name}."
    others = _as_names([column for column in columns if column is not name])
    spare = [c for c in columns if c.has_words and c not in (name, tagline)][:_MOST_OFFERED]
    others += (Alternative(f"Take taglines from column {c}", taglines=c.number) for c in spare)
    if tagline:
        line = next(row.line for row in rows if tagline.at in row.cells)
        finding += f" Taglines: column {tagline}, from line {line}."
        others.append(Alternative("Have no taglines", taglines="none"))
    if ignored := ", ".join(str(column) for column in columns if column not in chosen.values()):
        finding += f" Ignored: column {ignored}."
    if not name.heading:
        others.append(Alternative(f"Pass over line {first} as a header", skip=first))
    if not name.heading and any(row.was_split for row in rows):
        others.append(WHOLE_LINES)
    return Remark(finding, *others)


def _as_names(columns: list[Column]) -> list[Alternative]:
    likeliest = sorted(columns, key=lambda column: not column.has_words)[:_MOST_OFFERED]
    return [Alternative(f"Take names from column {c}", names=c.number) for c in likeliest]


def _each_cell(rows: list[Row], columns: list[Column], report: DeckReport) -> list[Entry]:
    used = {column.at for column in columns if column.has_words}
    if len(rows) < 3 or len(used) < 2:
        used = {column.at for column in columns}
    cells = [replace(r, whole=r.cells[at], marker="") for r in rows for at in r.cells if at in used]
    if rows[1:]:
        ignored = "".join(f" Ignored: column {c}." for c in columns if c.at not in used)
        report.note(f"Each cell is a token.{ignored}", *_as_names(columns))
    if is_wrapped := rows[0].whole.endswith(","):
        for row in rows[:-1]:
            if not row.whole.endswith(","):
                report.warn(row.line, row.texts[-1], "was read as a whole name, with no comma.")
    if is_wrapped or len(rows) < 3:
        cells = _without_sentence(cells, report)
    else:
        free = [cell for cell in cells if _FREE.fullmatch(cell.whole)]
        cells = report.without(cells, free, "a free square")
    return [Entry(cell, {ColumnRole.NAME: cell.whole}) for cell in cells]


def _without_sentence(cells: list[Row], report: DeckReport) -> list[Row]:
    """Without what is round a list such as "We have: Oxo, Twix and Lego." """
    label, _, name = cells[0].whole.partition(": ")
    title = [replace(cells[0], whole=label)]
    if name and not cells[0].is_quoted and not report.without(title, title, "a title"):
        cells[0] = replace(cells[0], whole=name)
    last = re.sub(r"^and |(?<=\w\w)\.$", "", cells[-1].whole)
    ends = last.split(" and ") if all(map(is_brand, last.split(" and "))) else [last]
    if " and " in ends[-1] and not is_brand(last):
        report.warn(cells[-1].line, last, "was read as one token. A comma would make it two.")
    return cells[:-1] + [replace(cells[-1], whole=end) for end in ends]
