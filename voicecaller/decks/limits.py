"""How much a deck file may hold, and how one is refused."""

from voicecaller.decks.remarks import Alternative, Remark
from voicecaller.rules.deck import MAX_TOKENS, MIN_TOKENS

MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
# These leave room for a full deck with notes between its tokens, or with 50 columns.
MAX_ROWS = 2_000
MAX_CELLS = 25_000
MAX_CHARACTERS = 500_000
MAX_MARKUP = 100_000  # Characters of Markdown or YAML, whose parsers are slow.
SAVE_AS = "save the list as plain text, CSV, xlsx or docx."


class DeckError(Exception):
    """Why a list is not a deck: the cause, the line if there is one, and the remedy."""

    def __init__(self, finding: str, *alternatives: Alternative) -> None:
        self.remark = Remark(finding, *alternatives)
        super().__init__(str(self.remark))


def check_size(rows: int = 0, cells: int = 0, characters: int = 0) -> None:
    if characters > MAX_CHARACTERS:
        raise DeckError(f"it has over {MAX_CHARACTERS:,} characters of text; keep only the list.")
    if rows > MAX_ROWS or cells > MAX_CELLS:
        raise DeckError(
            f"it has far more entries than a deck's {MIN_TOKENS} to {MAX_TOKENS}; shorten the list."
        )
