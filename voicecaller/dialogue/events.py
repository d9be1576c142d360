"""What can happen to the conversation. Times are seconds on the listener's clock."""

from collections.abc import Mapping
from dataclasses import dataclass

from voicecaller.dialogue.command import Command
from voicecaller.dialogue.intents import Intent
from voicecaller.dialogue.state import Shelf
from voicecaller.rules.record import Findings
from voicecaller.rules.settings import Settings

LONGEST_LINE = 1200
"""In characters. A longer one is refused unread."""


@dataclass(frozen=True)
class Launched:
    pass


@dataclass(frozen=True)
class Uttered:
    text: str
    intent: Intent | None
    began: float
    typed: bool = False
    """It was typed or pressed, so it was neither misheard nor left unfinished."""
    over_caller: bool = False
    """It began while the caller was speaking."""
    before_question: bool = False
    """It began too soon for the question to have been heard."""
    is_distant: bool = False
    """The players' answers have shown that the microphone is too far from them."""


@dataclass(frozen=True)
class CallFinished:
    """The latest call has been announced to its end."""

    at: float


@dataclass(frozen=True)
class Silence:
    """The patience of the last `Listen` ran out."""

    microphone_dead: bool = False


@dataclass(frozen=True)
class SaveFailed:
    """The step before this one could not be saved, so it was not carried out."""

    explanation: str
    heard: Uttered | None = None
    """What that step was answering."""


@dataclass(frozen=True)
class SoundLost:
    why: str = ""
    """In sentences, if the players can do something about it."""
    at_launch: bool = False
    """There has been no sound yet."""


@dataclass(frozen=True)
class SoundRestored:
    at_launch: bool = False


@dataclass(frozen=True)
class Restocked:
    """Another program may have changed the stored decks or settings."""

    shelf: Shelf
    settings: Settings


@dataclass(frozen=True)
class LookedUp:
    """What the record holds for each question about it that is about to be put."""

    findings: Mapping[Command, Findings]


Event = (
    Launched
    | Uttered
    | CallFinished
    | Silence
    | SaveFailed
    | SoundLost
    | SoundRestored
    | Restocked
    | LookedUp
)
