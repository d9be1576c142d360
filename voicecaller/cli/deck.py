"""`voicecaller deck`: check, keep and choose lists of tokens."""

import json
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from voicecaller import paths
from voicecaller.cli import learn
from voicecaller.cli.deck_flags import reading_flags
from voicecaller.cli.terminal import say, warn
from voicecaller.decks.catalogue import BUILTIN_NAME, builtin_deck
from voicecaller.decks.choices import Choices
from voicecaller.decks.export import as_csv
from voicecaller.decks.names import loosely, quoted
from voicecaller.decks.reading import DeckReading, read_file
from voicecaller.decks.themes import theme_called, themes
from voicecaller.rules.deck import Deck, Token
from voicecaller.rules.settings import Settings
from voicecaller.rules.variant import Grid
from voicecaller.rules.variants import LOGO, THEME
from voicecaller.runtime.recording_library import HomeCopies, clearing_out
from voicecaller.storage.decks import DeckShelf, deck_name, is_builtin, without_default
from voicecaller.storage.errors import DamagedError
from voicecaller.storage.recordings import RecordingShelf
from voicecaller.storage.store import Store, peek_settings

_file_argument = click.argument("file", type=click.Path(path_type=Path, readable=False))


@click.group("deck", no_args_is_help=False)
def command() -> None:
    """Teach the caller the tokens in your box."""


command.add_command(learn.command)


@command.command()
@_file_argument
@click.option("--json", "as_json", is_flag=True, help="Print the tokens and warnings as JSON.")
@reading_flags
def check(file: Path, as_json: bool, choices: Choices) -> None:
    """Show how a list, a playlist or a folder of sounds is read, and store nothing."""
    reading = read_file(file, choices)
    tokens, warnings = reading.deck.tokens, _warnings(reading)
    if as_json:
        listed = [
            {"name": t.name, "tagline": t.tagline, "sound": t.recording and t.recording.file}
            for t in tokens
        ]
        say(json.dumps({"tokens": listed, "warnings": warnings}))
        return
    for number, token in enumerate(tokens, 1):
        say(f"{number}. {_described(token)}")
    warn(warnings)
    say(f"{len(tokens)} tokens. 'voicecaller deck import' will store them.")


@command.command("import")
@_file_argument
@click.option("--name", help="What to call the deck.  [default: the file's name]")
@click.option("--replace", "may_replace", is_flag=True, help="Overwrite a deck of that name.")
@reading_flags
def import_(file: Path, name: str | None, may_replace: bool, choices: Choices) -> None:
    """Store a list, a playlist or a folder of sounds, and make it the default deck."""
    reading = read_file(file, choices, HomeCopies(paths.home()))
    deck = replace(reading.deck, name=deck_name(reading.deck.name if name is None else name))
    warnings = _warnings(reading)
    shelf = DeckShelf(paths.home())
    with closing(Store(paths.home())) as store, clearing_out(paths.home()):
        if not may_replace and (rival := shelf.rival(deck.name, deck)):
            deck = replace(deck, name=shelf.numbered_name(deck))
            warnings.append(
                f"A different deck is called {quoted(rival.name)}, so this one is stored as "
                f"{quoted(deck.name)}. To overwrite a deck, add --replace."
            )
        elif not shelf.has(deck.name) and (theme := theme_called(deck.name)):
            warnings.append(
                f"It hides the built-in theme {quoted(theme.name)} until you remove it."
            )
        verb = "Replaced" if shelf.rival(deck.name, deck) else "Imported"
        shelf.save(deck)
        default = _make_default(store, deck)
    warn(warnings)
    say(f"{verb} {quoted(deck.name)}: {len(deck.tokens)} tokens. It is now {default}.")


@command.command("list")
def list_() -> None:
    """List the decks."""
    shelf = DeckShelf(paths.home())
    decks = (builtin_deck(), *shelf.all())
    troubles = shelf.troubles()
    try:
        settings = peek_settings(paths.home())
    except DamagedError as error:
        settings, troubles = Settings(), (*troubles, error)
    chosen = loosely(settings.deck or BUILTIN_NAME)
    default = next((deck for deck in decks if loosely(deck.name) == chosen), decks[0])
    for deck in decks:
        for_themes = " (default for theme)" * (deck.name == settings.theme_deck)
        say(f"{deck.name}: {len(deck.tokens)} tokens{' (default)' * (deck is default)}{for_themes}")
    warn([str(trouble) for trouble in troubles])


@command.command()
@click.argument("name")
def export(name: str) -> None:
    """Print a deck as CSV, to edit and import again."""
    # Excel takes a file without the byte-order mark for Windows-1252.
    text = as_csv(DeckShelf(paths.home()).load(name), RecordingShelf(paths.home()).whereabouts)
    click.echo(text.encode("utf-8" if text.isascii() else "utf-8-sig"), nl=False)


@command.command()
@click.argument("name")
def use(name: str) -> None:
    """Make a deck the default."""
    deck = DeckShelf(paths.home()).load(name)
    with closing(Store(paths.home())) as store:
        default = _make_default(store, deck)
    say(f"{quoted(deck.name)} is now {default}.")


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete a stored deck. Saved games keep their own copy."""
    with closing(Store(paths.home())) as store, clearing_out(paths.home()):
        DeckShelf(paths.home()).remove(name)
        _save(store, without_default(store.settings(), name))
    say(f"Removed {quoted(name)}.")


def _make_default(store: Store, deck: Deck) -> str:
    """Returns what it has become, in words."""
    for_themes_only = deck in themes() or LOGO.grid_for(deck, Grid()) is None
    name = None if is_builtin(deck.name) else deck.name
    _save(store, store.settings().with_deck(name, for_themes_only))
    return "the default deck" + f" for --game {THEME.name}" * for_themes_only


def _save(store: Store, settings: Settings) -> None:
    store.save_settings(settings)
    warn(list(store.notices))


def _warnings(reading: DeckReading) -> list[str]:
    from voicecaller.runtime.deck_review import review  # Loads eSpeak.

    return [*reading.warnings, *review(reading.deck)]


def _described(token: Token) -> str:
    extras = {"tagline": token.tagline, "say": token.say, "aliases": "; ".join(token.aliases)}
    extras["sound"] = token.recording.file if token.recording else None
    return token.name + "".join(f" ({label}: {text})" for label, text in extras.items() if text)
