"""What ends play from outside: a signal, or the death of a thread that it needs."""

import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from voicecaller.errors import UserError
from voicecaller.runtime.inbox import Inbox

_DISPENSABLE_THREADS = ("downloads", "accent")


@contextmanager
def stopping_on_signals(inbox: Inbox) -> Iterator[Callable[[], None]]:
    """Ctrl-C and SIGTERM stop start-up at once, and play after the step in hand."""
    in_play = threading.Event()

    def stop(number: int, frame: object) -> None:
        inbox.is_closed = True
        if not in_play.is_set():
            raise KeyboardInterrupt

    with ExitStack() as stack, suppress(KeyboardInterrupt):
        if threading.current_thread() is threading.main_thread():
            for number in (signal.SIGINT, signal.SIGTERM):
                stack.callback(signal.signal, number, signal.signal(number, stop))
        yield in_play.set


@contextmanager
def stopping_with_threads(inbox: Inbox) -> Iterator[None]:
    """End play with an error if a thread that it needs dies, so that a service is restarted."""
    deaths: list[str] = []
    report, others = threading.excepthook, threading.enumerate()

    def stop(death: threading.ExceptHookArgs) -> None:
        report(death)
        thread = death.thread
        if thread and thread not in others and thread.name not in _DISPENSABLE_THREADS:
            deaths.append(f"The {thread.name} thread failed ({death.exc_value!r}).")
            inbox.is_closed = True

    threading.excepthook = stop
    try:
        yield
    finally:
        threading.excepthook = report
    if deaths:
        raise UserError(f"{deaths[0]} Any game is saved: start again to carry on.")
