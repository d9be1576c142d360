"""`voicecaller models`: which speech models are here, and fetching those that are not."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.storage.models import DEFAULT_VOICE, PLAYER_VOICE, manifest, voices, vosk
from voicecaller.storage.models.download import UnreachableError


@click.group("models", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List the speech models, or download them."""
    if context.invoked_subcommand:
        return
    known = manifest.load()
    click.echo(f"Models folder: {paths.models()}")
    if own := paths.own_vosk_model():
        click.echo(f"Vosk, from {own}: {_state(vosk.installed, None)}")
    else:
        click.echo(f"{known.vosk.files[0].name[:-4]}: {_state(vosk.installed, known.vosk)}")
    for name in dict.fromkeys([*known.voices, *voices.downloaded()]):
        click.echo(f"{name}: {_state(partial(voices.installed, name), known.voices.get(name))}")


@command.command()
@click.option("--voice", "names", metavar="NAME", multiple=True, help="Fetch only this voice.")
def download(names: tuple[str, ...]) -> None:
    """Fetch what play and the demo need, and replace what is damaged."""
    for name in names or (DEFAULT_VOICE, PLAYER_VOICE):
        click.echo(f"{name}: ready in {voices.fetch(name).parent}")
    if names:
        return
    try:
        click.echo(f"Vosk: ready in {vosk.fetch()}")
    except UnreachableError as error:
        archive = manifest.load().vosk.files[0]
        raise UserError(
            f"The Vosk model could not be downloaded ({error}). Try again when online, save "
            f"{archive.sources[0]} in {paths.models()}, or set VOICECALLER_VOSK_MODEL to an "
            "unpacked copy. Until then PocketSphinx listens instead."
        ) from error


def _state(find: Callable[[], Path | None], listed: manifest.Model | None) -> str:
    try:
        state = "ready" if find() else "not downloaded"
    except UserError as error:
        return str(error)
    return f"{state} ({listed.megabytes} MB; {listed.licence})" if listed else state
