"""Lines that belong to one another: a heading over its tokens, a tagline under its name."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from statistics import fmean, median_high

from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.entries import Entry, rejoined, typed_on
from voicecaller.decks.headings import Column
from voicecaller.decks.markers import is_marker, level, without_markers
from voicecaller.decks.names import quoted
from voicecaller.decks.rows import Cell, Row
from voicecaller.decks.separated import COLON, DASH

_FEWEST_TAGLINES = 10  # Fewer lines could alternate by chance.
_NEARLY_ALL = 0.85
_SENTENCE = 4  # Words.


def _content(row: Row) -> dict[int, Cell]:
    """Without a number or bullet that has a cell to itself."""
    cells = list(row.cells.items())
    return dict(cells[1:] if len(cells) > 1 and is_marker(row.texts[0]) else cells)


def _depths(rows: list[Row]) -> list[tuple[int, int]]:
    """How far in each row is: by its indent, and then by its kind of marker."""
    firsts = [" ".join(row.texts[: 1 + is_marker(row.texts[0])]) for row in rows]
    depths = []
    for row, text, bare in zip(rows, firsts, without_markers(firsts), strict=True):
        column, cell = next(iter(_content(row).items()))
        marker = text.removesuffix(bare)
        is_aligned = any(map(str.isdigit, marker))  # " 9." is no deeper than "10."
        is_indented = cell.raw.startswith(("  ", "\t")) and not is_aligned
        depths.append((column + is_indented, level(marker)))
    return depths


def without_headings(rows: list[Row], warnings: list[str]) -> list[Row]:
    """A few lines that stand outside the list, each with part of it underneath."""
    if not rows:
        return rows
    depths = _depths(rows)
    usual = median_high(depths)
    end = max(n for n, depth in enumerate(depths) if depth >= usual)
    outer = [
        n
        for n, row in enumerate(rows[:end])
        if depths[n] < usual
        and len(_content(row)) == 1
        and not (_cell(row).is_quoted or is_brand(_bare(row)))
    ]
    # Ragged typing also gives uneven indents and mixed bullets, so those are weaker signs.
    is_plain = usual[1] and not any(depths[n][1] for n in outer)
    if len(outer) > len(rows) / (3 if is_plain else 6) or any(
        depths[n + 1] <= depths[n] for n in outer
    ):
        return rows
    warnings += [
        f"Line {rows[n].line}: {quoted(_bare(rows[n]))} was taken as a heading. "
        "If it is a token, write it like the lines below it."
        for n in outer
    ]
    return [row for n, row in enumerate(rows) if n not in outer]


def paired(rows: list[Row], separator: str | None, warnings: list[str]) -> list[Entry]:
    """The entries of a list with taglines under its names, or none if it is not one."""
    split = {n for n, row in enumerate(rows) if len(_content(row)) > 1}
    lines = [_whole(row, separator) for row in rows]
    if not lines or any(len(_content(line)) > 1 for line in lines):
        return []
    lower = next((found for found in _tagline_guesses(lines) if _are_taglines(lines, found)), set())
    # Some taglines have a comma. If most do, they are names with taglines of their own.
    if not split <= lower or len(split) >= len(lower) / 2:
        return []
    first = lines[min(lower)]
    warnings.append(
        f"Line {first.line}: {quoted(_bare(first))} and {len(lower) - 1} more lines were each read "
        "as the tagline of the line above. If they are tokens, add a first row: name, tagline."
    )
    found = []
    for n, row in enumerate(lines):
        if n not in lower:
            cells = {Column.NAME: _cell(row)}
            if n + 1 in lower:
                cells[Column.TAGLINE] = replace(_cell(lines[n + 1]), raw=_bare(lines[n + 1]))
            found.append(Entry(row.line, cells))
    return found


def _whole(row: Row, separator: str | None) -> Row:
    start = min(_content(row))
    is_sentence = separator in (DASH, COLON) or typed_on(row, start)
    return (
        rejoined(row, start, separator)
        if separator and is_sentence and row.cells.keys() - {start}
        else row
    )


def _tagline_guesses(rows: list[Row]) -> Iterator[set[int]]:
    """Which rows may be taglines, by the surest sign first."""
    depths = _depths(rows)
    yield {n for n, depth in enumerate(depths) if depth != depths[0]}
    yield {n for n, row in enumerate(rows) if n and not row.after_gap}
    guesses = [set(range(start, len(rows), 2)) for start in (1, 2)]
    guesses.append({n for n, row in enumerate(rows) if n and len(_bare(row).split()) >= _SENTENCE})
    yield from sorted(guesses, key=lambda lower: -sum(_follows(rows, n) or -1 for n in lower))


def _are_taglines(rows: list[Row], lower: set[int]) -> bool:
    return (
        len(lower) >= max(_FEWEST_TAGLINES, len(rows) / 3)
        and all(below - above > 1 for above, below in pairwise(sorted(lower)))
        and fmean(_follows(rows, n) for n in lower) >= _NEARLY_ALL
    )


def _follows(rows: list[Row], n: int) -> bool:
    """Whether a row reads like a tagline for the one above."""
    above, text = _bare(rows[n - 1]), _bare(rows[n])
    return not is_brand(text) and (is_brand(above) or (" " in text and len(text) > len(above)))


def _bare(row: Row) -> str:
    return without_markers([_cell(row).text])[0]


def _cell(row: Row) -> Cell:
    return next(iter(_content(row).values()))
