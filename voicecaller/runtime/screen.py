"""Keeping the big display up to date."""

import sys
import time
from functools import partial
from pathlib import Path
from typing import TextIO

from voicecaller.dialogue.state import State
from voicecaller.display import setting_up
from voicecaller.display.captions import Captioner
from voicecaller.display.forms import RefusedError
from voicecaller.display.moment import Moment
from voicecaller.display.presses import Press, Presses
from voicecaller.display.server import Display
from voicecaller.runtime.errands import in_turn
from voicecaller.runtime.event_log import Event
from voicecaller.runtime.inbox import Inbox, Pressed
from voicecaller.runtime.lists.routes import Lists
from voicecaller.runtime.record_routes import RecordRoutes


class Screen:
    def __init__(self, address: str, inbox: Inbox, home: Path, is_speaker: bool = False) -> None:
        certificate = home / "display-certificate.pem" if is_speaker else None
        self._inbox = inbox
        self._moment = Moment()
        self._presses = Presses()
        self._captioner = Captioner()
        self.lists = Lists(home, inbox, lambda: self._moment.state)
        routes = [*self.lists.table(), *RecordRoutes(home, inbox).table()]
        routes += setting_up.routes(lambda: in_turn(inbox, self._restocked))
        self._display = Display(address, self._offer, home / "display-key", certificate, routes)
        self.url, self.seat = self._display.url, self._display.seat
        self.players_url, self.routes = self._display.players_url, self._display.routes

    def print_link(self, stream: TextIO) -> None:
        print(f"Display: {self._display.url}", file=stream, flush=True)
        # On standard error, so that a braille user can keep the QR code out of the replies.
        print(self._display.qr_code(), file=sys.stderr, flush=True)

    def show(self, state: State) -> None:
        self._moment = self._moment.then(state)
        self._captioner.follow(state)
        self._display.show(self._moment)

    def caption(self, event: Event) -> None:
        if event["event"] == "said":
            self._display.caption(self._captioner.caption(event["text"]))
        elif event["event"] == "heard":
            self._display.caption({"who": "player", "text": event["text"]})

    def close(self) -> None:
        self._display.close()

    def _restocked(self) -> State | None:
        """The state, with any deck that has been stored since."""
        self.lists.restock()
        return self._moment.state

    def _offer(self, sent: str | Press) -> None:
        self._inbox.offer(sent if isinstance(sent, str) else partial(self._read, sent))

    def _read(self, press: Press) -> Pressed | None:
        now = time.monotonic()
        try:
            meaning = self._presses.meaning(press, self._moment, now)
        except RefusedError as refusal:
            press.tell(refusal)
            return None
        press.tell(None if meaning else RefusedError("The game has moved on, so nothing was done."))
        return Pressed(*meaning, max(0, now - press.counts_from)) if meaning else None
