"""`voicecaller models`: which speech models are here, and fetching those that are not."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.storage.models import DEFAULT_VOICE, PLAYER_VOICE, hearing, manifest, voices
from voicecaller.storage.models.download import DownloadError
from voicecaller.storage.models.receipts import DamagedModelError


@click.group("models", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List the speech models, or download them."""
    if context.invoked_subcommand:
        return
    known = manifest.load()
    click.echo(f"Models folder: {paths.models()}")
    to_hear = hearing.wanted()
    vosk = to_hear.pop("vosk")
    if own := paths.own_vosk_model():
        click.echo(f"Vosk, from {own}: {_state(vosk.installed, None)}")
    else:
        click.echo(f"{known.vosk.files[0].name[:-4]}: {_state(vosk.installed, known.vosk)}")
    for model in to_hear.values():
        click.echo(f"{model.listed.files[0].name[:-5]}: {_state(model.installed, model.listed)}")
    for name in dict.fromkeys([*known.voices, *voices.downloaded()]):
        click.echo(f"{name}: {_state(partial(voices.installed, name), known.voices.get(name))}")


@command.command()
@click.option("--voice", "names", metavar="NAME", multiple=True, help="Fetch only this voice.")
def download(names: tuple[str, ...]) -> None:
    """Fetch what play and the demo need, and replace what is damaged."""
    fetches = {name: partial(_voice, name) for name in names or (DEFAULT_VOICE, PLAYER_VOICE)}
    if not names:
        fetches |= {model.name: partial(_to_hear, model) for model in hearing.wanted().values()}
    failures = []
    for name, fetch in fetches.items():
        try:
            click.echo(f"{name}: ready in {fetch()}")
        except UserError as error:
            failures.append(str(error))
    if failures:
        raise UserError(" ".join(dict.fromkeys(failures)))


def _voice(name: str) -> Path:
    return voices.fetch(name).parent


def _to_hear(model: hearing.Wanted) -> Path:
    try:
        return model.fetch()
    except DownloadError as error:
        raise UserError(
            f"{model.name} could not be downloaded ({error}). "
            f"Try again when online, or {model.by_hand}."
        ) from error


def _state(find: Callable[[], Path | None], listed: manifest.Model | None) -> str:
    try:
        state = "ready" if find() else "not downloaded"
    except DamagedModelError as error:
        return f"damaged ({error}). Run 'voicecaller models download' to replace it."
    except UserError as error:
        return str(error)
    return f"{state} ({listed.megabytes} MB; {listed.licence})" if listed else state
