"""Flags that several commands share."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from voicecaller import paths
from voicecaller.decks.catalogue import BUILTIN_NAME, builtin_deck
from voicecaller.decks.names import quoted
from voicecaller.decks.themes import theme_called, themes
from voicecaller.errors import UserError
from voicecaller.rules.deck import Deck
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import VARIANTS
from voicecaller.storage.decks import DeckShelf, is_builtin
from voicecaller.storage.errors import NewerReleaseError
from voicecaller.storage.store import peek_settings

_Command = TypeVar("_Command", bound=Callable[..., Any])


def game_option(default: str | None) -> Callable[[_Command], _Command]:
    """--game, passed on as `game`: a key of VARIANTS."""
    return click.option(
        "--game",
        type=click.Choice(list(VARIANTS), case_sensitive=False),
        default=default,
        show_default=True,
        help="Which game.",
    )


def deck_option(command: _Command) -> _Command:
    """--deck, passed on as `deck`, for `resolve_deck`."""
    return click.option(
        "--deck", metavar="FILE|NAME", help="A deck file, or a name from 'voicecaller deck list'."
    )(command)


def resolve_deck(value: str, is_for_play: bool = False) -> Deck:
    """The deck in a file or folder, or of that name. For play, its recordings are copied home."""
    shelf = DeckShelf(paths.home())
    # Unlike Path's methods, these do not raise for a name that no file could have.
    exists, is_folder = os.path.exists(value), os.path.isdir(value)  # noqa: PTH110, PTH112
    is_name = os.sep not in value and (is_builtin(value) or shelf.has(value) or theme_called(value))
    if exists and not (is_folder and is_name):
        return _read(Path(value), is_for_play)
    if is_name or value in shelf.names():
        return shelf.load(value)
    choices = ", ".join((BUILTIN_NAME, *shelf.names(), *(deck.name for deck in themes())))
    raise UserError(
        f"There is no deck file or stored deck called {quoted(value, longest=200)}; "
        f"check the path, or choose from {choices}."
    )


def _read(file: Path, is_for_play: bool) -> Deck:
    from voicecaller.decks.reading import read_file
    from voicecaller.decks.sounds.sources import Copies
    from voicecaller.runtime.recording_library import HomeCopies

    def placed(message: str) -> str:
        return message + " That flag is for 'voicecaller deck import'." * (" --" in message)

    try:
        reading = read_file(file, copies=HomeCopies(paths.home()) if is_for_play else Copies())
    except UserError as error:
        raise UserError(placed(str(error))) from error
    for warning in reading.warnings:
        click.echo(f"voicecaller: {placed(warning)}", err=True)
    return reading.deck


def usual_deck(variant: Variant) -> Deck:
    return themes()[0] if variant.is_theme else builtin_deck()


def default_deck(variant: Variant) -> Deck:
    """The stored default or, with a notice if that is damaged or gone, the built-in deck."""
    usual = usual_deck(variant)
    try:
        name = peek_settings(paths.home()).deck_for(variant)
        return DeckShelf(paths.home()).load(name) if name else usual
    except NewerReleaseError:
        raise
    except UserError as error:
        click.echo(f"voicecaller: {error} Using the {usual.name} deck.", err=True)
        return usual
