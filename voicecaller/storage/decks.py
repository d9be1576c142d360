"""The decks a household has imported or taught, one JSON file each."""

import hashlib
import itertools
import json
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from voicecaller.decks.catalogue import BUILTIN_NAME, builtin_deck
from voicecaller.decks.names import fault_in, loosely, quoted
from voicecaller.decks.rows import tidy
from voicecaller.decks.themes import theme_called
from voicecaller.errors import FlagError, UserError
from voicecaller.rules.deck import MAX_FIELD, MAX_TOKENS, MIN_TOKENS, Deck
from voicecaller.rules.settings import Settings
from voicecaller.storage import codec
from voicecaller.storage.errors import DamagedError, NewerReleaseError, StorageError, explained
from voicecaller.storage.files import make_folder, replacing, set_aside

FORMAT = 1
_READABLE_LETTERS = 40  # Of a deck's name, in its file's name.


class DeckShelf:
    """Names match loosely: "My Box" is "my-box". Only `load` knows the built-in decks."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "decks"

    def names(self) -> tuple[str, ...]:
        return tuple(deck.name for deck in self.all())

    def all(self) -> tuple[Deck, ...]:
        """Every stored deck that can be read, by name."""
        decks = (found for found in self._survey() if isinstance(found, Deck))
        return tuple(sorted(decks, key=lambda deck: deck.name.casefold()))

    def troubles(self) -> tuple[StorageError, ...]:
        """An error for each stored deck that cannot be read."""
        return tuple(found for found in self._survey() if isinstance(found, StorageError))

    def has(self, name: str) -> bool:
        with suppress(OSError):
            return self._file(name).exists()
        return False

    def load(self, name: str) -> Deck:
        if is_builtin(name):
            return builtin_deck()
        theme = None if self.has(name) else theme_called(name)
        return theme or _read(self._existing(name))

    def rival(self, name: str, deck: Deck) -> Deck | None:
        """The different deck that would be lost if this one were stored under that name."""
        with suppress(DamagedError):  # Saving keeps a copy of a damaged file.
            if self.has(name) and (stored := _read(self._file(name))).tokens != deck.tokens:
                return stored
        return None

    def numbered_name(self, deck: Deck) -> str:
        """The first of "NAME 2", "NAME 3" and so on that has no rival."""
        endings = (f" {number}" for number in itertools.count(2))
        numbered = (deck.name[: MAX_FIELD - len(ending)].rstrip() + ending for ending in endings)
        return next(name for name in numbered if not self.rival(name, deck))

    def save(self, deck: Deck) -> None:
        """Add a deck, or replace the one of that name."""
        if is_builtin(deck.name) or not loosely(deck.name):
            raise UserError(f"A deck cannot be called {quoted(deck.name)}; choose another name.")
        file = self._file(deck.name)
        try:
            make_folder(self._folder)
            if file.exists():
                try:
                    _read(file)
                except DamagedError:
                    set_aside(file)
            with replacing(file) as draft:
                stored = {"format": FORMAT, **codec.DECK.write(deck)}
                draft.write_text(json.dumps(stored, indent=1) + "\n", encoding="ascii")
        except OSError as error:
            raise explained(error, self._folder) from error

    def remove(self, name: str) -> None:
        if is_builtin(name):
            raise UserError("The built-in deck cannot be removed; import another to replace it.")
        try:
            self._existing(name).unlink()
        except OSError as error:
            raise explained(error, self._folder) from error

    def _existing(self, name: str) -> Path:
        if not self.has(name):
            choices = ", ".join((BUILTIN_NAME, *self.names()))
            raise UserError(f"There is no deck called {quoted(name)}; choose from {choices}.")
        return self._file(name)

    def _survey(self) -> list[Deck | StorageError]:
        found: list[Deck | StorageError] = []
        with suppress(OSError):
            for file in sorted(self._folder.glob("*.json")):
                try:
                    deck = _read(file)
                except StorageError as error:
                    found.append(error)
                else:
                    if file == self._file(deck.name):  # Not a copy that someone made by hand.
                        found.append(deck)
        return found

    def _file(self, name: str) -> Path:
        """Only a-z, digits and a hash reach the file system, so a name cannot choose a path."""
        key = loosely(name)
        readable = re.sub("[^a-z0-9]", "", key)[:_READABLE_LETTERS] or "deck"
        return self._folder / f"{readable}-{hashlib.sha256(key.encode()).hexdigest()[:12]}.json"


def is_builtin(name: str) -> bool:
    return loosely(name) == loosely(BUILTIN_NAME)


def deck_name(given: str) -> str:
    """As it would be stored. Raises FlagError if no deck can have it."""
    name, remedies = tidy(given), ("give another with --name", "choose another")
    if fault := fault_in(name):
        raise FlagError(f"The deck's name {fault}", *remedies)
    if is_builtin(name) or not loosely(name):
        raise FlagError(f"A deck cannot be called {quoted(name)}", *remedies)
    return name


def without_default(settings: Settings, name: str) -> Settings:
    """For when the deck of that name has been removed."""
    deck, theme_deck = (
        None if loosely(default or "") == loosely(name) else default
        for default in (settings.deck, settings.theme_deck)
    )
    return replace(settings, deck=deck, theme_deck=theme_deck)


def _read(file: Path) -> Deck:
    damaged = DamagedError(file, "Import or learn that deck again.")
    try:
        stored = json.loads(file.read_bytes())
        if stored["format"] > FORMAT:
            raise NewerReleaseError(file)
        deck: Deck = codec.DECK.read(stored)
    except OSError as error:
        message = f"Cannot read {file}: {error.strerror}. Check its permissions."
        raise StorageError(message, "I can't read that deck.") from error
    except codec.MALFORMED as error:
        raise damaged from error
    if not MIN_TOKENS <= len(set(deck.names)) == len(deck.names) <= MAX_TOKENS:
        raise damaged
    return deck
