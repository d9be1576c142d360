"""Text to rows: find what separates the cells, and split on it.

The csv module is not used because it drops stray quotes without a word, and does not tell a
quoted cell from a bare one.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.headings import HEADER_DEPTH, headings
from voicecaller.decks.limits import MAX_CELLS, TOO_MANY, DeckError
from voicecaller.decks.markers import MARKER
from voicecaller.decks.rows import Cell, Row, Sheet
from voicecaller.rules.deck import MAX_FIELD

DASH, COLON, SPACES, BRACKETS, QUOTES = " - ", ": ", "  ", "()", '""'
_DELIMITERS = ("\t", ";", "|", ",")
# These come once in a line, between a name and its tagline.
_JOINERS = {DASH: r"[ \xa0](?:--?|[\u2013=])(?:[ \xa0]|$)|—", COLON: r":(?:[ \xa0]|$)"}
# So do these, but names have them too, so they count only if most lines have one.
_WEAK_JOINERS = {
    BRACKETS: r"[(\[](?=(?P<inside>.{1,500})[)\]]\.?\s*$)",
    QUOTES: r"(?<=[^,;|\s]) [\"'\u2018\u201c](?=(?P<inside>.{1,500})[\"'\u2019\u201d]\.?\s*$)",
    "->": r"--?>|=>|[=→~]|(?:…|\.\.\.)(?=.*\w)",
    "- ": r"[-\u2013] | [-\u2013](?!-?>)|\u2013",
    ":": r":(?!\d\d?\b)",  # Not "10:30".
    " / ": " / ",
    "/": "/",
}
JOINERS = _JOINERS | _WEAK_JOINERS
_PATTERNS = {**{mark: re.escape(mark) for mark in _DELIMITERS}, **_JOINERS}

# Word's inner bullets are letters in a font of symbols, and are saved as those letters.
_LETTER_BULLET = re.compile(r"^([^\S\n]*+)[oØü](?=[ \t\xa0]++\S)", re.MULTILINE)
_CURLY_CELL = re.compile(r"(^|[,;|\t:-])( *+)“([^“”\n]*+)”(?= *+(?:[,;|\t]|$))", re.MULTILINE)
_EXCEL_HINT = re.compile(r'"?sep=([^\w\n"])"?[,;\t]*(?=\n)', re.IGNORECASE)
_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)
_MARKED = re.compile(rf"\s*+(?:{MARKER}[ ]+)?")
_IN_QUOTES = r'"((?:[^"]++|"")*+)"'
_WORDS = re.compile(r"\S+(?: \S+)*")
_SAMPLE_LINES = 600
_SAMPLE_WIDTH = 5 * MAX_FIELD
_MOST_ALIGNED_COLUMNS = 6
_LONG_LIST = 8  # Marks in one line: more than a tagline would have.


def split(text: str) -> Sheet:
    text = _as_meant(text)
    if hint := _EXCEL_HINT.match(text):
        text, separator = text[hint.end() :], hint[1]
    else:
        lines = [found[0][:_SAMPLE_WIDTH] for found in islice(_LINE.finditer(text), _SAMPLE_LINES)]
        separator = _separator_of_header(lines) or _commonest_separator(lines)
    rows: list[Row] = []
    cells = 0
    for row in _rows(text, separator):
        cells += max(1, len(row.cells))
        if cells > MAX_CELLS:
            raise DeckError(TOO_MANY)
        if row.cells:
            rows.append(row)
    return Sheet(rows, separator)


def _as_meant(text: str) -> str:
    """Without what a word processor does to bullets and quotes."""
    bulleted, bullets = _LETTER_BULLET.subn(r"\1◦", text)
    text = bulleted if bullets > 1 else text  # One may be the "o" of an alphabet.
    return text if '"' in text else _CURLY_CELL.sub(r'\1\2"\3"', text)


def _separator_of_header(lines: list[str]) -> str | None:
    for line in lines[:HEADER_DEPTH]:
        for separator in (*_PATTERNS, SPACES):
            with suppress(DeckError):
                if any(len(headings(row.cells)) > 1 for row in _rows(line, separator)):
                    return separator
    return None


def _commonest_separator(lines: list[str]) -> str:
    """The one in most lines. Of equals, a tab, or else the one that tends to come first."""
    within: Counter[str] = Counter()
    first: Counter[str] = Counter()
    lines_bare = [re.sub(_IN_QUOTES, '"x"', line[_name_start(line) :]) for line in lines]
    patterns = _PATTERNS | {
        joiner: pattern
        for joiner, pattern in _WEAK_JOINERS.items()
        if sum(_follows_word(pattern, bare) for bare in lines_bare) > len(lines) / 2
    }
    for line, bare in zip(lines, lines_bare, strict=True):
        found = {s: at.start() for s, p in patterns.items() if (at := re.search(p, bare))}
        if line.lstrip(" ").startswith("\t"):
            found["\t"] = 0
        if listing := [mark for mark in _DELIMITERS if bare.strip().count(mark) >= _LONG_LIST]:
            found = {listing[0]: 0}
        within.update(found.keys())
        first.update(sorted(found, key=found.__getitem__)[:1])
    if (aligned := _aligned(lines)) > 1 and aligned >= max(within.values(), default=0):
        return SPACES
    return max(patterns, key=lambda s: (within[s], s == "\t", first[s]))


def _follows_word(pattern: str, line: str) -> bool:
    found = re.search(pattern, line)
    return bool(found and any(map(str.isalpha, line[: found.start()])))


def _aligned(lines: list[str]) -> int:
    """How many lines have columns padded with spaces, if all such lines agree on where."""
    split_lines = [list(_WORDS.finditer(line, _name_start(line))) for line in lines]
    starts = [[word.start() for word in words[1:]] for words in split_lines if len(words) > 1]
    padded = any(re.search(r"\S {4}", line.strip()) for line in lines)
    places = Counter(start for line in starts for start in line)
    agree = len(places) <= _MOST_ALIGNED_COLUMNS and min(places.values(), default=0) > 1
    return len(starts) if padded and agree else 0


def _name_start(line: str) -> int:
    marked = _MARKED.match(line)
    return marked.end() if marked else 0


def _rows(text: str, separator: str) -> Iterator[Row]:
    if separator not in (*JOINERS, SPACES):
        yield from _delimited(text, separator)
        return
    line, at = 1, 0
    for found in _LINE.finditer(text):
        skipped = text.count("\n", at, found.start())
        line, at = line + skipped, found.start()
        cells = _padded(found[0]) if separator == SPACES else _joined(found[0], separator)
        yield Row(line, {column: c for column, c in cells.items() if c.text}, skipped > 1)


def _padded(line: str) -> dict[int, Cell]:
    words = islice(_WORDS.finditer(line), MAX_CELLS + 1)
    return {found.start(): Cell(found[0]) for found in words}


def _joined(line: str, separator: str) -> dict[int, Cell]:
    start = _name_start(line)
    protected = re.compile(_IN_QUOTES).match(line, start)
    joiner = re.compile(JOINERS[separator]).search(
        line, protected.end() if protected else start, _SAMPLE_WIDTH
    )
    if joiner is None or (separator == DASH and is_brand(line[start:][:MAX_FIELD])):
        return {0: _unquoted(line)}
    name = line[: joiner.start()]
    tagline = _unquoted(joiner.groupdict().get("inside") or line[joiner.end() :])
    if ":" in separator and not tagline.text:
        return {0: Cell(line)}  # It may head a section.
    return {0: _unquoted(name), 1: tagline}


def _unquoted(raw: str) -> Cell:
    found = re.fullmatch(_IN_QUOTES, raw.strip())
    return Cell(found[1].replace('""', '"'), is_quoted=True) if found else Cell(raw)


def _delimited(text: str, delimiter: str) -> Iterator[Row]:
    mark = re.escape(delimiter)
    space = rf"[^\S\n{mark}]"
    content = re.compile(rf"[^\s{mark}]")
    cell = re.compile(rf"{space}*+{_IN_QUOTES}{space}*+(?=[{mark}\n]|\Z)|[^{mark}\n]*+")
    rows_begun, line, column, at = 0, 1, 0, 0
    cells: dict[int, Cell] = {}
    row_line, after_gap = 1, False
    for _ in range(MAX_CELLS + 1):
        ahead = content.search(text, at)
        skipped = text[at : ahead.start() if ahead else None]
        at += len(skipped)
        if "\n" in skipped or at == len(text) or not rows_begun:
            if rows_begun:
                yield Row(row_line, cells, after_gap, delimiter in skipped.partition("\n")[0])
            line += skipped.count("\n")
            cells, column, row_line, after_gap = {}, 0, line, skipped.count("\n") > 1
            rows_begun += 1
        if at == len(text):
            return
        before = skipped.rpartition("\n")[2]
        column += before.count(delimiter)
        found = cell.match(text, at)
        assert found is not None
        if (read := _cell(found, before.rpartition(delimiter)[2])).text:
            cells[column] = read
        line, at = line + found[0].count("\n"), found.end()
    raise DeckError(TOO_MANY)


def _cell(found: re.Match[str], indent: str) -> Cell:
    if found[1] is not None:
        return Cell(found[1].replace('""', '"'), is_quoted=True)
    if found[0].startswith('"') and found[0].count('"') % 2:
        return Cell(found[0], fault="opens a quotation that is not closed; close or remove it.")
    return Cell(indent + found[0])
