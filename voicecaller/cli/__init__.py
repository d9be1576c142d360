"""The `voicecaller` command. Each subcommand is a module with a `command` in it."""

import importlib
import sys
from collections.abc import Callable, Sequence

import click

from voicecaller import __version__
from voicecaller.errors import UserError

__all__ = ["main"]

_COMMANDS = (
    "play",
    "history",
    "demo",
    "hear",
    "cards",
    "patterns",
    "deck",
    "recordings",
    "models",
    "doctor",
)
_BAD_INPUT = 2
_INTERRUPTED = 130


class _Commands(click.Group):
    """Imports only the command that runs, to keep launch quick."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"{__name__}.{cmd_name}").command
        return command


@click.group(cls=_Commands, no_args_is_help=False)
@click.version_option(__version__)
def _voicecaller() -> None:
    """An offline bingo caller for a kitchen speaker."""


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line (by default the process's own) and return its exit status."""
    return run(arguments, on_error=lambda error: None)


def run(arguments: Sequence[str] | None, on_error: Callable[[UserError], int | None]) -> int:
    """Internal. `on_error` may deal with an error itself by returning an exit status."""
    if sys.stdout is None:
        return _refuse("Standard output is closed; send it to /dev/null instead.")
    try:
        status = _voicecaller.main(arguments, prog_name="voicecaller", standalone_mode=False)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "voicecaller"
        return _refuse(f"{error.format_message()} See '{command} --help'.")
    except UserError as error:
        status = on_error(error)
        return _refuse(str(error)) if status is None else status
    except OSError as error:
        where = error.filename or "the output"
        return _refuse(f"Cannot use {where}: {error.strerror or error}. Check it and try again.")
    except click.Abort:
        return _INTERRUPTED
    return status if isinstance(status, int) else 0


def _refuse(message: str) -> int:
    print("voicecaller:", *message.split(), file=sys.stderr)
    return _BAD_INPUT
