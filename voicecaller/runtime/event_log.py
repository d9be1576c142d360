"""The public event stream, and whoever is following it."""

import json
import sys
import time
from collections.abc import Callable
from typing import Any, TextIO

Event = dict[str, Any]
Follower = Callable[[Event], None]


class EventLog:
    def __init__(self, *followers: Follower, clock: Callable[[], float] = time.monotonic) -> None:
        self._followers = list(followers)
        self._clock = clock
        self._start = clock()

    def add(self, follower: Follower) -> None:
        self._followers.append(follower)

    def emit(self, event: str, /, **fields: object) -> None:
        entry = {"event": event, "t": round(self._clock() - self._start, 3), **fields}
        for follower in self._followers:
            follower(entry)


class LineWriter:
    """Writes a line for each event that has one. A full disk or closed pipe never stops a game."""

    def __init__(
        self, stream: TextIO, line_for: Callable[[Event], str | None] = json.dumps
    ) -> None:
        self._stream = stream
        self._line_for = line_for
        self._has_failed = False

    def __call__(self, event: Event) -> None:
        if (line := self._line_for(event)) is None:
            return
        try:
            self._stream.write(line + "\n")
            self._stream.flush()
        except OSError as error:
            if not self._has_failed:
                print(
                    f"voicecaller: Cannot write to {self._stream.name}: {error.strerror}.",
                    file=sys.stderr,
                )
            self._has_failed = True


class Replies:
    """For typed play: the caller's lines, and a word when a line was neither taken nor answered."""

    def __init__(self) -> None:
        self._is_unanswered = False

    def __call__(self, event: Event) -> str | None:
        match event["event"]:
            case "heard":
                self._is_unanswered = event["intent"] is None and bool(event["text"].strip())
            case "said":
                self._is_unanswered = False
                return str(event["text"])
            case "waiting" if self._is_unanswered:
                self._is_unanswered = False
                return "(Not understood. Type help for choices.)"
        return None


def transcript(event: Event) -> str | None:
    """For spoken play. Table talk is left out, as a service's output is kept in a journal."""
    if event["event"] == "heard" and event["intent"]:
        return f" Heard: {event['text']}"
    return f"Caller: {event['text']}" if event["event"] == "said" else None
