"""A game: its set-up, its facts, and the position that they have led to."""

from dataclasses import dataclass, replace
from functools import reduce
from itertools import takewhile
from typing import Self

from voicecaller.rules.facts import Fact, RoundBegan, Setup
from voicecaller.rules.players import colours_of
from voicecaller.rules.position import Position
from voicecaller.rules.replaying import apply
from voicecaller.rules.variants import VARIANTS


@dataclass(frozen=True)
class Game(Position):
    """Immutable. `Game.begin(setup).after(*facts)` rebuilds any game exactly."""

    facts: tuple[Fact, ...] = ()

    @classmethod
    def begin(cls, setup: Setup) -> Self:
        return cls(
            setup,
            players=setup.players,
            own_players=setup.opponents,
            colours=colours_of(VARIANTS[setup.variant], setup.players, setup.colours),
            rounds=setup.rounds,
            target=setup.target,
            programme=setup.programme,
            coming_deck=setup.deck,
            chosen_prizes=((0, setup.prizes),),
            rules=setup.rules,
            group=setup.group,
            round_deck=setup.deck,
        )

    def after(self, *happened: Fact) -> "Game":
        return replace(reduce(apply, happened, self), facts=self.facts + happened)

    @property
    def as_begun(self) -> "Game":
        """As it stood at its first call."""
        before = takewhile(lambda fact: not isinstance(fact, RoundBegan), self.facts)
        return self.begin(self.setup).after(*before)
