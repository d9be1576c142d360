"""A deck as CSV that a spreadsheet opens safely, and that reads back the same."""

import csv
import io
import re

from voicecaller.decks.headings import ColumnRole
from voicecaller.rules.deck import Deck

# A spreadsheet takes a cell that starts so for a formula, unless an apostrophe comes first.
# Text that already has apostrophes there gets one more, so that one can always be taken off.
_FORMULA = re.compile("'*[-=+@\uff0d\uff1d\uff0b\uff20]")


def as_csv(deck: Deck) -> str:
    out = io.StringIO()
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow((ColumnRole.NAME, ColumnRole.TAGLINE, ColumnRole.SAY, ColumnRole.ALIASES))
    for token in deck.tokens:
        fields = (token.name, token.tagline or "", token.say or "", "; ".join(token.aliases))
        writer.writerow(f"'{text}" if _FORMULA.match(text) else text for text in fields)
    return out.getvalue()


def unguarded(text: str) -> str:
    """A cell without the apostrophe that kept it from being a formula."""
    return text.removeprefix("'") if _FORMULA.match(text) else text
