"""Who may sit at the table."""

import re
from collections.abc import Sequence

from voicecaller.rules.variant import Variant


def colours_of(variant: Variant, players: Sequence[str]) -> dict[str, str]:
    """Each player's colour: the one they are named after, or else the next one free."""
    if not variant.colours:
        return {}
    names = [player.lower() for player in players]
    free = (colour for colour in variant.colours if colour not in names)
    return {
        player: name if name in variant.colours else next(free)
        for player, name in zip(players, names, strict=True)
    }


def numbered(seat: int) -> str:
    return f"Player {seat}"


def seat_of(player: str) -> int | None:
    """The number of a player who goes by one."""
    found = re.fullmatch("player ([0-9]{1,3})", player, re.IGNORECASE)
    return int(found[1]) if found else None


def seats(variant: Variant, players: Sequence[str]) -> bool:
    return variant.fewest_players <= len(players) <= variant.most_players
