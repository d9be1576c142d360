"""The decks that theme bingo comes with. Each tagline is a clue that does not name its answer."""

import functools
from importlib.resources import files

from voicecaller.decks.names import loosely
from voicecaller.rules.deck import Deck, Token

# A card's squares follow from its deck's names, so no name in these files may change.
_NAMES = ("animals", "Christmas", "first words", "times tables")


@functools.cache
def themes() -> tuple[Deck, ...]:
    """The first is the default."""
    return tuple(map(_read, _NAMES))


def theme_called(name: str) -> Deck | None:
    return next((deck for deck in themes() if loosely(deck.name) == loosely(name)), None)


def _read(name: str) -> Deck:
    """Each line is a name, its clue and any other names for it, with bars between."""
    text = files(__package__).joinpath(f"{loosely(name)}.txt").read_text(encoding="utf-8")
    rows = (line.split("|") for line in text.splitlines())
    return Deck(name, tuple(Token(row[0], row[1], aliases=tuple(row[2:])) for row in rows))
