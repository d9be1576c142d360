"""Wyoming events over TCP, from a peer that is not trusted."""

import contextlib
import io
import socket
import time
from typing import BinaryIO, cast

from wyoming.event import Event, read_event, write_event

from voicecaller.audio.network import Allowance

LONGEST_PART_BYTES = 1 << 17  # Of a header, its data or its payload.
MOST_BYTES_A_SECOND = 1_000_000
MOST_EVENTS_A_SECOND = 500


class Peer:
    """Every failure, of the network or of the peer's manners, is an OSError."""

    def __init__(self, host: str, port: int, patience: float) -> None:
        self._socket = socket.create_connection((host, port), patience)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._patience = patience
        self._reader = _BoundedReader(self._socket)
        self._allowance = Allowance()

    def send(self, event: Event) -> None:
        self._socket.settimeout(self._patience)
        write_event(event, message := io.BytesIO())
        self._socket.sendall(message.getvalue())

    def receive(self, deadline: float) -> Event:
        """The next event, if all of it arrives by `deadline` on the monotonic clock."""
        self._reader.deadline = deadline
        try:
            event = read_event(cast(BinaryIO, self._reader))
        except (LookupError, TypeError, AttributeError, RecursionError):
            event = None
        if event is None:
            raise ConnectionError("it is not speaking the Wyoming protocol")
        self._allowance.spend(1 / MOST_EVENTS_A_SECOND)
        return event

    def close(self) -> None:
        with contextlib.suppress(OSError):  # This wakes a thread that is waiting on the peer.
            self._socket.shutdown(socket.SHUT_RDWR)
        self._socket.close()


class _BoundedReader:
    """The library reads whatever length a header names, for however long it takes."""

    def __init__(self, connection: socket.socket) -> None:
        self.deadline = 0.0
        self._socket = connection
        self._buffer = bytearray()
        self._allowance = Allowance()

    def readline(self) -> bytes:
        while (end := self._buffer.find(b"\n")) < 0 and len(self._buffer) <= LONGEST_PART_BYTES:
            self._fill()
        return self.read(end + 1 or len(self._buffer))

    def read(self, size: int) -> bytes:
        if size > LONGEST_PART_BYTES:
            raise ConnectionError("it sent an oversized message")
        while len(self._buffer) < size:
            self._fill()
        taken = bytes(self._buffer[:size])
        del self._buffer[:size]
        return taken

    def _fill(self) -> None:
        try:
            if (patience := self.deadline - time.monotonic()) <= 0:
                raise TimeoutError
            self._socket.settimeout(patience)
            data = self._socket.recv(1 << 16)
        except TimeoutError as error:
            raise TimeoutError("it is not streaming its microphone") from error
        if not data:
            raise ConnectionError("it hung up")
        self._buffer += data
        self._allowance.spend(len(data) / MOST_BYTES_A_SECOND)
