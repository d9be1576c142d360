"""A deck as CSV that a spreadsheet opens safely, and that reads back the same."""

import csv
import io
from collections.abc import Callable

from voicecaller.decks.headings import ColumnRole
from voicecaller.rules.deck import Deck, Recording
from voicecaller.spreadsheets import guarded


def as_csv(deck: Deck, file_of: Callable[[Recording], str] = lambda sound: sound.file) -> str:
    """A deck that has recordings gets a column for them, filled by `file_of`."""
    has_sounds = any(token.sound for token in deck.tokens)
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    headings = [ColumnRole.NAME, ColumnRole.TAGLINE, ColumnRole.SAY, ColumnRole.ALIASES]
    writer.writerow(headings + [ColumnRole.SOUND] * has_sounds)
    for token in deck.tokens:
        fields = [token.name, token.tagline or "", token.say or "", "; ".join(token.aliases)]
        fields += [file_of(token.sound) if token.sound else ""] * has_sounds
        writer.writerow(map(guarded, fields))
    return out.getvalue()
