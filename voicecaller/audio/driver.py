"""The small process in which sounddevice runs.

Its arguments are `list`, `open INPUT OUTPUT`, or `speak OUTPUT`.

PortAudio hangs on closing a frozen device, and reads the list of devices only once. A process
can always be killed and started afresh, and its callback never waits for the recogniser's turn
at the interpreter. It imports no NumPy, so that it is quick to start.
"""

import contextlib
import json
import os
import queue
import sys
import threading
import time
from collections.abc import Callable
from typing import IO, Any, NoReturn

from voicecaller.audio import wire
from voicecaller.audio.playlist import Playlist
from voicecaller.audio.wire import Kind, Message

# Waking up is most of the cost of listening, and each block wakes several threads.
_BLOCK_SECONDS = 0.04
_LATENCY_SECONDS = 0.08
_COMMON_RATES = (48_000, 44_100, 16_000)
_OPENING_SECONDS = 10
_STILL_SECONDS = 3
_BACKLOG_BLOCKS = 250
# Once the caller has been silent for a while, blocks are passed on in batches.
_IDLE_AFTER_SECONDS = 10
_IDLE_BATCH_SECONDS = 0.16


class _RefusedError(Exception):
    def __init__(self, kind: Kind, reason: str) -> None:
        self.message = Message(kind, reason.encode(errors="replace"))


class _Driver:
    def __init__(self) -> None:
        self._playlist = Playlist()
        self._outbox: queue.Queue[tuple[Message, ...]] = queue.Queue(_BACKLOG_BLOCKS)
        self._streams: list[Any] = []
        self._stopped: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._last_order_at = time.monotonic()

    def run(self, arguments: list[str]) -> NoReturn:
        pipe = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # Whatever a sound library prints must not land among the messages.
        _in_background(self._obey)
        _in_background(lambda: self._start(arguments))
        with contextlib.suppress(OSError):
            self._relay_while_sound_moves(pipe)
            wire.send(pipe, Message(Kind.FAILED, b"the device is not responding"))
        os._exit(0)  # An orderly exit would close the stream, which may hang.

    def _relay_while_sound_moves(self, pipe: IO[bytes]) -> None:
        # Each direction has its own deadline, as separate devices can stop separately.
        deadlines = dict.fromkeys((Kind.HEARD, Kind.PLAYED), time.monotonic() + _OPENING_SECONDS)
        while (patience := min(deadlines.values()) - time.monotonic()) > 0:
            with contextlib.suppress(queue.Empty):
                messages = self._outbox.get(timeout=patience)
                while not self._outbox.empty():
                    messages += self._outbox.get()
                wire.send(pipe, *messages)
                for kind in deadlines.keys() & {message.kind for message in messages}:
                    deadlines[kind] = time.monotonic() + _STILL_SECONDS
            if time.monotonic() - self._last_order_at > _IDLE_AFTER_SECONDS:
                time.sleep(_IDLE_BATCH_SECONDS)

    def _obey(self) -> None:
        while message := wire.receive(sys.stdin.buffer):
            self._last_order_at = time.monotonic()
            if message.kind is Kind.PLAY:
                self._playlist.add(message.ticket, message.body)
            else:
                self._playlist.clear()
        os._exit(0)

    def _start(self, arguments: list[str]) -> None:
        try:
            import sounddevice

            if arguments == ["list"]:
                self._post(Message(Kind.DEVICES, json.dumps(sounddevice.query_devices()).encode()))
            elif arguments[0] == "speak":
                sink = _find(arguments[1], "output")
                rate = round(sink["default_samplerate"])
                self._add(sounddevice.RawOutputStream, sink["index"], rate, self._on_output)
                self._stream({"rates": [rate]})
            else:
                self._open(_find(arguments[1], "input"), _find(arguments[2], "output"))
        except _RefusedError as refusal:
            self._post(refusal.message)
        except OSError as error:
            self._post(Message(Kind.NO_PORTAUDIO, str(error).encode()))
        except Exception as error:  # PortAudioError can come from the very import that defines it.
            self._post(Message(Kind.FAILED, str(error).encode()))

    def _open(self, source: dict[str, Any], sink: dict[str, Any]) -> None:
        import sounddevice

        rates = [round(device["default_samplerate"]) for device in (source, sink)]
        for rate in dict.fromkeys([*rates, *_COMMON_RATES]):
            with contextlib.suppress(sounddevice.PortAudioError):
                both = (source["index"], sink["index"])
                self._add(sounddevice.RawStream, both, rate, self._on_duplex)
                rates = [rate, rate]
                break
        else:  # The two devices have no rate in common.
            self._add(sounddevice.RawOutputStream, sink["index"], rates[1], self._on_output)
            self._add(sounddevice.RawInputStream, source["index"], rates[0], self._on_input)
        self._stream({"names": [source["name"], sink["name"]], "rates": rates})

    def _stream(self, opened: dict[str, Any]) -> None:
        self._post(Message(Kind.OPENED, json.dumps(opened).encode()))
        for stream in self._streams:
            stream.start()
        self._restart_stopped_streams()

    def _restart_stopped_streams(self) -> None:
        """On PulseAudio, PortAudio now and then drops a stream though the device is fine."""
        import sounddevice

        with contextlib.suppress(sounddevice.PortAudioError):
            while stream := self._stopped.get():
                time.sleep(_BLOCK_SECONDS)
                stream.abort()
                stream.start()
        raise _RefusedError(Kind.FAILED, "the device has gone")

    def _add(self, kind: Any, device: object, rate: int, callback: Callable[..., None]) -> None:
        stream: Any = kind(
            device=device,
            samplerate=rate,
            blocksize=round(rate * _BLOCK_SECONDS),
            channels=1,  # PortAudio adapts this to a device that insists on stereo.
            dtype="int16",
            latency=_LATENCY_SECONDS,
            callback=callback,
            finished_callback=lambda: self._stopped.put(stream),
        )
        self._streams.append(stream)

    def _on_duplex(self, heard: Any, out: Any, samples: int, *_: object) -> None:
        self._post(self._fill(out, samples), Message(Kind.HEARD, bytes(heard)))

    def _on_output(self, out: Any, samples: int, *_: object) -> None:
        self._post(self._fill(out, samples))

    def _on_input(self, heard: Any, *_: object) -> None:
        self._post(Message(Kind.HEARD, bytes(heard)))

    def _fill(self, out: Any, samples: int) -> Message:
        block, finished = self._playlist.take(samples)
        out[:] = block
        return Message(Kind.PLAYED, block, finished)

    def _post(self, *messages: Message) -> None:
        with contextlib.suppress(queue.Full):
            self._outbox.put_nowait(messages)


def _find(name: str, direction: str) -> dict[str, Any]:
    """A device by number, name or part of its name. The default, if `name` is empty."""
    import sounddevice

    wanted = int(name) if name.isdecimal() else name or None
    try:
        return dict(sounddevice.query_devices(wanted, direction))
    except (ValueError, OverflowError, sounddevice.PortAudioError) as error:
        if not name:
            missing = "microphone" if direction == "input" else "loudspeaker"
            raise _RefusedError(Kind.FAILED, f"no {missing} was found") from error
        count = "More than one" if str(error).startswith("Multiple") else "No"
        raise _RefusedError(
            Kind.BAD_NAME, f"{count} {direction} device matches {name!r}"
        ) from error


def _in_background(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()


if __name__ == "__main__":
    threading.excepthook = lambda death: os._exit(1)  # SoundCard then starts another.
    _Driver().run(sys.argv[1:])
