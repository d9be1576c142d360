"""Typed and pressed lines on their way to the conversation, from any thread."""

import queue
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import IO

from voicecaller.dialogue.events import LONGEST_LINE
from voicecaller.dialogue.intents import Intent

# Enough of an overlong line for it to be refused as such. The rest is dropped.
_KEPT_BYTES = 4 * (LONGEST_LINE + 2)
_CHUNK_BYTES = 1 << 16
_MOST_WAITING = 100
_CHECK_SECONDS = 0.2


@dataclass(frozen=True)
class Pressed:
    words: str
    intent: Intent
    seconds_ago: float


_Press = Callable[[], Pressed | None]
"""A button press. It is interpreted only when taken, as the game may have moved on by then."""


class Inbox:
    def __init__(self) -> None:
        self.is_closed = False
        """Set to end play after the step in hand. It is safe to set from a signal handler."""
        self._lines: queue.Queue[str | _Press | None] = queue.Queue(_MOST_WAITING)

    def offer(self, line: str | _Press) -> None:
        """Add a line without ever blocking; a flood is dropped."""
        with suppress(queue.Full):
            self._lines.put_nowait(line)

    def read_from(self, stream: IO[bytes]) -> None:
        """Add a stream's lines as they come, and close at its end."""

        def read() -> None:
            with suppress(OSError):  # A terminal that has hung up is an end of input too.
                for line in _lines_of(stream):
                    self._lines.put(line.decode("utf-8-sig", errors="replace").rstrip("\r"))
            self._lines.put(None)

        threading.Thread(target=read, name="typed lines", daemon=True).start()

    def take(self, timeout: float = 0) -> str | Pressed | None:
        """The next line, or None after a short wait of at most `timeout` seconds."""
        try:
            line = self._lines.get(timeout=max(0, min(timeout, _CHECK_SECONDS)))
        except queue.Empty:
            return None
        self.is_closed = self.is_closed or line is None
        return line() if callable(line) else line


def _lines_of(stream: IO[bytes]) -> Iterator[bytes]:
    """The stream is unbuffered, so its own `readline` would fetch one byte at a time."""
    begun = b""
    while chunk := stream.read(_CHUNK_BYTES):
        *whole, begun = (line[:_KEPT_BYTES] for line in (begun + chunk).split(b"\n"))
        yield from whole
    if begun:
        yield begun
