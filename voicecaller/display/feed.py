"""The latest view and captions, and what each viewer has yet to see of them."""

import asyncio
import json
import secrets
import time
from collections import deque
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress

from voicecaller.display.access import Role
from voicecaller.display.naming import Json
from voicecaller.display.sitting import Seats, Viewer

KEPT_CAPTIONS = 1000
PULSE_SECONDS = 5
"""The longest silence on a live connection. The page reconnects after three of these."""


class Feed:
    """Holds one state for each link, and no queue: a slow viewer skips to the present.

    Use it from the event loop's thread only.
    """

    def __init__(self, views: Mapping[Role, Json]) -> None:
        self._views = _as_messages(views)
        self._captions: deque[Json] = deque(maxlen=KEPT_CAPTIONS)
        self._captions_ever = 0
        self._changed = asyncio.Event()
        self.seats = Seats(self._wake)
        self._run = secrets.token_hex(8)
        """By this a page that reconnects can tell whether the program was restarted."""

    def show(self, views: Mapping[Role, Json]) -> None:
        messages = _as_messages(views)
        if messages != self._views:
            self._views = messages
            self._wake()

    def caption(self, caption: Json) -> None:
        self._captions.append(caption)
        self._captions_ever += 1
        self._wake()

    def tell(self, viewer: Viewer, outcome: Json) -> None:
        viewer.outcome = outcome
        self._wake()

    async def messages(self, viewer: Viewer) -> AsyncIterator[str]:
        """One viewer's messages: everything so far, then whatever changes."""
        view, seats, seen = None, None, self._captions_ever
        history = list(self._captions)
        yield _timed(history=history, kept=KEPT_CAPTIONS, ever=seen, run=self._run)
        while True:
            if seats != self.seats.as_seen_by(viewer):
                seats = self.seats.as_seen_by(viewer)
                yield json.dumps({"seats": seats})
            elif viewer.outcome is not None:
                outcome, viewer.outcome = viewer.outcome, None
                yield json.dumps({"outcome": outcome})
            elif view != self._views[viewer.role]:
                view = self._views[viewer.role]
                yield view
            elif unseen := self._captions_ever - seen:
                seen += unseen
                yield _timed(captions=list(self._captions)[-unseen:])
            elif not await self._changes_soon():
                yield _timed()

    async def _changes_soon(self) -> bool:
        with suppress(TimeoutError):
            async with asyncio.timeout(PULSE_SECONDS):
                return await self._changed.wait()
        return False

    def _wake(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()


def _as_messages(views: Mapping[Role, Json]) -> dict[Role, str]:
    return {role: json.dumps({"view": view}) for role, view in views.items()}


def _timed(**parts: object) -> str:
    """A message that tells the time, by which a page dates its presses."""
    return json.dumps({**parts, "clock": time.monotonic()})
