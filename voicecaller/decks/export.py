"""A deck as CSV that a spreadsheet opens safely, and that reads back the same."""

import csv
import io
import re
from collections.abc import Callable

from voicecaller.decks.headings import ColumnRole
from voicecaller.rules.deck import Deck, Recording

# A spreadsheet takes a cell that starts so for a formula, unless an apostrophe comes first.
# Text that already has apostrophes there gets one more, so that one can always be taken off.
_FORMULA = re.compile("'*[-=+@\uff0d\uff1d\uff0b\uff20]")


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
        writer.writerow(f"'{text}" if _FORMULA.match(text) else text for text in fields)
    return out.getvalue()


def unguarded(text: str) -> str:
    """A cell without the apostrophe that kept it from being a formula."""
    return text.removeprefix("'") if _FORMULA.match(text) else text
