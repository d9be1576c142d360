"""One claim, as far as it has been heard: a player, a prize and the evidence."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from voicecaller.dialogue.answers import ClaimPart
from voicecaller.dialogue.claiming.evidence import Card, ReadBack, Spares
from voicecaller.dialogue.parts import Place
from voicecaller.rules import claims
from voicecaller.rules.game import Game
from voicecaller.rules.prizes import Prize, Stage

FAILURES_BEFORE_YES_NO = 2


@dataclass(frozen=True)
class Claimant:
    player: str | None = None
    has_owned_up: bool = False
    """Somebody has plainly answered for the shout, so it was no false alarm."""
    is_latecomer: bool = False
    """They spoke up during another player's claim."""
    ruled_out: tuple[str, ...] = ()
    """Names that got a "no". If `player` is one, the next name given replaces it."""


@dataclass(frozen=True)
class Claim:
    stage: Stage
    claimant: Claimant = field(default_factory=Claimant)
    place: Place | None = None
    read_back: ReadBack = field(default_factory=ReadBack)
    card: Card | None = None
    spares: Spares = field(default_factory=Spares)
    awarded: Prize | None = None
    """The host's override."""
    ruling: bool | None = None
    """The host's answer to "Is it a win?"."""
    admitted: str | None = None
    """The uncalled token that the player has confirmed."""
    is_by_ear: bool = False
    """The player says that their card is not the one that the caller checked."""
    may_be_late: bool = False
    """The table has allowed it."""
    failures: int = 0

    @property
    def player(self) -> str | None:
        return self.claimant.player

    @property
    def names(self) -> tuple[str, ...]:
        return self.read_back.names

    @property
    def needs_yes_no(self) -> bool:
        return self.failures >= FAILURES_BEFORE_YES_NO

    def prize(self, game: Game) -> Prize | None:
        """None until the player has said enough to tell which of the stage's it is."""
        if self.awarded or len(self.stage.prizes) == 1:
            return self.awarded or self.stage.prizes[0]
        return self.place.prize_in(self.stage, game.layout) if self.place else None

    def is_late(self, game: Game, prize: Prize, tokens: Sequence[str], grace: bool) -> bool:
        return not self.may_be_late and claims.is_late(game, prize, tokens, grace)

    def failed(self) -> "Claim":
        return replace(self, failures=self.failures + 1)

    def afresh(self) -> "Claim":
        return replace(self, failures=0)

    def by_yes_and_no(self) -> "Claim":
        return replace(self, failures=FAILURES_BEFORE_YES_NO)

    def owned(self) -> "Claim":
        return replace(self, claimant=replace(self.claimant, has_owned_up=True))

    def owned_by(self, player: str) -> "Claim":
        return replace(self.afresh(), claimant=Claimant(player, True, self.claimant.is_latecomer))

    def ruling_out(self, *players: str) -> "Claim":
        return replace(self, claimant=replace(self.claimant, ruled_out=players))

    def reading(self, read_back: ReadBack) -> "Claim":
        return replace(self, read_back=read_back)

    def reading_all(self) -> "Claim":
        return replace(self, spares=Spares(is_declined=True))

    def without(self, token: str) -> "Claim":
        return self.reading(self.read_back.without(token))

    def sure_of(self, token: str) -> "Claim":
        return self.reading(self.read_back.sure_of(token))

    def hearing(self, game: Game, part: ClaimPart) -> "Claim":
        """This claim with whatever the utterance adds to it."""
        claim = replace(self, place=part.place) if _says_more(part.place, self.place) else self
        if part.stranger and not claim.player:
            claim = claim.failed().owned()
        if claim.player and (part.place or part.tokens):
            claim = claim.ruling_out()
        if (prize := claim.prize(game)) and not self.prize(game):
            claim = claim.afresh()  # The read-back has had no failures of its own.
        if part.tokens or part.cards:
            claim = claim.owned().reading(claim.read_back.overhearing(part))
        if part.cards:
            claim = replace(claim, card=Card(part.cards[0]))
        elif part.same_card and (shown := game.cards.get(claim.player or "")):
            claim = replace(claim, card=Card(shown[-1]))
        if prize and prize.most_spares and not claim.spares.is_declined:
            return claim._hearing_spares(game, part)
        return claim._hearing_tokens(game, part)

    def _hearing_spares(self, game: Game, part: ClaimPart) -> "Claim":
        named = [mention.token for mention in part.tokens]
        if part.answer is None and sum(token in game.called for token in named) > 1:
            return self.reading_all()._hearing_tokens(game, part)
        spares = tuple(token for token in named if token not in game.called)
        is_admitting = spares and part.answer is not False
        return replace(self, spares=Spares(spares)) if is_admitting else self

    def _hearing_tokens(self, game: Game, part: ClaimPart) -> "Claim":
        size = max(map(game.layout.squares_in, (self.prize(game) or self.stage).ways))
        if game.layout.has_blanks and len(part.tokens) == game.layout.tokens_in(game.layout.whole):
            part = replace(part, tokens=part.tokens[:size])  # The whole ticket, row by row.
        return self.reading(self.read_back.hearing(part, size, game.layout.has_free_centre))


def _says_more(place: Place | None, before: Place | None) -> bool:
    return place is not None and (before is None or place != Place())
