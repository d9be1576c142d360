"""`voicecaller models`: which speech models are here, and fetching those that are not."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import click

from voicecaller import paths
from voicecaller.errors import UserError
from voicecaller.storage.models import DEFAULT_VOICE, PLAYER_VOICE, hearing, manifest, voices
from voicecaller.storage.models.fetching import fetch, installed


@click.group("models", invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List the speech models, or download them."""
    if context.invoked_subcommand:
        return
    click.echo(f"Models folder: {paths.models()}")
    if own := paths.own_vosk_model():
        click.echo(f"Vosk, from {own}: {_state(hearing.supplied_vosk)}")
    names = dict.fromkeys([*manifest.load().voices, *voices.downloaded()])
    for model in (*hearing.wanted(), *map(voices.named, names)):
        about = f" ({model.megabytes} MB; {model.licence})" if model.licence else ""
        click.echo(f"{Path(model.files[0].name).stem}: {_state(partial(installed, model), about)}")


@command.command()
@click.option("--voice", "names", metavar="NAME", multiple=True, help="Fetch only this voice.")
def download(names: tuple[str, ...]) -> None:
    """Fetch what play and the demo need, and replace what is damaged."""
    fetches = {name: partial(voices.fetch, name) for name in names or (DEFAULT_VOICE, PLAYER_VOICE)}
    if not names:
        fetches |= {model.name: partial(_first_file, model) for model in hearing.wanted()}
    failures = []
    for name, fetch_it in fetches.items():
        try:
            click.echo(f"{name}: ready in {fetch_it().parent}")
        except UserError as error:
            failures.append(str(error))
    if failures:
        raise UserError(" ".join(failures))


def _first_file(model: manifest.Model) -> Path:
    return fetch(model)[0]


def _state(find: Callable[[], object], about: str = "") -> str:
    try:
        return ("ready" if find() else "not downloaded") + about
    except UserError as error:
        return str(error)
