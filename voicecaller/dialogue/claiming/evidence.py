"""What a claim can rest on: tokens read out, a numbered card, or what is left in the box."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import NamedTuple

from voicecaller.dialogue.answers import ClaimPart
from voicecaller.dialogue.parts import Mention

_LONGEST_ROW = 5


class Rejoined(NamedTuple):
    """A number that was heard in two halves, which may after all have been two numbers."""

    token: str
    ten: Mention
    unit: Mention


@dataclass(frozen=True)
class ReadBack:
    tokens: tuple[Mention, ...] = ()
    free_space: bool | None = None
    """None until the player has said either way."""
    denied: tuple[str, ...] = ()
    """Tokens that have been offered and turned down."""
    hints: tuple[str, ...] = ()
    """What a denied token may really have been."""
    overheard: tuple[str, ...] = ()
    """Every token that was heard or nearly heard, as often as it was."""
    has_latest: bool | None = None
    """Their answer when it lacked the latest call."""
    mended: bool = False
    """The odd ones out of an impossible line have been queried already."""
    said_whole: tuple[int, bool] | None = None
    """How many they had read when asked if that was all, and their answer."""
    carried: tuple[str, ...] | None = None
    """Those of the last prize, won on the same board. None until they have said either way."""
    ended_on: Mention | None = None
    """The last token of the latest utterance."""
    rejoined: tuple[Rejoined, ...] = ()

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(mention.token for mention in self.tokens)

    @property
    def squares(self) -> int:
        return len(self.tokens) + bool(self.free_space)

    def choices(self, mention: Mention) -> tuple[str, ...]:
        """What one of its tokens may have been, likeliest first."""
        taken = (mention.token, *self.denied, *(self.carried or ()))
        rivals = () if mention.sure else mention.rivals
        return (mention.token, *(rival for rival in rivals if rival not in taken))

    def from_the_top(self) -> "ReadBack":
        return replace(self, tokens=(), free_space=None, mended=False, said_whole=None, rejoined=())

    def replacing(self, token: str, *mentions: Mention) -> "ReadBack":
        tokens = (new for m in self.tokens for new in (mentions if m.token == token else (m,)))
        return replace(self, tokens=_merged((), tuple(tokens)))

    def settling(self, number: Rejoined, is_one: bool) -> "ReadBack":
        settled = replace(self, rejoined=tuple(each for each in self.rejoined if each != number))
        if is_one:
            return settled.sure_of(number.token)
        return settled.replacing(number.token, number.ten, number.unit).less(self.carried or ())

    def less(self, tokens: Collection[str]) -> "ReadBack":
        return replace(self, tokens=tuple(m for m in self.tokens if m.token not in tokens))

    def without(self, token: str) -> "ReadBack":
        """The player says that this token is not theirs."""
        rivals = (rival for m in self.tokens if m.token == token for rival in m.rivals)
        return replace(
            self.less([token]), denied=(*self.denied, token), hints=(*rivals, *self.hints)
        )

    def sure_of(self, token: str) -> "ReadBack":
        return replace(self, tokens=_merged(self.tokens, (Mention(token),)), hints=())

    def carrying(self, tokens: tuple[str, ...]) -> "ReadBack":
        return replace(self.less(tokens), carried=tokens)

    def ending_here(self, is_whole: bool) -> "ReadBack":
        return replace(self, said_whole=(len(self.tokens), is_whole))

    def overhearing(self, part: ClaimPart) -> "ReadBack":
        guesses = (name for m in part.tokens for name in (m.token, m.token, *m.rivals))
        ended_on = part.tokens[-1] if part.tokens else None
        return replace(self, overheard=(*self.overheard, *guesses), ended_on=ended_on)

    def hearing(self, part: ClaimPart, size: int, has_free_space: bool) -> "ReadBack":
        """With the tokens of one more utterance, towards `size` squares."""
        heard = _merged((), part.tokens)
        if self.carried and len(heard) >= size:
            return replace(self, tokens=heard, carried=())
        if self.carried and self._disowns_the_carried(heard, size):
            return replace(self, tokens=_merged(self.tokens, heard), carried=())
        if self.carried:
            heard = tuple(mention for mention in heard if mention.token not in self.carried)
            size -= len(self.carried)
        is_full_repeat = len(heard) + part.free_space >= size or (
            len(heard) == size - 1 and has_free_space and len(self.tokens) > 1
        )
        # Merged into a repeat that comes in pieces, a misheard token would take a true one's place.
        is_starting_over = size <= _LONGEST_ROW and sum(m.token in self.names for m in heard) > 1
        if is_full_repeat or is_starting_over:
            # What was sure the first time stays sure.
            earlier = tuple(m for m in self.tokens if m.token in {h.token for h in heard})
            return replace(self, tokens=_merged(heard, earlier), free_space=part.free_space or None)
        kept = self.tokens[:-1] if part.corrects and heard else self.tokens
        kept = tuple(mention for mention in kept if mention.token not in part.wrong)
        free_space = part.free_space or self.free_space
        hints = () if heard else self.hints
        return replace(self, tokens=_merged(kept, heard), free_space=free_space, hints=hints)

    def _disowns_the_carried(self, heard: tuple[Mention, ...], size: int) -> bool:
        """Asked for one more, they give a carried token: that prize was paid on a sound-alike."""
        carried = self.carried or ()
        is_one_short = len(carried) + len(self.tokens) == size - 1
        return is_one_short and len(heard) == 1 and heard[0].sure and heard[0].token in carried


@dataclass(frozen=True)
class Card:
    number: int
    is_checked: bool = False
    """The player has agreed with how it starts."""


@dataclass(frozen=True)
class Spares:
    """A check through the few tokens still in the box."""

    suspects: tuple[str, ...] = ()
    """One of these, the player says, is theirs."""
    is_declined: bool = False
    """The board is being read out instead."""


def _merged(first: tuple[Mention, ...], then: tuple[Mention, ...]) -> tuple[Mention, ...]:
    """Each token once, in order, and sure if it was ever heard surely."""
    merged: dict[str, Mention] = {}
    for mention in first + then:
        earlier = merged.get(mention.token, mention)
        merged[mention.token] = replace(earlier, sure=earlier.sure or mention.sure)
    return tuple(merged.values())
