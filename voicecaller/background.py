"""An asyncio loop on a thread of its own, and the way that messages leave it."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, Generic, TypeVar

_Message = TypeVar("_Message")

_MOST_WAITING = 1000  # Twenty seconds of sound.


class LoopThread:
    """Runs `work` until it returns or is closed. The methods may be called from any thread."""

    def __init__(self, name: str, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self._loop = asyncio.SelectorEventLoop()
        self._task = self._loop.create_task(work())
        self._is_closing = False
        self._thread = threading.Thread(target=self._run, name=name, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def soon(self, action: Callable[[], object]) -> None:
        with suppress(RuntimeError):  # Already closed.
            self._loop.call_soon_threadsafe(action)

    def close(self, patience: float | None = None) -> None:
        self.soon(self._cancel)
        self._thread.join(patience)

    def _cancel(self) -> None:
        if not self._is_closing:  # A second would break into the tidying up.
            self._is_closing = True
            self._task.cancel()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop), suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)


class Mailbox(Generic[_Message]):
    """What a connection has received, for another thread to take. Putting never blocks."""

    def __init__(self) -> None:
        self._messages: deque[_Message] = deque()
        self._ending: Exception | None = None
        self._changed = threading.Condition()

    def put(self, message: _Message) -> None:
        with self._changed:
            if len(self._messages) >= _MOST_WAITING:
                self._messages.clear()
                self.end(ConnectionError("it sent sound faster than it could be heard"))
            elif not self._ending:
                self._messages.append(message)
                self._changed.notify()

    def end(self, reason: Exception) -> None:
        """The first reason given is raised by `take`, once the messages are gone."""
        with self._changed:
            self._ending = self._ending or reason
            self._changed.notify_all()

    def take(self, patience: float) -> _Message:
        with self._changed:
            self._changed.wait_for(lambda: self._messages or self._ending, patience)
            if self._messages:
                return self._messages.popleft()
            raise self._ending or TimeoutError("it is not streaming its microphone")
