"""What the runtime needs of a speaker, be it a sound card, a satellite or a simulation."""

from enum import Enum, auto
from typing import Protocol

from voicecaller.sound import Clip, Frame


class Link(Enum):
    """A change in the connection to the device. The device reconnects by itself."""

    LOST = auto()
    RESTORED = auto()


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
