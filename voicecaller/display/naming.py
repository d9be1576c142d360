"""Words on the page."""

from typing import Any

from voicecaller.rules.game import Game

Json = dict[str, Any]


def shown(game: Game, player: str) -> str:
    """A name stays as it was written. A colour is the caller's own word, so it takes a capital."""
    return player.capitalize() if player in game.variant.colours else player


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def points(count: int) -> str:
    return "1 point" if count == 1 else f"{count:,} points"
