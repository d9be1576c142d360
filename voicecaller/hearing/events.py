"""What the listener tells the runtime."""

from dataclasses import dataclass

from voicecaller.dialogue.intents import Intent


@dataclass(frozen=True)
class Stir:
    """Someone seems to be interrupting. A Heard or a FalseStir always follows."""


@dataclass(frozen=True)
class FalseStir:
    """The interruption came to nothing, so the caller may carry on."""


@dataclass(frozen=True)
class Heard:
    """One utterance. Times are seconds on the listener's clock."""

    text: str
    intent: Intent | None
    """None for speech that is to be ignored."""
    began: float
    ended: float


Event = Stir | FalseStir | Heard
