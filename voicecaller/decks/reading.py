"""Read a deck from a file, as people type or save one, in four steps.

`formats` turns the file into rows, `columns` picks the names and taglines, `tokens` checks them,
and `sounds` cuts their recordings.
"""

from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from voicecaller.decks import columns, formats
from voicecaller.decks.choices import Choices, DeckReport
from voicecaller.decks.entry import Entry
from voicecaller.decks.limits import MAX_BYTES, MAX_MEGABYTES, DeckError, check_size
from voicecaller.decks.names import loosely, printable, quoted
from voicecaller.decks.remarks import Alternative, Remark
from voicecaller.decks.rows import Row, tidy
from voicecaller.decks.sounds import listings
from voicecaller.decks.sounds.files import PLAYLISTS, is_sound_file
from voicecaller.decks.sounds.naming import named
from voicecaller.decks.sounds.recording import attached, recording_for
from voicecaller.decks.sounds.sources import Copies, OnDisk, Sounds, Uploaded
from voicecaller.decks.tokens import tokens
from voicecaller.errors import UserError
from voicecaller.rules.deck import MAX_FIELD, MIN_TOKENS, Deck

_NO_CHOICES = Choices()
_NO_SOUNDS = Uploaded()
_UNKEPT = Copies()
_MOST_SHEETS_LISTED = 20


@dataclass(frozen=True)
class DeckReading:
    deck: Deck
    remarks: tuple[Remark, ...]
    """Every line passed over, and every judgement that might have been wrong."""

    @property
    def warnings(self) -> tuple[str, ...]:
        return tuple(map(str, self.remarks))


def read_file(file: Path, choices: Choices = _NO_CHOICES, copies: Copies = _UNKEPT) -> DeckReading:
    """A list, a playlist or a folder of sounds. Its recordings go to `copies`."""
    report = DeckReport(choices)
    with _naming(file):
        entries, sounds = _found_at(file, copies, report)
        return deck_of(entries, file.resolve().name if file.is_dir() else file.stem, sounds, report)


def read_bytes(
    data: bytes, file_name: str, choices: Choices = _NO_CHOICES, sounds: Sounds = _NO_SOUNDS
) -> DeckReading:
    """The deck takes the file's name. It can name no sound file but one of `sounds`."""
    report = DeckReport(choices)
    return deck_of(_entries_in(data, file_name, report), Path(file_name).stem, sounds, report)


def read_recordings(file: Path, deck: Deck, choices: Choices, copies: Copies) -> DeckReading:
    """The deck with only the recordings that a list, a folder or one sound file has for it."""
    report = DeckReport(choices)
    with _naming(file):
        entries, sounds = _found_at(file, copies, report)
        check_size(rows=len(entries))
        recordings = attached(entries, deck, sounds, report)
    return DeckReading(deck.with_recordings(recordings), tuple(report.remarks))


def deck_of(entries: list[Entry], name: str, sounds: Sounds, report: DeckReport) -> DeckReading:
    """No recording is cut until the tokens have been accepted."""
    accepted = tokens(named(entries, sounds, report), report)
    recorded = (replace(t, sound=recording_for(e, t.name, sounds, report)) for e, t in accepted)
    name = tidy(printable(name).replace("_", " "))[:MAX_FIELD]
    deck = Deck(name if loosely(name) else "my deck", tuple(recorded))
    return DeckReading(deck, tuple(report.remarks))


@contextmanager
def _naming(file: Path) -> Iterator[None]:
    shown = printable(str(file))
    try:
        yield
    except OSError as error:
        unread = printable(str(error.filename or file))
        raise UserError(f"Cannot read {unread}: {error.strerror}. Check the path.") from error
    except DeckError as error:
        raise UserError(f"{shown}: {error}") from error


def _found_at(file: Path, copies: Copies, report: DeckReport) -> tuple[list[Entry], Sounds]:
    if file.is_dir():
        return listings.in_folder(file, report), OnDisk(file, copies)
    beside = OnDisk(file.parent, copies)
    with file.open("rb") as stream:
        if is_sound_file(file.name):
            return listings.of_files([file.name], report), beside
        return _entries_in(stream.read(MAX_BYTES + 1), file.name, report), beside


def _entries_in(data: bytes, file_name: str, report: DeckReport) -> list[Entry]:
    if len(data) > MAX_BYTES:
        raise DeckError(f"it is over {MAX_MEGABYTES} MB; keep only the list of tokens.")
    suffix = Path(file_name).suffix
    if suffix.lower() in PLAYLISTS or data.removeprefix(BOM_UTF8).startswith(b"#EXTM3U"):
        return listings.in_playlist(formats.text_of(data, report), report)
    sheets = _chosen(formats.sheets(data, suffix, report), report)
    check_size(rows=sum(map(len, sheets)), cells=sum(map(_cells_in, sheets)))
    return [entry for rows in sheets for entry in columns.entries(rows, report)]


def _chosen(sheets: formats.Sheets, report: DeckReport) -> list[list[Row]]:
    """The sheet that was asked for, or the only one that is big enough, or else all of them."""
    sheets, told = {title: rows for title, rows in sheets.items() if rows}, report.choices.sheet
    numbers = {title: str(number) for number, title in enumerate(sheets, 1)}
    listed = ", ".join(map(quoted, list(sheets)[:_MOST_SHEETS_LISTED]))
    if told:
        fitting = [t for t in sheets if told.casefold() in (t.casefold(), numbers[t])][:1]
    else:
        fitting = [t for t in sheets if _cells_in(sheets[t]) >= MIN_TOKENS]
    if not fitting:
        if told and told != "all":
            raise DeckError(f"it has no sheet {quoted(told)}; choose from {listed}.")
        return list(sheets.values())
    offered = fitting if fitting[1:] else [title for title in sheets if title not in fitting]
    others = [Alternative(f"Read {quoted(t)}", sheet=numbers[t]) for t in offered]
    others[_MOST_SHEETS_LISTED:] = [Alternative("Read them all", sheet="all")]
    if fitting[1:]:
        raise DeckError(f"more than one of {listed} could be the deck.", *others)
    if offered:
        report.note(f"Of {listed}, only {quoted(fitting[0])} was read.", *others)
    return [sheets[fitting[0]]]


def _cells_in(rows: list[Row]) -> int:
    return sum(len(row.cells) for row in rows)
