"""The home's recordings as a whole: adding to them, and clearing out what nothing needs."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from voicecaller.decks.sounds.sources import Copies
from voicecaller.dialogue.stocking import BOX_NAME
from voicecaller.rules.deck import Deck, Recording
from voicecaller.rules.facts import DeckChanged
from voicecaller.rules.variants import VARIANTS
from voicecaller.storage.decks import DeckShelf, is_builtin
from voicecaller.storage.recordings import RecordingShelf
from voicecaller.storage.store import Store, peek_settings


class HomeCopies(Copies):
    """Keeps what is cut out, for one import."""

    def __init__(self, home: Path) -> None:
        self._home = home
        self._shelf = RecordingShelf(home)

    def keep(self, flac: bytes) -> str:
        return self._shelf.keep(flac)

    def held(self, file: Path) -> Recording | None:
        recording = self._in_decks.get(file.stem)
        return recording if recording and self._shelf.read(recording.copy) else None

    @cached_property
    def _in_decks(self) -> dict[str | None, Recording]:
        return {each.copy: each for each in _recordings_in(DeckShelf(self._home).all())}


def number_deck(home: Path, game: str) -> Deck:
    """A number game's tokens, with their recordings."""
    variant = VARIANTS[game]
    assert variant.fixed_deck, "only a number game has its recordings in the settings"
    deck = variant.fixed_deck.with_recordings(peek_settings(home).number_recordings(game))
    return replace(deck, name=variant.title)


def save_recordings(home: Path, game: str, deck: Deck, recordings: Mapping[str, Recording]) -> Deck:
    """Give a number game or a deck just these. The built-in deck gives way to a copy."""
    shelf, deck = DeckShelf(home), deck.with_recordings(recordings)
    with closing(Store(home)) as store, clearing_out(home):
        if VARIANTS[game].fixed_deck:
            store.save_settings(store.settings().with_number_recordings(game, recordings))
        elif is_builtin(deck.name):
            names = itertools.chain([BOX_NAME], (f"{BOX_NAME} {n}" for n in itertools.count(2)))
            deck = replace(deck, name=next(name for name in names if not shelf.has(name)))
            shelf.save(deck)
            store.save_settings(replace(store.settings(), deck=deck.name))
        else:
            shelf.save(deck)
    return deck


@contextmanager
def clearing_out(home: Path) -> Iterator[None]:
    """After a change to the decks, delete the copies that nothing needs any more."""
    copies = RecordingShelf(home)
    before = set() if copies.is_empty else _needed(home)
    yield
    # A deck that cannot be read may yet be mended, and need its recordings.
    if not (copies.is_empty or DeckShelf(home).troubles()):
        copies.sweep(_needed(home), given_up=before)


def _needed(home: Path) -> set[str]:
    """By a deck, a number game, or a game that can be taken up or played again."""
    with closing(Store(home)) as store:
        games = (store.unfinished_game(), store.last_finished_game(), *store.games_cut_short())
        numbers = [each.recording for each in store.settings().recorded_numbers]
    decks = list(DeckShelf(home).all())
    for game in filter(None, games):
        decks += [game.setup.deck, *(f.deck for f in game.facts if isinstance(f, DeckChanged))]
    return {each.copy for each in (*numbers, *_recordings_in(decks)) if each.copy}


def _recordings_in(decks: Iterable[Deck]) -> Iterator[Recording]:
    return (recording for deck in decks for recording in deck.recordings.values())
