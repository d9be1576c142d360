"""`voicecaller recordings`: give recordings to a deck that exists already, or to a number game."""

from collections.abc import Callable
from pathlib import Path

import click

from voicecaller import paths
from voicecaller.cli.deck_flags import reading_flags
from voicecaller.cli.options import default_deck
from voicecaller.cli.terminal import say, warn
from voicecaller.decks.choices import Choices
from voicecaller.decks.names import quoted, token_called
from voicecaller.decks.reading import read_recordings
from voicecaller.decks.sounds.files import clock
from voicecaller.errors import UserError
from voicecaller.rules.deck import Deck
from voicecaller.rules.variants import LOGO, VARIANTS
from voicecaller.runtime.recording_library import HomeCopies, number_deck, save_recordings
from voicecaller.storage.decks import DeckShelf
from voicecaller.storage.recordings import RecordingShelf


def _whose(command: Callable[..., None]) -> Callable[..., None]:
    games = click.Choice(list(VARIANTS), case_sensitive=False)
    deck = click.option("--deck", metavar="NAME", help="A deck.  [default: the game's]")
    game = click.option("--game", type=games, default=LOGO.name, show_default=True, help="A game.")
    return game(deck(command))


@click.group("recordings", no_args_is_help=False)
def command() -> None:
    """Play your own recordings in a deck's or a number game's calls."""


@command.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@_whose
@reading_flags
def add(file: Path, game: str, deck: str | None, choices: Choices) -> None:
    """Add a sound file, a folder or a list of them, each named after its token."""
    old = _deck(game, deck)
    reading = read_recordings(file, old, choices, HomeCopies(paths.home()))
    warn(reading.warnings)
    if not (added := reading.deck.recordings):
        raise UserError(
            f"No recording for {quoted(old.name)} was found; "
            f"name each file after its token, as in {quoted(f'{old.names[0]}.mp3')}."
        )
    new = save_recordings(paths.home(), game, old, old.recordings | added)
    if new.name != old.name:
        say(f"The {old.name} deck was copied to {quoted(new.name)}, which is now the default.")
    say(f"Added {len(added)}. {_tally(new)}")


@command.command("list")
@_whose
def list_(game: str, deck: str | None) -> None:
    """List the recordings, and name any that is missing or damaged."""
    chosen, shelf = _deck(game, deck), RecordingShelf(paths.home())
    for token in chosen.tokens:
        if sound := token.sound:
            start = f", from {clock(sound.start)}" * bool(sound.start)
            fault = "" if shelf.read(sound.copy) else " (missing or damaged; add it again)"
            say(f"{token.name}: {sound.file}{start}{fault}")
    say(_tally(chosen))


@command.command()
@click.argument("tokens", nargs=-1)
@click.option("--all", "every", is_flag=True, help="Those of every token.")
@_whose
def remove(tokens: tuple[str, ...], every: bool, game: str, deck: str | None) -> None:
    """Take the recordings away from some tokens."""
    if every == bool(tokens):
        raise UserError("Name the tokens whose recordings are to go, or else give --all.")
    old = _deck(game, deck)
    going = {_recorded(name, old) for name in tokens} or {t.name for t in old.tokens if t.sound}
    kept = {name: each for name, each in old.recordings.items() if name not in going}
    new = save_recordings(paths.home(), game, old, kept) if going else old
    say(f"Removed {len(going)}. {_tally(new)}")


def _recorded(name: str, deck: Deck) -> str:
    token = token_called([name], deck)
    if token is None or not token.sound:
        raise UserError(f"{quoted(name)} has none; see 'voicecaller recordings list'.")
    return token.name


def _deck(game: str, name: str | None) -> Deck:
    variant = VARIANTS[game]
    if variant.takes_a_deck:
        return default_deck(variant) if name is None else DeckShelf(paths.home()).load(name)
    if name is not None:
        raise UserError(f"--game {game} has its own tokens; leave out --deck.")
    return number_deck(paths.home(), game)


def _tally(deck: Deck) -> str:
    count = len(deck.recordings)
    return f"{quoted(deck.name)} has recordings for {count} of its {len(deck.tokens)} tokens."
