"""An ESPHome speaker as a SoundDevice."""

import os
from collections.abc import Callable
from functools import partial

import numpy as np
from aioesphomeapi.noise import decode_noise_psk

from voicecaller.audio.esphome.client import KEY_VARIABLE, OPENING_SECONDS, Client, Signal
from voicecaller.audio.esphome.timeline import Timeline
from voicecaller.audio.network import STILL_SECONDS, NetworkSpeaker, address
from voicecaller.background import Mailbox
from voicecaller.errors import UserError
from voicecaller.sound import HEARING_RATE, Clip, Frame

_PORT = 6053
_LONGEST_CHUNK_BYTES = 4 * HEARING_RATE


class EsphomeSpeaker(NetworkSpeaker):
    """Whatever closes the microphone counts as a loss, so the game waits until it is open again."""

    def __init__(self, uri: str) -> None:
        host, port = address(uri, "esphome", _PORT)
        super().__init__(f"the speaker at {uri}", partial(_Session, host, port, _key()))


def _key() -> str | None:
    if not (key := os.environ.get(KEY_VARIABLE, "").strip().strip("\"'")):
        return None
    try:
        decode_noise_psk(key)
    except ValueError:
        raise UserError(
            f"{KEY_VARIABLE} is not an encryption key. Copy all 44 characters, with the final =."
        ) from None
    return key


class _Session:
    def __init__(self, host: str, port: int, key: str | None) -> None:
        # Orders join the sound in the mailbox, so that the timeline meets both on one thread.
        self._mail = Mailbox[bytes | Signal | Callable[[], None]]()
        self._client = Client(host, port, key, self._mail.put, self._mail.end)
        self._timeline = Timeline(self._client.play, self._client.stop)
        try:
            while self._mail.take(OPENING_SECONDS) is Signal.IDLE:
                pass
        except BaseException:
            self._client.close()
            raise

    def receive(self) -> list[Frame]:
        while not isinstance(message := self._mail.take(STILL_SECONDS), bytes):
            if message is Signal.IDLE:
                self._timeline.fell_idle()
            else:
                message()
        if len(message) % 2 or not 0 < len(message) <= _LONGEST_CHUNK_BYTES:
            raise ConnectionError("it sent sound in a form that is not supported")
        frames = self._timeline.heard(np.frombuffer(message, "<i2"))
        if frames and frames[-1].finished:
            self._client.check_reach()
        return frames

    def play(self, ticket: int, clip: Clip) -> None:
        self._mail.put(partial(self._timeline.play, ticket, clip))

    def hush(self) -> None:
        self._mail.put(self._timeline.hush)

    def close(self) -> None:
        self._client.close()
