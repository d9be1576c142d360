"""What the conversation keeps on disk, and gets back."""

from pathlib import Path

from voicecaller.decks.catalogue import builtin_deck, catalogue, completed
from voicecaller.decks.themes import themes
from voicecaller.dialogue.effects import Erase, Save, SaveDeck, SaveGame
from voicecaller.dialogue.state import Shelf
from voicecaller.rules.patterns import Pattern
from voicecaller.storage.decks import DeckShelf
from voicecaller.storage.patterns import builtin_patterns
from voicecaller.storage.recordings import RecordingShelf
from voicecaller.storage.store import Store


class Keeper:
    def __init__(self, home: Path, patterns: tuple[Pattern, ...] = ()) -> None:
        self.store = Store(home)
        self.recordings = RecordingShelf(home)
        self._decks = DeckShelf(home)
        self._patterns = patterns or builtin_patterns()
        self._notices_given = 0

    def shelf(self) -> Shelf:
        stored = tuple(map(completed, self._decks.all()))
        return Shelf(builtin_deck(), stored, catalogue(), themes(), self._patterns)

    def save(self, save: Save) -> None:
        if isinstance(save, SaveGame):
            self.store.save_game(save.game)
        elif isinstance(save, SaveDeck):
            self._decks.save(save.deck)
        elif isinstance(save, Erase):
            self.store.erase(save.scope)
        else:
            self.store.save_settings(save.settings)

    def new_notices(self) -> tuple[str, ...]:
        """Repairs that the players have not been told of."""
        notices = self.store.notices[self._notices_given :]
        self._notices_given += len(notices)
        return notices
