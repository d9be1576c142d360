"""Commands that answer the caller. What each does is up to the scene that is waiting."""

from dataclasses import dataclass

from voicecaller.dialogue.command import AWAKE, Answer
from voicecaller.dialogue.expectation import AT_REST, CLAIMING, Topic
from voicecaller.dialogue.parts import Mention, Place

_YES_OR_NO = dict.fromkeys(
    (Topic.CONFIRM, Topic.SPARES, Topic.OTHERS, Topic.RESUME, Topic.GO_AHEAD, Topic.AGAIN), 30
)
_ASKING = AWAKE - AT_REST - {Topic.GAME}
_LISTING = frozenset({Topic.READBACK, Topic.DICTATION, Topic.LEARN, Topic.SPELL})
_IN_A_ROUND = CLAIMING | {Topic.PLAY, Topic.PAUSED, Topic.NEXT_ROUND, Topic.GO_AHEAD, Topic.WHOSE}


@dataclass(frozen=True)
class Yes(Answer):
    act = "yes"
    topics = _ASKING
    expected = _YES_OR_NO | {
        Topic.PLAYERS: 5,
        Topic.CLAIM_TYPE: 10,
        Topic.LEARN: 10,
        Topic.SPELL: 5,
    }
    dear_in = (Topic.GO_AHEAD, Topic.CONFIRM)
    alike = ("play_again", "ready")
    opposite = ("no",)

    past: bool = False
    """In the past tense: "it was"."""


class No(Answer):
    act = "no"
    topics = _ASKING
    expected = _YES_OR_NO | {
        Topic.PLAYERS: 5,
        Topic.PLAYER: 5,
        Topic.CLAIM_TYPE: 10,
        Topic.READBACK: 3,
        Topic.DICTATION: 5,
        Topic.LEARN: 15,
        Topic.SPELL: 5,
    }
    dear_in = (Topic.RESUME, Topic.SPARES)
    opposite = ("yes",)


class Done(Answer):
    """It closes a list."""

    act = "done"
    topics = _LISTING | CLAIMING | {Topic.PLAYERS, Topic.LENGTH, Topic.WHOSE}
    expected = {Topic.PLAYERS: 10, Topic.LEARN: 4, Topic.SPELL: 5}
    alike = ("no",)


class ReadAll(Answer):
    act = "read_all"
    topics = frozenset({Topic.SPARES})


class ReadBack(Answer):
    act = "read_back"
    topics = _LISTING


@dataclass(frozen=True)
class Letters(Answer):
    act = "letters"
    topics = frozenset({Topic.SPELL})
    expected = {Topic.SPELL: 300}

    letters: str = ""
    answer: bool | None = None


@dataclass(frozen=True)
class Ready(Answer):
    act = "ready"
    expected = {Topic.LENGTH: 20, Topic.NEXT_ROUND: 40}
    dear_in = (Topic.NEXT_ROUND,)
    question = "Did you want to start?"
    alike = ("carry_on",)
    opposite = ("pause",)

    assent: bool = False
    """A "yes", which counts only as an answer."""


class CarryOn(Answer):
    act = "carry_on"
    expected = {Topic.PAUSED: 30}
    question = "Did you want to carry on?"
    alike = ("ready",)
    opposite = ("pause",)


class DontKnow(Answer):
    act = "dont_know"
    topics = AWAKE - AT_REST
    expected = {Topic.FIRST: 10}
    is_aside = True


@dataclass(frozen=True)
class ClaimPart(Answer):
    """Any part of a claim. One breath may hold several, and the act names the weightiest."""

    topics = CLAIMING
    alike = ("bingo", "full_house", "tokens", "players", "claim_type", "card", "me_too")

    players: tuple[str, ...] = ()
    source: str | None = None
    """Who it was not."""
    instead: bool = False
    """The player named replaces the one before: "no, red"."""
    me_too: bool = False
    place: Place | None = None
    cards: tuple[int, ...] = ()
    same_card: bool = False
    tokens: tuple[Mention, ...] = ()
    wrong: tuple[str, ...] = ()
    corrects: bool = False
    """The token named replaces the last one before: "no, Jelly Belly"."""
    free_space: bool = False
    answer: bool | None = None
    """A yes or no in front of the rest."""
    stranger: bool = False
    """It came with a name that no player has."""

    @property
    def corrects_player(self) -> bool:
        return bool(self.players) and (self.instead or self.source is not None)


class Shout(ClaimPart):
    topics = _IN_A_ROUND


class Bingo(Shout):
    act = "bingo"
    expected = {Topic.PLAY: 48, Topic.PAUSED: 48}
    question = "Was that a bingo?"


class FullHouse(Shout):
    act = "full_house"
    expected = {Topic.PLAY: 46, Topic.PAUSED: 46}
    question = "Was that a full house?"


class Tokens(ClaimPart):
    act = "tokens"
    topics = CLAIMING | {Topic.DICTATION, Topic.LEARN}
    expected = {
        # Between calls, players echo them.
        **dict.fromkeys((Topic.PLAY, Topic.PAUSED), 40),
        **dict.fromkeys((Topic.PLAYER, Topic.CLAIM_TYPE, Topic.CONFIRM, Topic.SPARES), 20),
        **dict.fromkeys((Topic.READBACK, Topic.DICTATION), 400),
        Topic.LEARN: 600,
    }


class Players(ClaimPart):
    act = "players"
    topics = CLAIMING | {Topic.WHOSE}
    expected = {
        **dict.fromkeys((Topic.PLAY, Topic.PAUSED), 4),
        **dict.fromkeys((Topic.PLAYER, Topic.FIRST, Topic.WHOSE), 60),
        Topic.OTHERS: 20,
        # The caller has just said the name back, and may have had it wrong.
        **dict.fromkeys((Topic.CLAIM_TYPE, Topic.READBACK), 15),
    }


class ClaimType(ClaimPart):
    act = "claim_type"
    topics = CLAIMING | {Topic.DICTATION}
    expected = {Topic.PLAYER: 10, Topic.CLAIM_TYPE: 80}


class Card(ClaimPart):
    act = "card"


class MeToo(ClaimPart):
    act = "me_too"
    expected = {Topic.OTHERS: 5}
