"""The last defence against the caller obeying itself: knowing what it has just said."""

from collections.abc import Sequence

from voicecaller.hearing.front_end import Moment
from voicecaller.words import normalise, spoken

_LINGER_SECONDS = 2.5  # The longest delay, and the time it takes an utterance to end.
_MOSTLY = 0.75
_STANDS_OUT = 0.03  # Of the cancelled echo's power: 15 dB down, where leaks are 25 dB down or more.


class OwnVoice:
    def __init__(self) -> None:
        self._sentences: list[tuple[float, frozenset[str]]] = []
        self._busy_until = 0.0

    def add(self, text: str, seconds: float, now: float) -> None:
        self._busy_until = max(now, self._busy_until) + seconds
        self._sentences = [(end, words) for end, words in self._sentences if end > now]
        words = frozenset(spoken(normalise(text)))
        self._sentences.append((self._busy_until + _LINGER_SECONDS, words))

    def hushed(self, now: float) -> None:
        """The loudspeaker has fallen silent, so whatever was still queued will never be said."""
        if self._busy_until > now:
            self._busy_until = now
            self._sentences = [(now + _LINGER_SECONDS, words) for _, words in self._sentences]

    def may_be(self, text: str, moments: Sequence[Moment], began: float) -> bool:
        """Whether these are the caller's words, heard as it spoke and no louder than a leak."""
        echoes = [moment.echo_power for moment in moments if moment.echo_power is not None]
        if len(echoes) < _MOSTLY * len(moments):
            return False
        if sum(moment.power for moment in moments) > _STANDS_OUT * sum(echoes) > 0:
            return False
        said = {word for end, words in self._sentences if end > began for word in words}
        return not said.isdisjoint(normalise(text))
