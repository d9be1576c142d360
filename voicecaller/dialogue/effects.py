"""What the conversation asks of the world. A step lists its saves first and `Listen` last."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.dialogue.phrasing import Phrasing
from voicecaller.rules.deck import LONGEST_RECORDING, Deck, Recording
from voicecaller.rules.game import Game
from voicecaller.rules.record import Scope
from voicecaller.rules.settings import Settings


@dataclass(frozen=True)
class SaveGame:
    game: Game


@dataclass(frozen=True)
class SaveDeck:
    deck: Deck


@dataclass(frozen=True)
class SaveSettings:
    settings: Settings


@dataclass(frozen=True)
class Erase:
    """Delete these games for good."""

    scope: Scope


@dataclass(frozen=True)
class Report:
    """An entry for the public event stream."""

    event: str
    fields: Mapping[str, object]


@dataclass(frozen=True)
class Say:
    line: Phrasing
    values: Mapping[str, object] = field(default_factory=dict)


@dataclass(frozen=True, kw_only=True)
class Play(Say):
    """A recording between two stretches of speech. The line is only its caption."""

    recording: Recording
    instead: Say
    """For when the recording cannot be played."""
    before: str = ""
    after: str = ""
    seconds: float = LONGEST_RECORDING
    """At most."""


@dataclass(frozen=True)
class EndOfCall:
    """Send `CallFinished` once everything before this has been said."""


@dataclass(frozen=True)
class Listen:
    waiting_for: Topic
    expectation: Expectation
    """What to listen for, which in a pause may still be the answer to the question before it."""
    tokens: tuple[str, ...] = ()
    """Those that the question names."""
    patience: float | None = None
    """Seconds after the caller stops speaking at which to send `Silence`."""
    tone: bool = False


Save = SaveGame | SaveDeck | SaveSettings | Erase
Effect = Save | Report | Say | EndOfCall | Listen


def saying(line: Phrasing, /, **values: object) -> Say:
    return Say(line, values)
