"""Changing between the usual voice and the British one while a game goes on."""

import sys
import threading
from pathlib import Path

from voicecaller.errors import UserError
from voicecaller.rules.settings import Settings
from voicecaller.storage.models import BRITISH_VOICE, voices
from voicecaller.voice.speaker import Voice


class Accents:
    """Play never waits for a download: the usual voice speaks until the other is here."""

    def __init__(self, voice: Voice, overruled: Settings | None = None) -> None:
        """With --voice, pass the stored settings as `overruled`, to ignore their accent."""
        self._voice = voice
        self._usual = voice.model
        self._wants_british = overruled is not None and overruled.british
        self._lock = threading.Lock()
        self.download: threading.Thread | None = None

    def follow(self, settings: Settings) -> None:
        """Speak as the settings ask, from the next sentence."""
        british = settings.british
        with self._lock:
            if british == self._wants_british:
                return
            self._wants_british = british
            if model := british_voice() if british else self._usual:
                self._voice.change_to(model)
            elif not (self.download and self.download.is_alive()):
                self.download = threading.Thread(target=self._fetch, name="accent", daemon=True)
                self.download.start()

    def _fetch(self) -> None:
        try:
            model = voices.fetch(BRITISH_VOICE)
        except UserError as error:
            print(f"voicecaller: {error}", file=sys.stderr)
            return
        with self._lock:
            if self._wants_british:
                self._voice.change_to(model)


def british_voice() -> Path | None:
    """None if it is missing or damaged, since a download mends either."""
    try:
        return voices.installed(BRITISH_VOICE)
    except UserError:
        return None
