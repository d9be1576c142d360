"""The messages between SoundCard and its driver process."""

import struct
from enum import IntEnum, auto
from typing import IO, NamedTuple

_HEADER = struct.Struct("=BII")


class Kind(IntEnum):
    # To the driver.
    PLAY = auto()  # A clip and its ticket.
    HUSH = auto()
    # From the driver.
    DEVICES = auto()  # JSON: every device that PortAudio can see.
    OPENED = auto()  # JSON: the names and rates of the microphone and the loudspeaker.
    PLAYED = auto()  # A block, and the ticket of the last clip to end.
    HEARD = auto()  # A block.
    BAD_NAME = auto()  # This and the next two give their reason as text.
    NO_PORTAUDIO = auto()
    FAILED = auto()


class Message(NamedTuple):
    kind: Kind
    body: bytes = b""
    ticket: int = 0


def send(pipe: IO[bytes], *messages: Message) -> None:
    pipe.write(b"".join(_HEADER.pack(m.kind, m.ticket, len(m.body)) + m.body for m in messages))
    pipe.flush()


def receive(pipe: IO[bytes]) -> Message | None:
    """The next message, or None if the other end has gone."""
    header = pipe.read(_HEADER.size)
    if len(header) < _HEADER.size:
        return None
    kind, ticket, size = _HEADER.unpack(header)
    body = pipe.read(size)
    return Message(Kind(kind), body, ticket) if len(body) == size else None
