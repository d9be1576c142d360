"""`voicecaller patterns`."""

import json

import click

from voicecaller import paths
from voicecaller.rules.layout import Layout
from voicecaller.rules.variants import NUMBERS, THEME
from voicecaller.storage.patterns import FILE_NAME, all_patterns


@click.command("patterns")
@click.option("--json", "as_json", is_flag=True, help="Print each with its squares, as JSON.")
def command(as_json: bool) -> None:
    """List the patterns that --pattern takes."""
    patterns = all_patterns(paths.home())
    if as_json:
        listed = [
            {
                "name": pattern.name,
                "description": pattern.explanation,
                "ways": [way.squares for way in pattern.ways(NUMBERS.layout)],
            }
            for pattern in patterns
        ]
        click.echo(json.dumps({"patterns": listed}))
        return
    for pattern in patterns:
        widths = [str(width) for width in THEME.widths if pattern.ways(Layout(width, width))]
        only = f" Boards {' or '.join(widths)} wide." * (len(widths) < len(THEME.widths))
        click.echo(f"{pattern.name}: {pattern.explanation}{only}")
    click.echo(f"Add your own in {paths.home() / FILE_NAME}.")
