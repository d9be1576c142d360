"""Printing users' own text."""

import sys
from collections.abc import Iterable

import click


def say(line: str) -> None:
    """Print a line, even where the terminal lacks some of its letters."""
    encoding = sys.stdout.encoding or "utf-8"
    click.echo(line.encode(encoding, errors="backslashreplace").decode(encoding))


def warn(warnings: Iterable[str]) -> None:
    for warning in warnings:
        say(f"Warning: {warning}")
