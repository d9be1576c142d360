"""How much a deck file may hold, and how one is refused."""

from voicecaller.rules.deck import MAX_TOKENS, MIN_TOKENS

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
# These leave room for a full deck with notes between its tokens, or with 50 columns.
MAX_ROWS = 2_000
MAX_CELLS = 25_000
MAX_CHARACTERS = 500_000
MAX_MARKDOWN = 100_000  # Its parser is slow.

TOO_MANY = f"it has far more entries than a deck's {MIN_TOKENS} to {MAX_TOKENS}; shorten the list."
TOO_LONG = f"it has over {MAX_CHARACTERS:,} characters of text; keep only the list of tokens."
SAVE_AS = "save the list as plain text, CSV, xlsx or docx."


class DeckError(Exception):
    """Why a list is not a deck: the cause, the line if there is one, and the remedy."""
