"""`voicecaller deck`: check, keep and choose lists of tokens."""

import json
import sys
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import click

from voicecaller import paths
from voicecaller.cli import learn
from voicecaller.cli.deck_flags import reading_flags
from voicecaller.decks.catalogue import BUILTIN_NAME, builtin_deck
from voicecaller.decks.choices import Choices
from voicecaller.decks.export import as_csv
from voicecaller.decks.names import loosely, quoted
from voicecaller.decks.reading import Reading, read_file
from voicecaller.decks.rows import tidy
from voicecaller.decks.tokens import fault_in
from voicecaller.errors import UserError
from voicecaller.rules.deck import Token
from voicecaller.storage.decks import DeckShelf, is_builtin
from voicecaller.storage.errors import DamagedError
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
    """Show how a list of tokens is read, and store nothing."""
    reading = read_file(file, choices)
    tokens, warnings = reading.deck.tokens, _warnings(reading)
    if as_json:
        listed = [{"name": token.name, "tagline": token.tagline} for token in tokens]
        _say(json.dumps({"tokens": listed, "warnings": warnings}))
        return
    for number, token in enumerate(tokens, 1):
        _say(f"{number}. {_described(token)}")
    _warn(warnings)
    _say(f"{len(tokens)} tokens. 'voicecaller deck import' will store them.")


@command.command("import")
@_file_argument
@click.option("--name", help="What to call the deck.  [default: the file's name]")
@reading_flags
def import_(file: Path, name: str | None, choices: Choices) -> None:
    """Store a list of tokens, and make it the default deck."""
    reading = read_file(file, choices)
    deck = replace(reading.deck, name=_checked_name(reading.deck.name if name is None else name))
    warnings = _warnings(reading)
    shelf = DeckShelf(paths.home())
    with closing(Store(paths.home())) as store:
        verb = "Replaced" if shelf.has(deck.name) else "Imported"
        shelf.save(deck)
        _set_default(store, deck.name)
    _warn(warnings)
    _say(f"{verb} {quoted(deck.name)}: {len(deck.tokens)} tokens. It is now the default deck.")


@command.command("list")
def list_() -> None:
    """List the decks."""
    shelf = DeckShelf(paths.home())
    decks = (builtin_deck(), *shelf.all())
    troubles = shelf.troubles()
    try:
        chosen = loosely(peek_settings(paths.home()).deck or BUILTIN_NAME)
    except DamagedError as error:
        chosen, troubles = "", (*troubles, error)
    default = next((deck for deck in decks if loosely(deck.name) == chosen), decks[0])
    for deck in decks:
        _say(f"{deck.name}: {len(deck.tokens)} tokens{' (default)' * (deck is default)}")
    _warn([str(trouble) for trouble in troubles])


@command.command()
@click.argument("name")
def export(name: str) -> None:
    """Print a deck as CSV, to edit and import again."""
    # Excel takes a file without the byte-order mark for Windows-1252.
    text = as_csv(DeckShelf(paths.home()).load(name))
    click.echo(text.encode("utf-8" if text.isascii() else "utf-8-sig"), nl=False)


@command.command()
@click.argument("name")
def use(name: str) -> None:
    """Make a deck the default."""
    deck = DeckShelf(paths.home()).load(name)
    with closing(Store(paths.home())) as store:
        _set_default(store, None if is_builtin(name) else deck.name)
    _say(f"{quoted(deck.name)} is now the default deck.")


@command.command()
@click.argument("name")
def remove(name: str) -> None:
    """Delete a stored deck. Saved games keep their own copy."""
    with closing(Store(paths.home())) as store:
        DeckShelf(paths.home()).remove(name)
        default = store.settings().deck
        _set_default(store, None if loosely(default or "") == loosely(name) else default)
    _say(f"Removed {quoted(name)}.")


def _checked_name(name: str) -> str:
    name = tidy(name)
    if fault := fault_in(name):
        raise UserError(f"--name: {fault}; choose another.")
    if is_builtin(name) or not loosely(name):
        raise UserError(f"A deck cannot be called {quoted(name)}; give another with --name.")
    return name


def _set_default(store: Store, name: str | None) -> None:
    store.save_settings(replace(store.settings(), deck=name))
    _warn(list(store.notices))


def _warnings(reading: Reading) -> list[str]:
    from voicecaller.cli.deck_review import review  # Loads eSpeak.

    return [*reading.warnings, *review(reading.deck)]


def _described(token: Token) -> str:
    extras = {"tagline": token.tagline, "say": token.say, "aliases": "; ".join(token.aliases)}
    return token.name + "".join(f" ({label}: {text})" for label, text in extras.items() if text)


def _warn(warnings: list[str]) -> None:
    for warning in warnings:
        _say(f"Warning: {warning}")


def _say(line: str) -> None:
    """Print a line, even where the terminal lacks some of its letters."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(line.encode(encoding, errors="backslashreplace").decode(encoding))
