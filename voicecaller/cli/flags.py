"""Checking the flags of `play`."""

import secrets
import sys
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from functools import reduce
from itertools import filterfalse
from pathlib import Path
from typing import TextIO

from voicecaller.errors import UserError
from voicecaller.language.player_names import fault_in_name
from voicecaller.rules.groups import Group, fault_in_new_group, group_named
from voicecaller.rules.house import HouseRules, name_of
from voicecaller.rules.opponents import names_for
from voicecaller.rules.players import LONGEST_NAME, seats
from voicecaller.rules.settings import GAP_SECONDS
from voicecaller.rules.variants import NUMBERS, VARIANTS
from voicecaller.words import name_key

_SEED_BITS = 128
_EVENTS_START = b'{"event"'


def players(text: str | None, game: str | None, opponents: int) -> tuple[str, ...]:
    if text is None:
        return ()
    names = tuple(" ".join(name.split()) for name in text.split(","))
    variant = VARIANTS[game] if game else NUMBERS
    if not seats(variant, names + names_for(opponents, ())):
        raise UserError(
            f"{variant.title} takes {variant.fewest_players} to {variant.most_players} players, "
            f"not {len(names) + opponents}; change --players{' or --opponents' * bool(opponents)}."
        )
    keys = [name_key(name) for name in names]
    for at, name in enumerate(names):
        if fault := fault_in_name(name, variant.name):
            raise UserError(f"The name {name[:LONGEST_NAME]!r} in --players {fault}.")
        if keys[at] in keys[:at]:
            raise UserError(f"{name!r} is in --players twice; give each player a different name.")
    return names


def group(text: str, groups: tuple[Group, ...]) -> str:
    """As it is stored, if there is such a group."""
    name = " ".join(text.split())
    if fault := fault_in_new_group(name, groups):
        raise UserError(f"--group: {fault}")
    known = group_named(name, groups)
    return known.name if known else name


def pace(text: str) -> float | None:
    """Seconds between calls, or None for manual."""
    if text.strip().lower() == "manual":
        return None
    least, most = GAP_SECONDS
    with suppress(ValueError):
        if least <= float(text) <= most:
            return float(text)
    raise UserError(f"--pace {text!r} is not valid; give {least} to {most} seconds, or manual.")


def house_rules(changes: Sequence[str], game: str | None) -> tuple[str, ...]:
    """Each as "name=value"."""
    try:
        rules = reduce(HouseRules.changed, changes, HouseRules())
    except ValueError as error:
        raise UserError(f"--rule: {error}") from error
    names = set(map(name_of, changes))
    if game and (unwanted := min(filterfalse(VARIANTS[game].has_rule, names), default=None)):
        games = " or ".join(name for name, other in VARIANTS.items() if other.has_rule(unwanted))
        raise UserError(
            f"--game {game} has no rule '{unwanted}'; leave it out, or use --game {games}."
        )
    return tuple(rule for rule in rules.in_force if name_of(rule) in names)


def seed(given: int | None) -> int:
    return secrets.randbits(_SEED_BITS) if given is None else given


def events_stream(target: str, stack: ExitStack, is_secret: bool = False) -> TextIO:
    """`is_secret` if it will hold the display's keys."""
    if target == "-":
        return sys.stdout
    try:
        if _holds_something_else(Path(target)):
            raise UserError(
                f"{target} exists and is not a file of events; give --events a new name."
            )
        if is_secret:
            _make_private(Path(target))
        stream = Path(target).open("w", encoding="utf-8")  # noqa: SIM115
    except OSError as error:
        raise UserError(
            f"Cannot write events to {target}: {error.strerror}. Choose another file, or -."
        ) from error
    stack.callback(_close_quietly, stream)
    return stream


def _make_private(path: Path) -> None:
    """A new file is never open to others, even for a moment. A pipe or a device is left alone."""
    if not path.exists():
        path.touch(mode=0o600)
    elif path.is_file():
        path.chmod(0o600)


def _holds_something_else(path: Path) -> bool:
    """A slip such as "--events my-box.csv" must not destroy a deck."""
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return not _EVENTS_START.startswith(file.read(len(_EVENTS_START)))


def _close_quietly(stream: TextIO) -> None:
    # Any failure to write has been reported already.
    with suppress(OSError):
        stream.close()
