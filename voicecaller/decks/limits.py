"""How much a deck file may hold, and how one is refused."""

from voicecaller.rules.deck import MAX_TOKENS, MIN_TOKENS

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
# Reading stops here, so that a huge list is refused at once. It allows 500 tokens of 20 columns.
MAX_CELLS = 10_000

TOO_BIG = f"it is over {MAX_MEGABYTES} MB; keep only the list of tokens."
TOO_MANY = f"it has far more entries than a deck's {MIN_TOKENS} to {MAX_TOKENS}; shorten the list."


class DeckError(Exception):
    """Why a list is not a deck: the cause, the line if there is one, and the remedy."""
