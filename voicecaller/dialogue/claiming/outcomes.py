"""What examining a claim comes to: another question, or a finding."""

from dataclasses import dataclass

from voicecaller.dialogue.claiming.claim import Claim
from voicecaller.dialogue.effects import Say
from voicecaller.dialogue.expectation import Topic
from voicecaller.rules.facts import Result
from voicecaller.rules.prizes import Prize


@dataclass(frozen=True)
class Question:
    topic: Topic
    say: Say
    claim: Claim
    """The claim while the question is open."""
    if_yes: Claim | None = None
    if_no: Claim | None = None
    tokens: tuple[str, ...] = ()
    disputed: bool = False
    """The question doubts its token, so naming another one means "no, this one"."""
    is_challenge: bool = False
    """A yes loses the claim."""
    wanted: int = 0
    can_wait: bool = False
    """The player may only be drawing breath."""
    lapses: bool = False
    """It stands only while the caller hesitates: the page shows it, but it is never said."""
    if_another: Claim | None = None
    """After "no, this one", where that differs from a plain no."""

    def after_yes(self, is_plain: bool) -> Claim | None:
        """To a challenge, anything else may be a protest that the token was called: "it was!"."""
        return self.if_yes if is_plain or not self.is_challenge else None


@dataclass(frozen=True)
class Finding:
    player: str
    prize: Prize
    result: Result
    tokens: tuple[str, ...] = ()
    description: str = ""
    missing: str | None = None
    """The uncalled token that made it false."""
    punishable: bool = False
    awarded: bool = False
