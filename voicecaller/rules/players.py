"""Who may sit at the table."""

import re
from collections.abc import Sequence

from voicecaller.rules.variant import Variant

LONGEST_NAME = 40

ChosenColours = tuple[tuple[str, str], ...]
"""Each player who asked for a colour, with that colour."""


def colours_of(
    variant: Variant, players: Sequence[str], chosen: ChosenColours = ()
) -> dict[str, str]:
    """Each player's colour: the one they are named after or chose, or else the next one free."""
    if not variant.colours:
        return {}
    fixed = {player: player.lower() for player in players if player.lower() in variant.colours}
    for player, colour in chosen:
        if player in players and colour not in fixed.values():
            fixed.setdefault(player, colour)
    free = (colour for colour in variant.colours if colour not in fixed.values())
    return {player: fixed.get(player) or next(free) for player in players}


def numbered(seat: int) -> str:
    return f"Player {seat}"


def seat_of(player: str) -> int | None:
    """The number of a player who goes by one."""
    found = re.fullmatch("player ([0-9]{1,3})", player, re.IGNORECASE)
    return int(found[1]) if found else None


def seats(variant: Variant, players: Sequence[str]) -> bool:
    return variant.fewest_players <= len(players) <= variant.most_players
