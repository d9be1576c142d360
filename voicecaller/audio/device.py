"""What the runtime needs of a speaker, be it a sound card, a satellite or a simulation."""

from dataclasses import dataclass
from typing import Protocol

from voicecaller.sound import Clip, Frame


@dataclass(frozen=True)
class Lost:
    """The device is away, and is being tried again. It comes anew if the cause changes."""

    cause: str
    is_for_players: bool = False
    """The cause is in whole sentences, and someone at the table can mend it."""


@dataclass(frozen=True)
class Restored:
    pass


Link = Lost | Restored


class SoundDevice(Protocol):
    def read(self, timeout: float) -> Frame | Link | None:
        """The next frame or change of link, in order; None if `timeout` seconds pass first."""

    def play(self, clip: Clip) -> int:
        """Queue a clip without blocking. Returns its ticket: 1, 2, 3... (see Frame.finished).

        Clips that are queued when the link is lost, or while it is, are dropped.
        """

    def hush(self) -> None:
        """Stop playing at once and drop every queued clip."""

    def close(self) -> None:
        """Let go of the device. Never hangs."""
