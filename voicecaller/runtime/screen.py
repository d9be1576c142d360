"""Keeping the big display up to date."""

import sys
from pathlib import Path
from typing import TextIO

from voicecaller.dialogue.state import State
from voicecaller.dialogue.table import current_scene
from voicecaller.display.server import Display
from voicecaller.runtime.event_log import Event
from voicecaller.runtime.inbox import Inbox


class Screen:
    def __init__(self, address: str, inbox: Inbox, home: Path, is_speaker: bool = False) -> None:
        certificate = home / "display-certificate.pem" if is_speaker else None
        self._display = Display(address, inbox.offer, home / "display-key", certificate)
        self.url, self.seat = self._display.url, self._display.seat

    def print_link(self, stream: TextIO) -> None:
        print(f"Display: {self._display.url}", file=stream, flush=True)
        # Apart from the replies, so that a braille reader can send it elsewhere.
        print(self._display.qr_code(), file=sys.stderr, flush=True)

    def show(self, state: State) -> None:
        game, topic = state.game, current_scene(state).topic
        shows_tagline = game and game.called and state.settings.taglines
        tagline = game.deck.token(game.called[-1]).tagline if game and shows_tagline else None
        self._display.show(game, topic, tagline)

    def caption(self, event: Event) -> None:
        if event["event"] in ("said", "heard"):
            self._display.caption("caller" if event["event"] == "said" else "player", event["text"])

    def close(self) -> None:
        self._display.close()
