"""Lines of text to rows: choose what separates a name from its tagline, and split on it."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from statistics import median_low

from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.choices import DeckReport
from voicecaller.decks.headings import HEADER_DEPTH, is_header
from voicecaller.decks.limits import MAX_CELLS, check_size
from voicecaller.decks.markers import COMMENT, unmarked
from voicecaller.decks.remarks import Alternative
from voicecaller.decks.rows import KEPT_LENGTH, Row, filled, most, tidy
from voicecaller.rules.deck import MIN_TOKENS

# A delimiter splits a line wherever it stands, as in CSV. A joiner splits it once.
_DELIMITERS = {"tab": "\t", "semicolon": ";", "bar": "|", "comma": ","}
_JOINERS = {
    "dash": r"\s(?:--?|[\u2013=])(?:\s|$)|—",
    "symbols": r"(?:([^\w\s.!?])\1{2,20}+|::)(?=\s*\w)",  # As chosen in Quizlet's export.
    "colon": r":\s(?=\s*\S)",
    "brackets": r"[(\[](?=x*[)\]]\.?\s*$)",  # Round the end of a line, which `_masked` makes x's.
    "quotes": r"(?<=[^,;|\s]) (?=[\"'\u2018\u201c].{1,200}[\"'\u2019\u201d]\.?\s*$)",
    "arrow": r"--?>|=>|[=→~]|(?:…|\.\.\.)(?=\s*\w)",
    "hyphen": r"[-\u2013] | [-\u2013](?!-?>)|\u2013",
    "tight-colon": r":(?!\d\d?\b|//)",  # Not "10:30".
    "slash": r" / |(?<=[^\d:/ ])/(?!.* / )",
}
_PATTERNS = {name: re.escape(mark) for name, mark in _DELIMITERS.items()} | _JOINERS
SEPARATORS = (*_PATTERNS, "spaces", "none")

# A line, or several where a quoted cell has line breaks in it.
_RECORD = re.compile(r'(?:(?<![^\n,;|\t])"(?:[^"]|""){0,1000}+"(?![^\n,;|\t])|[^\n"]+|")++')
# Nothing is a separator within quotes, brackets, or a sum such as "10 - 3".
_ENCLOSED = re.compile(
    r'"[^"]*"|“[^“”]*”|\((?:[^()]|\([^()]*\))*+\)|\[[^][]*\]'
    r"|^\d+ ?[-\u2013/] ?\d+(?=\s*(?:$|[=,;:\t]|- ))"
)
_CURLY_CELL = re.compile(r"(^|[,;|\t:-])( *+)“([^“”\n]*+)”(?= *+(?:[,;|\t]|$))", re.MULTILINE)
# Quotes within quotes are doubled by a program, and left as they are by a person.
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"|"([^"]*\s"\S.*)"', re.DOTALL)


def rows(text: str, report: DeckReport) -> list[Row]:
    lines = dict(_records(text if '"' in text else _CURLY_CELL.sub(r'\1\2"\3"', text)))
    check_size(rows=len(lines))
    listed = {n: line.strip() for n, line in lines.items() if not COMMENT.match(line.lstrip())}
    bare = dict(zip(listed, unmarked(list(listed.values())), strict=True))
    wanted = {n: line[:KEPT_LENGTH] for n, line in bare.items() if report.choices.wants(n)}
    separator = report.choices.separator or _separator(wanted, report)
    width = _width([_cells(line, separator) for line in wanted.values()])
    found: dict[int, Row] = {}
    for n, line in lines.items():
        record = bare.get(n, line.strip())
        start = line.rstrip().removesuffix(record)  # Its indent and its marker.
        if separator == "tab" and "\t" in start:  # Those tabs are between columns.
            record, start = start + record, ""
        texts = _cells(record, separator) if n in bare else [record]
        if cells := filled(_rejoined(texts, width, _DELIMITERS.get(separator, ""))):
            found[n + record.count("\n")] = Row(
                n,
                cells,
                whole=tidy(_unquoted(record)),
                marker=start.strip(),
                indent=len(start.removesuffix(start.lstrip())[:KEPT_LENGTH].expandtabs(4)),
                after_gap=n - 1 not in found,
                is_quoted=record.startswith('"'),
            )
        if "\n" in record:
            report.warn(n, record, "has a line break, which was read as a space.")
        elif any(text.startswith('"') and text.count('"') == 1 for text in texts):
            report.warn(n, record, "has a quotation that is not closed, and was read as it is.")
    return list(found.values())


def _records(text: str) -> Iterator[tuple[int, str]]:
    """Each with the number of its first line."""
    line, at = 1, 0
    for record in _RECORD.finditer(text):
        line, at = line + text.count("\n", at, record.start()), record.start()
        if record[0].strip():
            yield line, record[0]


def _separator(lines: dict[int, str], report: DeckReport) -> str:
    """The header's, or the one in most lines. Of equals, a tab, or the one that comes first."""
    for line in list(lines.values())[:HEADER_DEPTH]:
        for name in (*_DELIMITERS, "dash", "colon", "spaces"):
            if is_header(list(filled(_cells(line, name)).values())):
                return name
    masked = {n: _masked(line) for n, line in lines.items()}
    marks = {name: "".join(masked.values()).count(mark) for name, mark in _DELIMITERS.items()}
    if len(lines) < MIN_TOKENS <= len(lines) + max(marks.values()):  # Many tokens to a line.
        return max(marks, key=marks.__getitem__)
    heads = {
        name: {n: lines[n][: at.start()] for n in lines if (at := re.search(mark, masked[n]))}
        for name, mark in _PATTERNS.items()
    }
    best = max(
        (name for name in heads if _splits(name, heads[name], lines, report)),
        key=lambda name: (len(heads[name]), name == "tab", -sum(map(len, heads[name].values()))),
        default="none",
    )
    if _aligned(list(lines.values())) >= max(2, len(heads.get(best, ()))):
        return "spaces"
    for name in ("comma", "colon", "semicolon", "brackets") if best == "none" else ():
        if whole := [n for n, head in heads[name].items() if head != lines[n].rstrip(",;")]:
            more = f"and {len(whole) - 1} more like it were" if whole[1:] else "was"
            split = Alternative(f"Split a tagline off at the {name}", separator=name)
            report.warn(whole[0], lines[whole[0]], f"{more} read whole.", split)
    return best


def _splits(name: str, heads: dict[int, str], lines: dict[int, str], report: DeckReport) -> bool:
    """Whether it is a separator here, and not punctuation. `heads` is what comes before it."""
    is_asked_for = name in ("comma", "colon") and report.choices.taglines not in (None, "none")
    if name in ("tab", "bar", "dash") or is_asked_for:
        return bool(heads)
    if name == "semicolon":  # One or two that were typed in a sentence are not.
        return len(heads) > 2 or any(is_brand(heads[n]) or "; " not in lines[n] for n in heads)
    # Heads that repeat belong to the name, as in "Rocky: The Return" and "Rocky: The End",
    # unless they repeat so often that they are categories.
    variety = len(set(heads.values())) / max(1, len(heads))
    are_categories = variety <= 1 / 3 and name not in ("quotes", "brackets")
    return len(heads) > len(lines) / 2 and (name == "comma" or variety >= 0.8 or are_categories)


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
    if '""' not in record:  # People leave spaces round a quoted cell.
        record = re.sub(f'(?<=[{mark}]) ++(?=")|(?<=") ++(?=[{mark}])', "", record)
    try:
        return next(csv.reader([record], delimiter=mark, strict=True))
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
    if mark not in (",", ";") or len(cells) > width + MIN_TOKENS:
        return cells
    for at in reversed(range(1, len(cells))):
        if len(cells) > width and cells[at].startswith(" "):
            cells[at - 1 : at + 1] = [cells[at - 1] + mark + cells[at]]
    return cells


def _unquoted(text: str) -> str:
    found = _QUOTED.fullmatch(text.strip())
    return text if not found else found[2] or found[1].replace('""', '"')
