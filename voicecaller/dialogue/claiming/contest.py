"""All the claims that follow one shout."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from voicecaller.dialogue.claiming.claim import Claim
from voicecaller.dialogue.claiming.outcomes import Finding, Question


class Winner(NamedTuple):
    claim: Claim
    finding: Finding


@dataclass(frozen=True)
class Contest:
    claims: tuple[Claim, ...] = ()
    """Those still to be settled; the first is being heard."""
    grace: bool = False
    winners: tuple[Winner, ...] = ()
    """Verified claims that end the round, held until nobody else has one."""
    has_order: bool = False
    had_coin: bool = False
    asked_for_others: bool = False
    is_closed: bool = False
    """The table has said that there is nobody else."""
    question: Question | None = None
    is_spoken: bool = False
    """The shout was heard, not typed or pressed, so it may have been a false alarm."""

    def with_current(self, claim: Claim) -> "Contest":
        return replace(self, claims=(claim, *self.claims[1:]))

    def without(self, claim: Claim) -> "Contest":
        others = tuple(other for other in self.claims if other is not claim)
        return replace(self, claims=others, has_order=False)

    def led_by(self, claim: Claim) -> "Contest":
        """With this claim in place of the same player's, and heard before any other."""
        others = (c for c in self.claims if (c.player, c.stage) != (claim.player, claim.stage))
        return replace(self, claims=(claim, *others), has_order=True, question=None)

    def reopened(self) -> "Contest":
        """With the latest winner's claim back under examination."""
        *winners, latest = self.winners
        return replace(self, claims=(latest.claim,), winners=tuple(winners), question=None)

    def less(self, players: Collection[str]) -> "Contest":
        return replace(
            self,
            claims=tuple(claim for claim in self.claims if claim.player not in players),
            winners=tuple(each for each in self.winners if each.claim.player not in players),
            question=None,
        )

    @property
    def players(self) -> tuple[str, ...]:
        claims = (*(winner.claim for winner in self.winners), *self.claims)
        return tuple(claim.player for claim in claims if claim.player)
