"""A SoundDevice that outlives its connections."""

import atexit
import dataclasses
import logging
import threading
from collections import deque
from collections.abc import Callable
from typing import Protocol

from voicecaller.audio.device import Link, Lost, Restored
from voicecaller.errors import UserError
from voicecaller.sound import FRAME_SECONDS, Clip, Frame

BACKLOG_FRAMES = round(10 / FRAME_SECONDS)

_CLOSE_SECONDS = 1.0

_log = logging.getLogger(__name__)


class InterruptedSoundError(ConnectionError):
    """A loss that the players can mend. The message tells them how, in whole sentences."""


class Connection(Protocol):
    """One spell of contact with a device that is delivering sound."""

    def receive(self) -> list[Frame]:
        """Wait for more sound. Raises OSError once the device has gone or fallen still."""

    def play(self, ticket: int, clip: Clip) -> None: ...

    def hush(self) -> None: ...

    def close(self) -> None:
        """May be called twice, and from any thread. It ends a `receive` that is waiting."""


class ReconnectingDevice:
    description: str
    _name = "the sound device"
    _RETRY_SECONDS = (0.5, 3.0)
    """The first wait, which doubles up to the longest."""

    def __init__(self, connect: Callable[[], Connection], first: Connection | OSError) -> None:
        """`connect` raises UserError or OSError for as long as the device cannot be had."""
        self._connect = connect
        self._connection = None if isinstance(first, OSError) else first
        self._inbox: deque[Frame | Link] = deque()
        self._loss: Lost | None = None
        self._arrived = threading.Condition()
        self._playing = threading.Lock()
        self._ticket = 0
        self._closed = threading.Event()
        if isinstance(first, OSError):
            self._report(first, "Waiting for %s: %s.")
        self._thread = threading.Thread(target=self._run, name="sound device", daemon=True)
        self._thread.start()
        atexit.register(self.close)

    def read(self, timeout: float) -> Frame | Link | None:
        with self._arrived:
            if self._arrived.wait_for(lambda: self._inbox, timeout):
                return self._inbox.popleft()
            return None

    def play(self, clip: Clip) -> int:
        with self._playing:
            self._ticket += 1
            if self._connection:
                self._connection.play(self._ticket, clip)
            return self._ticket

    def hush(self) -> None:
        with self._playing:
            if self._connection:
                self._connection.hush()

    def close(self) -> None:
        self._closed.set()
        if connection := self._connection:
            connection.close()
        self._thread.join(_CLOSE_SECONDS)
        atexit.unregister(self.close)

    def _run(self) -> None:
        if self._connection:
            self._relay(self._connection, dropped=0)
        while connection := self._reconnect():
            with self._playing:
                self._connection = connection
                dropped = self._ticket
            self._loss = None
            self._post(Restored())
            self._relay(connection, dropped)

    def _relay(self, connection: Connection, dropped: int) -> None:
        try:
            while not self._closed.is_set():
                for frame in connection.receive():
                    self._post(dataclasses.replace(frame, finished=max(frame.finished, dropped)))
        except Exception as error:  # Whatever a device provokes, a fresh connection may mend.
            self._report(error, "Lost %s: %s. Trying again.")
        finally:
            connection.close()
            with self._playing:
                self._connection = None
        if not self._closed.is_set():
            self._after_loss()

    def _after_loss(self) -> None:
        """Runs before the first attempt to reconnect."""

    def _reconnect(self) -> Connection | None:
        delay, longest = self._RETRY_SECONDS
        while not self._closed.wait(delay):
            try:
                return self._connect()
            except Exception as error:
                self._report(error, "Waiting for %s: %s.")
                delay = min(2 * delay, longest)
        return None

    def _report(self, error: Exception, form: str) -> None:
        """Each cause is told once, however long it lasts."""
        loss = Lost(_cause(error), isinstance(error, InterruptedSoundError))
        if loss == self._loss or self._closed.is_set():
            return
        self._loss = loss
        if not loss.is_for_players:
            _log.warning(form, self._name, loss.cause)
        self._post(loss)

    def _post(self, item: Frame | Link) -> None:
        with self._arrived:
            if len(self._inbox) >= BACKLOG_FRAMES:
                # The reader has fallen behind. Old sound goes first, as changes of link matter.
                frames = (old for old in self._inbox if isinstance(old, Frame))
                self._inbox.remove(next(frames, self._inbox[0]))
            self._inbox.append(item)
            self._arrived.notify()


def _cause(error: Exception) -> str:
    if isinstance(error, InterruptedSoundError):
        return str(error)
    if isinstance(error, OSError | UserError):
        return str(getattr(error, "strerror", None) or error).rstrip(".")
    return f"an unexpected {error!r}"
