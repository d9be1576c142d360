"""What the conversation keeps on disk, and gets back."""

from pathlib import Path

from voicecaller.decks.catalogue import builtin_deck, catalogue, completed
from voicecaller.dialogue.effects import Save, SaveDeck, SaveGame
from voicecaller.dialogue.state import Shelf
from voicecaller.storage.decks import DeckShelf
from voicecaller.storage.store import Store


class Keeper:
    def __init__(self, home: Path) -> None:
        self.store = Store(home)
        self._decks = DeckShelf(home)
        self._notices_given = 0

    def shelf(self) -> Shelf:
        return Shelf(builtin_deck(), tuple(map(completed, self._decks.all())), catalogue())

    def save(self, save: Save) -> None:
        if isinstance(save, SaveGame):
            self.store.save_game(save.game)
        elif isinstance(save, SaveDeck):
            self._decks.save(save.deck)
        else:
            self.store.save_settings(save.settings)

    def new_notices(self) -> tuple[str, ...]:
        """Repairs that the players have not been told of."""
        notices = self.store.notices[self._notices_given :]
        self._notices_given += len(notices)
        return notices
