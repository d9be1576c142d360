"""Words on the page."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from voicecaller.rules.game import Game
from voicecaller.rules.variant import Grid
from voicecaller.words import is_numeral, normalise

Json = dict[str, Any]


def shown(game: Game, player: str) -> str:
    """A name stays as it was written. A colour is the caller's own word, so it takes a capital."""
    return player.capitalize() if player in game.variant.colours else player


def alphabetically(names: Iterable[str]) -> list[str]:
    """As a register has them: Émile among the Es, and Player 9 before Player 10."""
    return sorted(names, key=_place)


@lru_cache(maxsize=2048)
def _place(name: str) -> tuple[str, ...]:
    return tuple(f"{word:0>6}" if is_numeral(word) else word for word in normalise(name))


def in_order(game: Game, players: Iterable[str]) -> list[str]:
    """A few colours keep their places at the table. Names are looked up by the alphabet."""
    return list(players) if game.colours else alphabetically(players)


def board_size(grid: Grid) -> str:
    return f"{grid.width} by {grid.width}{', free centre' * grid.free_centre}" if grid.width else ""


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


def points(count: int) -> str:
    return "1 point" if count == 1 else f"{count:,} points"
