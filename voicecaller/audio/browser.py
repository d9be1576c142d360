"""The display's page as the microphone and loudspeaker. Its other half is page/speaker.js.

The page plays clips from a queue of its own, so the network's jitter leaves no gaps in them. It
sends back what it played beside what it heard, so the echo keeps a steady delay.

    from the page  text   {"rate": 48000} first, or {"trouble": "hidden"} at any time
                   bytes  the last ticket finished, then pairs of samples: heard, played
    to the page    text   "hush"
                   bytes  the ticket that is finished once these have been played, then samples
"""

import json
import struct
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import numpy as np

from voicecaller.audio.framing import Framer
from voicecaller.audio.network import STILL_SECONDS, NetworkSpeaker
from voicecaller.audio.reconnecting import InterruptedSoundError
from voicecaller.audio.resampling import resample
from voicecaller.sound import Clip, Frame

_TICKET = struct.Struct("<I")
_BLOCK_BYTES = range(512, 1 << 16, 4)  # Whole pairs. The page sends about 20 ms at a time.
_RATES = range(8_000, 192_001)
_PIECE_SAMPLES = 8192  # The page starts on the first piece, and does not wait for the clip.

_UNCHOSEN = "Open the display's link on a phone, and tap Use as speaker."
_DROPPED = "The speaker's connection has dropped. Check its Wi-Fi, and that its page is open."
_REPLACED = "Another device is taking over as the speaker."
_TROUBLES = {
    "refused": "The speaker's browser refused the microphone. Allow it, and tap Use as speaker.",
    "missing": "The speaker has no microphone to spare. Free it, or use another device.",
    "hidden": "The speaker's screen is locked, or its page is hidden. Bring the page back.",
    "suspended": "The speaker's browser has stopped its sound. Tap its page.",
    "stopped": f"The speaker has been turned off. {_UNCHOSEN}",
}


class Channel(Protocol):
    """A page's socket, for use from any thread."""

    def receive(self, patience: float) -> bytes | str:
        """Raises ConnectionAbortedError if another page takes over, else OSError when it ends."""

    def send(self, message: bytes | str) -> None: ...

    def close(self) -> None: ...


class BrowserSpeaker(NetworkSpeaker):
    _RETRY_SECONDS = (0.1, 0.1)  # Looking costs nothing, and someone has just tapped a button.

    def __init__(self, next_page: Callable[[], Channel | None]) -> None:
        """`next_page` gives each page that is chosen, once."""
        self._next_page = next_page
        self._absence = _UNCHOSEN
        super().__init__("a browser", self._meet)

    def _report(self, error: Exception, form: str) -> None:
        """Until another page comes, the reason stays the one that the last page gave."""
        self._absence = str(error) if isinstance(error, InterruptedSoundError) else _UNCHOSEN
        super()._report(error, form)

    def _meet(self) -> "_Page":
        if channel := self._next_page():
            return _Page(channel)
        raise InterruptedSoundError(self._absence)


class _Page:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        try:
            match self._next():
                case {"rate": int(rate)} if rate in _RATES:
                    self._rate = rate
                case _:
                    raise ConnectionError("it did not give a rate that is supported")
        except OSError:
            channel.close()
            raise
        self._framer = Framer(self._rate, self._rate)
        self._ticket = 0

    def receive(self) -> list[Frame]:
        message = self._next()
        if not (isinstance(message, bytes) and len(message) in _BLOCK_BYTES):
            raise ConnectionError("it sent sound in a form that is not supported")
        (finished,) = _TICKET.unpack_from(message)
        heard, played = np.frombuffer(message, "<i2", offset=_TICKET.size).reshape(-1, 2).T
        self._framer.played(played.tobytes(), min(finished, self._ticket))
        return self._framer.heard(heard)

    def play(self, ticket: int, clip: Clip) -> None:
        self._ticket = ticket
        samples = resample(clip, self._rate).samples.astype("<i2")
        pieces = np.array_split(samples, len(samples) // _PIECE_SAMPLES + 1)
        for piece in pieces:
            finished = ticket if piece is pieces[-1] else ticket - 1
            self._channel.send(_TICKET.pack(finished) + piece.tobytes())

    def hush(self) -> None:
        self._channel.send("hush")

    def close(self) -> None:
        self._channel.close()

    def _next(self) -> object:
        try:
            message = self._channel.receive(STILL_SECONDS)
        except OSError as error:
            is_replaced = isinstance(error, ConnectionAbortedError)
            raise InterruptedSoundError(_REPLACED if is_replaced else _DROPPED) from error
        if isinstance(message, bytes):
            return message
        with suppress(ValueError, RecursionError):
            match report := json.loads(message):
                case {"trouble": str(trouble)} if trouble in _TROUBLES:
                    raise InterruptedSoundError(_TROUBLES[trouble])
            return report
        return None
