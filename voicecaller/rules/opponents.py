"""Players that the speaker runs itself. They go by the calls so far, as anyone does."""

from collections.abc import Sequence

from voicecaller.rules.claims import can_claim
from voicecaller.rules.game import Game
from voicecaller.words import name_key

MOST_OPPONENTS = 3
_NAMES = ("Mabel", "Otis", "Winnie", "Rufus", "Hattie", "Felix")


def names_for(count: int, people: Sequence[str]) -> tuple[str, ...]:
    """Names that none of the people answers to, so long as there are such."""
    taken = {name_key(part) for person in people for part in (person, *person.split())}
    spares = (f"Robot {number}" for number in range(1, len(people) + count + 1))
    return tuple(name for name in (*_NAMES, *spares) if name_key(name) not in taken)[:count]


def claimants(game: Game) -> tuple[str, ...]:
    """The opponents who have something to claim."""
    return tuple(p for p in game.opponents if p not in game.out and can_claim(game, p))
