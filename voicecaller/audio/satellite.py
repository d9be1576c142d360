"""A network speaker that speaks the Wyoming protocol."""

import time

import numpy as np
from wyoming.audio import AudioChunk, AudioStart, AudioStop
from wyoming.event import Event
from wyoming.ping import Ping, Pong
from wyoming.satellite import RunSatellite

from voicecaller.audio.framing import Framer
from voicecaller.audio.network import STILL_SECONDS, NetworkSpeaker, address
from voicecaller.audio.peer import Peer
from voicecaller.audio.playlist import SAMPLE_BYTES, Playlist
from voicecaller.audio.resampling import resample
from voicecaller.sound import Clip, Frame, Samples

OUTPUT_RATE = 22_050  # What Piper's medium voices make, and what satellites play by default.

_CUSHION_SAMPLES = OUTPUT_RATE // 10  # Silence sent ahead, so that Wi-Fi jitter leaves no gaps.
_HICCUP_SECONDS = 0.5
_STREAM_SECONDS = 300
_QUIET_SAMPLES = OUTPUT_RATE // 2
_RATES = range(8_000, 96_001)


class Satellite(NetworkSpeaker):
    def __init__(self, uri: str) -> None:
        host, port = address(uri, "tcp")
        super().__init__(f"the satellite at {uri}", lambda: _Session(host, port))


class _Session:
    """Sends one second of sound for each second it receives.

    So the satellite's own clock times the playback, it never holds much that a hush cannot
    reach, and the echo keeps a steady delay.
    """

    def __init__(self, host: str, port: int) -> None:
        self._peer = Peer(host, port, STILL_SECONDS)
        try:
            self._peer.send(RunSatellite().event())
            self._input_rate = self._next_chunk().rate
        except BaseException:
            self._peer.close()
            raise
        self._playlist = Playlist()
        self._output = _Output(self._peer)
        self._framer = Framer(self._input_rate, OUTPUT_RATE)
        self._framer.played(bytes(_CUSHION_SAMPLES * SAMPLE_BYTES), 0)
        self._remainder = 0

    def receive(self) -> list[Frame]:
        chunk = self._next_chunk()
        if chunk.rate != self._input_rate:
            raise ConnectionError("its microphone changed rate")
        due = chunk.samples * OUTPUT_RATE + self._remainder
        count, self._remainder = divmod(due, chunk.rate)
        block, finished = self._playlist.take(count)
        self._output.send(block)
        self._framer.played(block, finished)
        return self._framer.heard(_first_channel(chunk))

    def play(self, ticket: int, clip: Clip) -> None:
        self._playlist.add(ticket, resample(clip, OUTPUT_RATE).samples.tobytes())

    def hush(self) -> None:
        self._playlist.clear()

    def close(self) -> None:
        self._peer.close()

    def _next_chunk(self) -> AudioChunk:
        deadline = time.monotonic() + STILL_SECONDS
        while True:
            event = self._peer.receive(deadline)
            if Ping.is_type(event.type):
                text = event.data.get("text") if isinstance(event.data, dict) else None
                printable = isinstance(text, str) and text.isprintable()
                self._peer.send(Pong(text if printable else None).event())
            elif AudioChunk.is_type(event.type) and event.payload:
                return _checked(event)


def _first_channel(chunk: AudioChunk) -> Samples:
    """The top two bytes of each sample. The library's converter lacks 24 bits on Python 3.13."""
    frames = np.frombuffer(chunk.audio, np.uint8).reshape(-1, chunk.width * chunk.channels)
    return np.frombuffer(frames[:, chunk.width - SAMPLE_BYTES : chunk.width].tobytes(), "<i2")


def _checked(event: Event) -> AudioChunk:
    try:
        chunk = AudioChunk.from_event(event)
    except (LookupError, TypeError) as error:
        raise ConnectionError("it sent sound without its format") from error
    if not (
        all(type(value) is int for value in (chunk.rate, chunk.width, chunk.channels))
        and chunk.rate in _RATES
        and chunk.width in (2, 3, 4)
        and 1 <= chunk.channels <= 8
        and len(chunk.audio) % (chunk.width * chunk.channels) == 0
        and chunk.seconds <= 2
    ):
        raise ConnectionError("it sent sound in a form that is not supported")
    return chunk


class _Output:
    """The stream to the satellite's loudspeaker, kept open through the pauses in speech.

    A network hiccup or a drifting clock leaves a backlog at the far end. Ending the stream
    clears it, so that is done at a quiet moment after a hiccup, and every few minutes.
    """

    def __init__(self, peer: Peer) -> None:
        self._peer = peer
        self._open = False
        self._renew_at = 0.0
        self._last_block_at = 0.0
        self._quiet_samples = 0

    def send(self, block: bytes) -> None:
        now = time.monotonic()
        seconds = len(block) / SAMPLE_BYTES / OUTPUT_RATE
        if now - self._last_block_at > seconds + _HICCUP_SECONDS:
            self._renew_at = now
        self._last_block_at = now
        silent = not any(block)
        self._quiet_samples = self._quiet_samples + len(block) // SAMPLE_BYTES if silent else 0
        if not self._open and not silent:
            self._peer.send(AudioStart(OUTPUT_RATE, SAMPLE_BYTES, 1).event())
            self._open, self._renew_at = True, now + _STREAM_SECONDS
            block = bytes(_CUSHION_SAMPLES * SAMPLE_BYTES) + block
        if self._open:
            self._peer.send(AudioChunk(OUTPUT_RATE, SAMPLE_BYTES, 1, block).event())
            if now >= self._renew_at and self._quiet_samples >= _QUIET_SAMPLES:
                self._peer.send(AudioStop().event())
                self._open = False
