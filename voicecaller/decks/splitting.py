"""Lines of text to rows: choose what separates a name from its tagline, and split on it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import median_low

from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.choices import Report
from voicecaller.decks.headings import HEADER_DEPTH, is_header
from voicecaller.decks.limits import MAX_CELLS, MAX_ROWS, TOO_MANY, DeckError
from voicecaller.decks.markers import most, unmarked
from voicecaller.decks.rows import KEPT_LENGTH, Row, filled, tidy
from voicecaller.rules.deck import MIN_TOKENS

_DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
# A joiner splits a line once.
_JOINERS = {
    "dash": r"\s(?:--?|[\u2013=])(?:\s|$)|—",
    "colon": r":\s(?=\s*\S)",
    "brackets": r"[(\[](?=x*[)\]]\.?\s*$)",
    "quotes": r"(?<=[^,;|\s]) (?=[\"'\u2018\u201c].{1,200}[\"'\u2019\u201d]\.?\s*$)",
    "arrow": r"--?>|=>|[=→~]|(?:…|\.\.\.)(?=\s*\w)",
    "hyphen": r"[-\u2013] | [-\u2013](?!-?>)|\u2013",
    "tight-colon": r":(?!\d\d?\b|//)",  # Not "10:30".
    "slash": r" / |(?<=[^\d:/ ])/(?!.* / )",
}
_PATTERNS = {name: re.escape(mark) for name, mark in _DELIMITERS.items()} | _JOINERS
SEPARATORS = (*_PATTERNS, "spaces", "none")

_LINE = re.compile(r"^[^\S\n]*+\S.*", re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*+(---|\+\+\+)\n[\w-]+ ?[:=].*?\n\1 *(?=\n\s*\S)", re.DOTALL)
_EXCEL_HINT = re.compile(r'"?sep=([,;|\t])"?[,;\t]*(?=\n)', re.IGNORECASE)
# Nothing is a separator within quotes, brackets, or a sum such as "10 - 3".
_ENCLOSED = re.compile(
    r'"[^"]*"|“[^“”]*”|\((?:[^()]|\([^()]*\))*+\)|\[[^][]*\]'
    r"|^\d+ ?[-\u2013/] ?\d+(?=\s*(?:$|[=,;:\t]|- ))"
)
_CURLY_CELL = re.compile(r"(^|[,;|\t:-])( *+)“([^“”\n]*+)”(?= *+(?:[,;|\t]|$))", re.MULTILINE)
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"|"([^"]*\s"\S.*)"', re.DOTALL)
COMMENT = re.compile(r"#+(?:\s|$)|//")
_MOST_LINES_IN_A_CELL = 20


def check_size(text: str) -> None:
    lines = sum(1 for _ in islice(_LINE.finditer(text), MAX_ROWS + 1))
    if lines > MAX_ROWS or max(map(text.count, _DELIMITERS.values())) > MAX_CELLS * 4:
        raise DeckError(TOO_MANY)


def rows(text: str, report: Report) -> list[Row]:
    check_size(text)
    separator = report.choices.separator
    if hint := _EXCEL_HINT.match(text):
        text = text[hint.end() :]
        separator = separator or next(s for s, mark in _DELIMITERS.items() if mark == hint[1])
    if front := _FRONT_MATTER.match(text):
        text = re.sub(r"(?m)^(?=.)", "# ", front[0]) + text[front.end() :]
    if '"' not in text:
        text = _CURLY_CELL.sub(r'\1\2"\3"', text)
    lines = {n: line for n, line in enumerate(text.split("\n"), 1) if line.strip()}
    listed = {n: line.strip() for n, line in lines.items() if not COMMENT.match(line.lstrip())}
    bare = dict(zip(listed, unmarked(list(listed.values())), strict=True))
    separator = separator or _separator(bare, report)
    records = dict(_records({n: bare.get(n, line.strip()) for n, line in lines.items()}))
    width = _width([_cells(records[n], separator) for n in records if n in bare])
    found: list[Row] = []
    for n, record in records.items():
        line = lines[n].expandtabs(4) if len(lines[n]) < KEPT_LENGTH else ""
        marker = listed[n].removesuffix(bare[n]) if n in bare else ""
        if separator == "tab" and "\t" in (start := lines[n][: lines[n].find(bare.get(n, ""))]):
            record, marker, line = start + record, "", ""  # Those tabs are between columns.
        cells = _cells(record, separator) if n in bare else [record]
        if separator in ("comma", "semicolon"):
            cells = _rejoined(cells, width, _DELIMITERS[separator])
        found.append(
            Row(
                n,
                filled(cells),
                whole=tidy(_unquoted(record)),
                marker=marker.strip(),
                indent=len(line) - len(line.lstrip()),
                after_gap=not (found and found[-1].cells and n - 1 in lines),
                is_quoted=record.startswith('"'),
            )
        )
        if "\n" in record:
            report.warn(found[-1], found[-1].whole, "has a line break, which was read as a space.")
    return [row for row in found if row.cells]


def _separator(numbered: dict[int, str], report: Report) -> str:
    """The header's, or the one in most lines. Of equals, a tab, or the one that comes first."""
    choices = report.choices
    wanted = {n: line for n, line in numbered.items() if n > choices.skip and n not in choices.omit}
    lines = [line[:KEPT_LENGTH] for line in wanted.values()]
    for line in lines[:HEADER_DEPTH]:
        for name in (*_DELIMITERS, "dash", "colon", "spaces"):
            if is_header(list(filled(_cells(line, name)).values())):
                return name
    masked = [_masked(line) for line in lines]
    marks = Counter({name: "".join(masked).count(mark) for name, mark in _DELIMITERS.items()})
    if len(lines) < MIN_TOKENS <= len(lines) + max(marks.values()):  # Many tokens to a line.
        return marks.most_common(1)[0][0]
    places = {name: [re.search(mark, line) for line in masked] for name, mark in _PATTERNS.items()}
    starts = {name: [at.start() for at in found if at] for name, found in places.items()}
    heads = [line[: at.start()] for line, at in zip(lines, places["colon"], strict=True) if at]
    are_subtitles = len(heads) / 3 < len(set(heads)) < len(heads) * 0.8
    # Unlike a spreadsheet's, a typed semicolon is punctuation, except after a known brand.
    is_prose = not any(re.search(";(?! )", line) for line in masked) and not any(
        is_brand(line.split(";")[0]) for line in masked if ";" in line
    )
    always = {"tab", "bar", "dash"} | (set() if is_prose else {"semicolon"})
    wants_split = choices.taglines not in (None, "none")
    usable = [
        name
        for name in _PATTERNS
        if (starts[name] and (name in always or (wants_split and name in ("comma", "colon"))))
        or (most(places[name]) and not (are_subtitles and "colon" in name))
    ]
    best = max(usable, key=lambda s: (len(starts[s]), s == "tab", -sum(starts[s])), default="none")
    if _aligned(lines) > max(1, len(starts.get(best, ())) - 1):
        return "spaces"
    if best == "none" or not most(places[best]):
        _warn_of_other_reading(list(wanted), lines, places, best, report)
    return best


def _warn_of_other_reading(
    numbers: list[int],
    lines: list[str],
    places: dict[str, list[re.Match[str] | None]],
    used: str,
    report: Report,
) -> None:
    for name in ("comma", "colon", "semicolon", "brackets") if used == "none" else (used,):
        having = [
            Row(n, {}, line)
            for n, line, at in zip(numbers, lines, places[name], strict=True)
            if at and line[at.end() :].strip(" ,;")
        ]
        if having and used != "tab":
            more = f"and {len(having) - 1} more like it were" if having[1:] else "was"
            judgement = (
                f"read whole. To split a tagline off, add --separator {name}."
                if used == "none"
                else f"split at the {name}. To keep each line whole, add --separator none."
            )
            report.warn(having[0], having[0].whole, f"{more} {judgement}")


def _aligned(lines: list[str]) -> int:
    """How many lines have columns padded with spaces, if they agree on where."""
    ends = [[gap.end() for gap in re.finditer(" {2,}", line)] for line in lines]
    places = Counter(end for line in ends for end in line)
    agree = any(" " * 4 in line for line in lines) and len(places) <= 5 and 1 not in places.values()
    return sum(map(bool, ends)) * agree


def _masked(line: str) -> str:
    """With x for each character that is enclosed."""
    line = line[:KEPT_LENGTH]
    if _QUOTED.fullmatch(line) and not re.search(r'"\s*[,;|\t]\s*"', line):
        return "x" * len(line)
    return _ENCLOSED.sub(lambda found: found[0][0] + "x" * (len(found[0]) - 2) + found[0][-1], line)


def _records(lines: dict[int, str]) -> Iterator[tuple[int, str]]:
    """The lines, joined where a quoted cell runs on from one to another."""
    end = 0
    for n, line in lines.items():
        if n <= end:
            continue
        if line.count('"') % 2 and re.search(r'(?:^|[,;|\t])"(?:[^"]|"")*+$', line[:KEPT_LENGTH]):
            later = range(n + 1, n + _MOST_LINES_IN_A_CELL)
            close = next((m for m in later if lines.get(m, "").count('"') % 2), n)
            if close > n and re.match(r'(?:[^"]|"")*+"(?:[,;|\t]|$)', lines[close]):
                line, end = "\n".join(lines.get(m, "") for m in range(n, close + 1)), close
        yield n, line


def _cells(record: str, separator: str) -> list[str]:
    if mark := _DELIMITERS.get(separator):
        return _delimited(record, mark)
    if separator == "spaces":
        return re.split(" {2,}", record, maxsplit=MIN_TOKENS)
    joiner = separator != "none" and re.search(_JOINERS[separator], _masked(record))
    if not joiner or is_brand(record):
        return [_unquoted(record.rstrip(",; "))]
    tagline = record[joiner.end() :]
    if separator in ("brackets", "quotes"):
        tagline = tagline.rstrip(". ")[separator == "quotes" : -1]
    return [_unquoted(record[: joiner.start()]), _unquoted(tagline)]


def _delimited(record: str, mark: str) -> list[str]:
    tight = re.sub(f'(?<=[{mark}]) +(?=")|(?<=") +(?=[{mark}])', "", record)
    try:
        return next(
            csv.reader([tight if '""' not in record else record], delimiter=mark, strict=True)
        )
    except csv.Error:  # Its quotes are part of the text.
        return list(map(_unquoted, record.split(mark)))


def _width(rows: list[list[str]]) -> int:
    """How many columns a table was meant to have. A typed one has a name and a tagline."""
    header = next((row for row in rows[:HEADER_DEPTH] if is_header(row)), None)
    if header or len(rows) < MIN_TOKENS or most(len(row) > 4 for row in rows):
        return len(header) if header else MAX_CELLS
    if most(row[1].startswith(" ") for row in rows if row[1:]):
        return 2 + most(row[0].isdigit() for row in rows)
    return max(2, median_low(map(len, rows)))


def _rejoined(cells: list[str], width: int, mark: str) -> list[str]:
    """Mend a row that has too many cells because nobody quoted "Round, red and ready"."""
    for at in reversed(range(1, len(cells) if len(cells) < width + MIN_TOKENS else 0)):
        if len(cells) > width and cells[at].startswith(" "):
            cells[at - 1 : at + 1] = [cells[at - 1] + mark + cells[at]]
    return cells


def _unquoted(text: str) -> str:
    found = _QUOTED.fullmatch(text.strip())
    return text if not found else found[2] or found[1].replace('""', '"')
