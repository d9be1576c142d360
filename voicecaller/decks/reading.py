"""Read a deck from a file, as people type or save one, in three steps.

`formats` turns the file into rows, `columns` picks the names and taglines, `tokens` checks them.
"""

from dataclasses import dataclass
from pathlib import Path

from voicecaller.decks import columns, formats
from voicecaller.decks.choices import Choices, Report
from voicecaller.decks.limits import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_MEGABYTES,
    MAX_ROWS,
    TOO_MANY,
    DeckError,
)
from voicecaller.decks.names import loosely, printable, quoted
from voicecaller.decks.rows import Row, tidy
from voicecaller.decks.tokens import tokens
from voicecaller.errors import UserError
from voicecaller.rules.deck import MAX_FIELD, MIN_TOKENS, Deck

_NO_CHOICES = Choices()


@dataclass(frozen=True)
class Reading:
    deck: Deck
    warnings: tuple[str, ...]
    """Every line passed over, and every judgement that might have been wrong."""


def read_file(file: Path, choices: Choices = _NO_CHOICES) -> Reading:
    shown = printable(str(file))
    try:
        with file.open("rb") as stream:
            return read_bytes(stream.read(MAX_BYTES + 1), file.name, choices)
    except OSError as error:
        raise UserError(f"Cannot read {shown}: {error.strerror}. Check the path.") from error
    except DeckError as error:
        raise UserError(f"{shown}: {error}") from error


def read_bytes(data: bytes, file_name: str, choices: Choices = _NO_CHOICES) -> Reading:
    """The deck takes the file's name."""
    if len(data) > MAX_BYTES:
        raise DeckError(f"it is over {MAX_MEGABYTES} MB; keep only the list of tokens.")
    file, report = Path(file_name), Report(choices)
    sheets = _chosen(formats.sheets(data, file.suffix, report), report)
    cells = sum(map(_size, sheets))
    if cells > MAX_CELLS or sum(map(len, sheets)) > MAX_ROWS:
        raise DeckError(TOO_MANY)
    entries = [entry for rows in sheets for entry in columns.entries(_wanted(rows, report), report)]
    name = tidy(printable(file.stem).replace("_", " "))[:MAX_FIELD]
    deck = Deck(name if loosely(name) else "my deck", tokens(entries, report))
    return Reading(deck, tuple(report.warnings))


def _chosen(sheets: formats.Sheets, report: Report) -> list[list[Row]]:
    """The sheet that was asked for, or the only one that is big enough, or else all of them."""
    sheets, told = {title: rows for title, rows in sheets.items() if rows}, report.choices.sheet
    titles = [title for title, rows in sheets.items() if _size(rows) >= MIN_TOKENS]
    if told:
        titles = [t for n, t in enumerate(sheets, 1) if told.casefold() in (t.casefold(), str(n))]
    listed = ", ".join(map(quoted, list(sheets)[:20]))
    if told and told != "all" and not titles:
        raise DeckError(f"it has no sheet {quoted(told)}; choose from {listed}.")
    if len(titles) > 1 and not told:
        first = list(sheets).index(titles[0]) + 1
        raise DeckError(
            f"more than one of {listed} could be the deck; choose by name or number, as in "
            f"--sheet {first}, or add --sheet all."
        )
    if titles and len(sheets) > 1:
        report.warnings.append(f"Of {listed}, only {quoted(titles[0])} was read. See --sheet.")
    return [sheets[title] for title in titles[:1] or sheets]


def _size(rows: list[Row]) -> int:
    return sum(len(row.cells) for row in rows)


def _wanted(rows: list[Row], report: Report) -> list[Row]:
    for row in rows:
        if not report.choices.wants(row.line):
            report.warn(row, row.whole, "was passed over, as you asked.")
    return [row for row in rows if report.choices.wants(row.line)]
