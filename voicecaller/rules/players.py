"""Who may sit at the table."""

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


def seats(variant: Variant, players: Sequence[str]) -> bool:
    return variant.fewest_players <= len(players) <= variant.most_players
