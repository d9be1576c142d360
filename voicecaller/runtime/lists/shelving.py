"""The stored decks, as the host lists, opens, saves and removes them."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from voicecaller.decks.catalogue import builtin_deck
from voicecaller.decks.limits import MAX_BYTES
from voicecaller.decks.names import loosely, quoted
from voicecaller.decks.splitting import SEPARATORS
from voicecaller.decks.themes import theme_called, themes
from voicecaller.dialogue.state import Shelf
from voicecaller.dialogue.stocking import BOX_NAME
from voicecaller.display.naming import Json
from voicecaller.rules.cards import fingerprint
from voicecaller.rules.chance import digest
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.game import Game
from voicecaller.runtime.lists import editing, fields
from voicecaller.runtime.recording_library import clearing_out
from voicecaller.storage.decks import DeckShelf, deck_name, is_builtin, without_default
from voicecaller.storage.store import Store


class Shelving:
    def __init__(self, home: Path, game: Callable[[], Game | None]) -> None:
        self._home = home
        self._stored = DeckShelf(home)
        self._game = game

    def decks(self) -> tuple[Deck, ...]:
        return Shelf(builtin_deck(), self._stored.all(), themes=themes()).decks

    def load(self, name: str) -> Deck:
        return self._stored.load(name)

    def listed(self) -> Json:
        return {
            "decks": [
                {
                    "name": deck.name,
                    "count": len(deck.tokens),
                    "is_own": self._stored.has(deck.name),
                }
                for deck in self.decks()
            ],
            "troubles": list(map(str, self._stored.troubles())),
            "most_bytes": MAX_BYTES,
            "separators": SEPARATORS,
        }

    def opened(self, name: str) -> Json:
        """A deck that comes with the program opens as a copy, under a name of its own."""
        deck = self.load(name)
        version = _version(deck) if self._stored.has(name) else None
        if is_builtin(name):
            deck = Deck(BOX_NAME, tuple(map(Token, deck.names)))  # The catalogue has the rest.
        elif not version:
            deck = Deck(f"my {deck.name}", deck.tokens)
        return {
            "name": deck.name,
            "tokens": list(map(fields.shown, deck.tokens)),
            "version": version,
        }

    def save(self, sent: Json) -> Json:
        """Another deck is replaced only if the page names its `version`, and so knows of it."""
        name, lines = deck_name(fields.text(sent, "name")), fields.lines(sent)
        if obstacles := editing.obstacles(lines):
            return {"obstacles": obstacles}
        deck = Deck(name, tuple(token for _, token in lines))
        is_stored = self._stored.has(name)
        rival = self._stored.rival(name, deck) if is_stored else theme_called(name)
        if rival and fields.text(sent, "replaces") != _version(rival):
            instead = self._stored.numbered_name(deck)
            taken = {"name": rival.name, "count": len(rival.tokens), "version": _version(rival)}
            return {"taken": taken, "instead": instead}
        with clearing_out(self._home):
            self._stored.save(deck)
        news = f"Saved {quoted(name)}: {len(deck.tokens)} tokens."
        if rival and fingerprint(rival) != fingerprint(deck):
            news += " Its names have changed, so print new cards for it."
        in_play = game.setup.deck if (game := self._game()) else deck
        if loosely(in_play.name) == loosely(name) and fingerprint(in_play) != fingerprint(deck):
            news += " The game in play keeps the old names; set up a new game to use these."
        return {"saved": name, "news": news, "version": _version(deck)}

    def remove(self, name: str) -> Json:
        with closing(Store(self._home)) as store, clearing_out(self._home):
            self._stored.remove(name)
            store.save_settings(without_default(store.settings(), name))
        return {"news": f"Removed {quoted(name)}."}


def _version(deck: Deck) -> str:
    return digest(ascii(deck))
