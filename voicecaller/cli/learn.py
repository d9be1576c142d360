"""`voicecaller deck learn`."""

from typing import Any

import click

from voicecaller.cli.wiring import Wiring, converse, wiring_options
from voicecaller.dialogue.state import Options


@click.command("learn")
@wiring_options
def command(**wiring: Any) -> None:
    """Teach the caller your box by reading its tokens out."""
    converse(Wiring(**wiring), Options(learn=True))
