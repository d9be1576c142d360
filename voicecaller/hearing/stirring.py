"""Hushing the caller as soon as someone seems to interrupt, before it is known that they have."""

from collections.abc import Iterator

from voicecaller.dialogue.answers import Shout
from voicecaller.dialogue.scene import Pause
from voicecaller.hearing.attempt import Attempt
from voicecaller.hearing.events import Event, FalseStir, Stir
from voicecaller.hearing.segment.own_voice import OwnVoice

_LASTING_SECONDS = 0.1  # Vosk names a word at its second sound, so the first hint is not enough.
_TURNED_TO_TALK_SECONDS = 1.0


class Stirring:
    def __init__(self, own_voice: OwnVoice) -> None:
        self.is_stirred = False
        self._own_voice = own_voice
        self._since: float | None = None
        self._latest = 0.0

    def follow(self, attempt: Attempt | None, now: float) -> Iterator[Event]:
        if not (attempt and attempt.so_far and isinstance(attempt.so_far.first, Shout | Pause)):
            self._since = None
            if attempt is None or now - self._latest > _TURNED_TO_TALK_SECONDS:
                yield from self.end(is_acted_on=False)
            return
        self._latest = now
        if self._since is None:
            self._since = now
        elif not self.is_stirred and now - self._since >= _LASTING_SECONDS:
            self.is_stirred = not self._own_voice.explains(attempt.text, attempt.utterance)
            yield from [Stir()] * self.is_stirred

    def end(self, is_acted_on: bool) -> Iterator[Event]:
        if self.is_stirred and not is_acted_on:
            yield FalseStir()
        self.is_stirred, self._since = False, None
