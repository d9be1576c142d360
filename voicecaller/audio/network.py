"""What every network speaker shares: its address, waiting for it, and holding it to real time."""

import time
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import urlsplit

from voicecaller.audio.reconnecting import Connection, ReconnectingDevice
from voicecaller.errors import UserError
from voicecaller.sound import FRAME_SECONDS, Clip, Frame

STILL_SECONDS = 3.0
"""A speaker that sends no sound for this long is lost."""

_BURST_SECONDS = 3.0
_FASTEST_CLOCK = 1.05


class RefusedError(UserError):
    """The speaker is there, and will not serve as things stand."""


class NetworkSpeaker(ReconnectingDevice):
    """One that is not there yet counts as lost, as it may still be starting up.

    `connect` raises OSError while that is so, and RefusedError if waiting would not help.
    """

    def __init__(self, description: str, connect: Callable[[], Connection]) -> None:
        self.description = self._name = description
        try:
            first: Connection | OSError = _Paced(connect())
        except OSError as error:
            first = error
        super().__init__(lambda: _Paced(connect()), first)


def address(uri: str, scheme: str, usual_port: int | None = None) -> tuple[str, int]:
    with suppress(ValueError):
        parts = urlsplit(uri)
        port = usual_port if parts.port is None else parts.port
        is_bare = parts.path in ("", "/") and not (parts.username or parts.query)
        if parts.scheme == scheme and parts.hostname and port and is_bare:
            parts.hostname.encode("idna")
            return parts.hostname, port
    raise UserError(
        f"{uri!r} is not a speaker's address. "
        "Give --satellite browser, esphome://HOST[:PORT] or tcp://HOST:PORT."
    )


class Allowance:
    """Holds a flow to real time, but lets it catch up after a hiccup."""

    def __init__(self) -> None:
        self._paid_until = 0.0

    def spend(self, seconds: float) -> None:
        now = time.monotonic()
        self._paid_until = max(self._paid_until, now - _BURST_SECONDS) + seconds
        if self._paid_until > now:
            time.sleep(self._paid_until - now)


class _Paced:
    """Frames are the game's clock, so a speaker that hurried them would hurry the game."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._allowance = Allowance()

    def receive(self) -> list[Frame]:
        frames = self._connection.receive()
        self._allowance.spend(len(frames) * FRAME_SECONDS / _FASTEST_CLOCK)
        return frames

    def play(self, ticket: int, clip: Clip) -> None:
        self._connection.play(ticket, clip)

    def hush(self) -> None:
        self._connection.hush()

    def close(self) -> None:
        self._connection.close()
