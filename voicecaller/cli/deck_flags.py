"""The flags with which `deck check` and `deck import` are told how to read a file."""

import functools
import re
from collections.abc import Callable
from dataclasses import fields
from typing import Any

import click

from voicecaller.decks.choices import Choices, is_encoding
from voicecaller.decks.sounds.files import seconds_in
from voicecaller.decks.splitting import SEPARATORS

_RANGE = re.compile(r"\s*([0-9]{1,5})(?:-([0-9]{1,5}))?\s*")


def _lines(context: click.Context, flag: click.Parameter, given: tuple[str, ...]) -> frozenset[int]:
    lines: set[int] = set()
    for part in (part for each in given for part in each.split(",")):
        if not (found := _RANGE.fullmatch(part)):
            raise click.BadParameter("give line numbers, as in 3 or 3,7-9.")
        lines.update(range(int(found[1]), int(found[2] or found[1]) + 1))
    return frozenset(lines)


def _encoding(context: click.Context, flag: click.Parameter, given: str | None) -> str | None:
    if given and not is_encoding(given):
        raise click.BadParameter("give a name such as utf-8, mac-roman or cp1251.")
    return given


def _start(context: click.Context, flag: click.Parameter, given: str) -> float:
    if (seconds := seconds_in(given)) is None:
        raise click.BadParameter("give a time such as 65 or 1:05.")
    return seconds


_LINES: dict[str, Any] = {"metavar": "LINES", "multiple": True, "callback": _lines}
_FLAGS = (
    click.option(
        "--names",
        metavar="COLUMN|all",
        help="The column of names, by heading, number or letter; all for a grid. "
        "For sound files: title, artist or file.",
    ),
    click.option("--taglines", metavar="COLUMN|none", help="The column of taglines."),
    click.option(
        "--separator",
        type=click.Choice(SEPARATORS, case_sensitive=False),
        help="What splits a line of text; none keeps each whole.",
    ),
    click.option(
        "--skip",
        type=click.IntRange(0),
        default=0,
        metavar="N",
        help="Pass over the first N lines.",
    ),
    click.option("--omit", **_LINES, help="Pass over these lines, such as 3,7-9."),
    click.option("--keep", **_LINES, help="Read these lines as tokens, whatever they look like."),
    click.option("--skip-bad", is_flag=True, help="Leave out duplicates and other refused tokens."),
    click.option("--sheet", metavar="NAME|all", help="The sheet or JSON list, by name or number."),
    click.option(
        "--encoding", metavar="NAME", callback=_encoding, help="If not Unicode or Windows-1252."
    ),
    click.option(
        "--start", metavar="TIME", default="0", callback=_start, help="Where recordings start."
    ),
)


def reading_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Add the flags that say how a file is read. The command gets them as one `choices`."""

    @functools.wraps(command)
    def with_choices(**given: Any) -> None:
        choices = Choices(**{field.name: given.pop(field.name) for field in fields(Choices)})
        command(**given, choices=choices)

    for flag in reversed(_FLAGS):
        with_choices = flag(with_choices)
    return with_choices
