"""One player's claim, as far as it has been heard."""

from dataclasses import dataclass, replace

from voicecaller.dialogue.intents import Intent, Mention, Place, Wording
from voicecaller.rules.board import SIDE, Combination
from voicecaller.rules.game import Game

FAILURES_BEFORE_YES_NO = 2


@dataclass(frozen=True)
class Claim:
    full_house: bool = False
    player: str | None = None
    is_owned: bool = False
    """Somebody has plainly answered for it, so it was no false alarm."""
    is_latecomer: bool = False
    """It was added to another player's claim."""
    not_players: tuple[str, ...] = ()
    """Names that got a "no". If `player` is one, the next name given replaces it."""
    place: Place | None = None
    card: int | None = None
    card_checked: bool = False
    tokens: tuple[Mention, ...] = ()
    free_space: bool | None = None
    """None until the player has said either way."""
    reading_all: bool = False
    """A full house is being read out, not checked through the box."""
    suspects: tuple[str, ...] = ()
    """Uncalled tokens, one of which the player says is on their board."""
    denied: tuple[str, ...] = ()
    """Tokens that have been offered and turned down."""
    hints: tuple[str, ...] = ()
    """What a denied token may really have been."""
    overheard: tuple[str, ...] = ()
    """Every token that was heard or nearly heard, as often as it was."""
    admitted: str | None = None
    """The uncalled token that the player has confirmed."""
    has_latest: bool | None = None
    """Their answer when a read-back lacked the latest call."""
    mended: bool = False
    """The odd ones out of an impossible line have been queried already."""
    failures: int = 0
    awarded: Combination | None = None
    """The host's override."""

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(mention.token for mention in self.tokens)

    @property
    def squares_heard(self) -> int:
        return len(self.tokens) + bool(self.free_space)

    @property
    def needs_yes_no(self) -> bool:
        return self.failures >= FAILURES_BEFORE_YES_NO

    def combination(self, game: Game) -> Combination | None:
        if self.awarded or self.full_house:
            return self.awarded or Combination.FULL_HOUSE
        if len(game.variant.bingos) == 1:
            return game.variant.bingos[0]
        return self.place.combination if self.place else None

    def failed(self) -> "Claim":
        return replace(self, failures=self.failures + 1)

    def afresh(self) -> "Claim":
        return replace(self, failures=0)

    def by_yes_and_no(self) -> "Claim":
        return replace(self, failures=FAILURES_BEFORE_YES_NO)

    def owned_by(self, player: str) -> "Claim":
        return replace(self.afresh(), player=player, is_owned=True, not_players=())

    def from_the_top(self) -> "Claim":
        return replace(self, tokens=(), free_space=None, mended=False)

    def without(self, token: str) -> "Claim":
        """The player says that this token is not theirs."""
        rivals = (rival for m in self.tokens if m.token == token for rival in m.rivals)
        return replace(
            self,
            tokens=tuple(mention for mention in self.tokens if mention.token != token),
            denied=(*self.denied, token),
            hints=(*rivals, *self.hints),
        )

    def sure_of(self, token: str) -> "Claim":
        return replace(self, tokens=_merged(self.tokens, (Mention(token),)), hints=())

    def hearing(self, game: Game, intent: Intent) -> "Claim":
        """This claim with whatever the utterance adds to it."""
        claim = replace(self, place=intent.place) if _says_more(intent.place, self.place) else self
        if intent.wording is Wording.STRANGER and not claim.player:
            claim = replace(claim.failed(), is_owned=True)
        if claim.player and (intent.place or intent.tokens):
            claim = replace(claim, not_players=())
        if claim.combination(game) and not self.combination(game):
            claim = claim.afresh()  # The read-back has had no failures of its own.
        if intent.tokens or intent.number:
            guesses = (name for m in intent.tokens for name in (m.token, m.token, *m.rivals))
            claim = replace(claim, is_owned=True, overheard=(*self.overheard, *guesses))
        if intent.number is not None:
            claim = replace(claim, card=intent.number, card_checked=False)
        if claim.full_house and not claim.reading_all:
            return claim._hearing_spares(game, intent)
        return claim._reading(game, intent)

    def _hearing_spares(self, game: Game, intent: Intent) -> "Claim":
        named = [mention.token for mention in intent.tokens]
        if intent.answer is None and sum(token in game.called for token in named) > 1:
            return replace(self, reading_all=True, suspects=())._reading(game, intent)
        spares = tuple(token for token in named if token not in game.called)
        return replace(self, suspects=spares) if spares and intent.answer is not False else self

    def _reading(self, game: Game, intent: Intent) -> "Claim":
        combination = self.combination(game)
        size = combination.size if combination else SIDE
        heard = _merged((), intent.tokens)
        is_full_repeat = len(heard) + intent.free_space >= size or (
            len(heard) == size - 1 and game.variant.has_free_space and len(self.tokens) > 1
        )
        # Merged into a repeat that comes in pieces, a misheard token would take a true one's place.
        is_starting_over = size <= SIDE and sum(m.token in self.names for m in heard) > 1
        if is_full_repeat or is_starting_over:
            # What was sure the first time stays sure.
            earlier = tuple(m for m in self.tokens if m.token in {h.token for h in heard})
            return replace(
                self, tokens=_merged(heard, earlier), free_space=intent.free_space or None
            )
        kept = self.tokens[:-1] if intent.corrects and heard else self.tokens
        kept = tuple(mention for mention in kept if mention.token not in intent.retracted)
        free_space = intent.free_space or self.free_space
        hints = () if heard else self.hints
        return replace(self, tokens=_merged(kept, heard), free_space=free_space, hints=hints)


def _says_more(place: Place | None, before: Place | None) -> bool:
    return place is not None and (before is None or place != Place())


def _merged(first: tuple[Mention, ...], then: tuple[Mention, ...]) -> tuple[Mention, ...]:
    """Each token once, in order, and sure if it was ever heard surely."""
    merged: dict[str, Mention] = {}
    for mention in first + then:
        earlier = merged.get(mention.token, mention)
        merged[mention.token] = replace(earlier, sure=earlier.sure or mention.sure)
    return tuple(merged.values())
