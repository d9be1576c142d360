"""Read a deck from a file, as people type or save one, in three steps.

`formats` turns the file into rows, `columns` picks the names and taglines, `tokens` checks them.
"""

from dataclasses import dataclass
from pathlib import Path

from voicecaller.decks import columns, formats
from voicecaller.decks.choices import Choices, DeckReport
from voicecaller.decks.limits import MAX_BYTES, MAX_MEGABYTES, DeckError, check_size
from voicecaller.decks.names import loosely, printable, quoted
from voicecaller.decks.remarks import Remark, offer
from voicecaller.decks.rows import Row, tidy
from voicecaller.decks.tokens import tokens
from voicecaller.errors import UserError
from voicecaller.rules.deck import MAX_FIELD, MIN_TOKENS, Deck

_NO_CHOICES = Choices()
_MOST_SHEETS_LISTED = 20


@dataclass(frozen=True)
class DeckReading:
    deck: Deck
    remarks: tuple[Remark, ...]
    """Every line passed over, and every judgement that might have been wrong."""

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(map(str, self.remarks))


def read_file(file: Path, choices: Choices = _NO_CHOICES) -> DeckReading:
    shown = printable(str(file))
    try:
        with file.open("rb") as stream:
            return read_bytes(stream.read(MAX_BYTES + 1), file.name, choices)
    except OSError as error:
        raise UserError(f"Cannot read {shown}: {error.strerror}. Check the path.") from error
    except DeckError as error:
        raise UserError(f"{shown}: {error}") from error


def read_bytes(data: bytes, file_name: str, choices: Choices = _NO_CHOICES) -> DeckReading:
    """The deck takes the file's name."""
    if len(data) > MAX_BYTES:
        raise DeckError(f"it is over {MAX_MEGABYTES} MB; keep only the list of tokens.")
    file, report = Path(file_name), DeckReport(choices)
    sheets = _chosen(formats.sheets(data, file.suffix, report), report)
    check_size(rows=sum(map(len, sheets)), cells=sum(map(_cells_in, sheets)))
    entries = [entry for rows in sheets for entry in columns.entries(rows, report)]
    name = tidy(printable(file.stem).replace("_", " "))[:MAX_FIELD]
    deck = Deck(name if loosely(name) else "my deck", tokens(entries, report))
    return DeckReading(deck, tuple(report.remarks))


def _chosen(sheets: formats.Sheets, report: DeckReport) -> list[list[Row]]:
    """The sheet that was asked for, or the only one that is big enough, or else all of them."""
    sheets, told = {title: rows for title, rows in sheets.items() if rows}, report.choices.sheet
    fitting = [
        (number, title)
        for number, (title, rows) in enumerate(sheets.items(), 1)
        if (
            told.casefold() in (title.casefold(), str(number))
            if told
            else _cells_in(rows) >= MIN_TOKENS
        )
    ]
    titles = list(sheets)[:_MOST_SHEETS_LISTED]
    listed = ", ".join(map(quoted, titles))
    if not fitting:
        if told and told != "all":
            raise DeckError(f"it has no sheet {quoted(told)}; choose from {listed}.")
        return list(sheets.values())
    number, title = fitting[0]
    each = {t: offer(f"Read {quoted(t)}", sheet=str(n)) for n, t in enumerate(titles, 1)}
    together = offer("Read them all", sheet="all")
    if len(fitting) > 1 and not told:
        flags = f"choose by name or number, as in --sheet {number}, or add --sheet all."
        finding = f"more than one of {listed} could be the deck"
        raise DeckError(Remark(finding, flags, (*each.values(), together)))
    if len(sheets) > 1:
        each.pop(title, None)
        finding = f"Of {listed}, only {quoted(title)} was read."
        report.note(finding, "See --sheet.", *each.values(), together)
    return [sheets[title]]


def _cells_in(rows: list[Row]) -> int:
    return sum(len(row.cells) for row in rows)
