"""Each kind of speaker on the virtual sound card, in a kitchen that runs in real time."""

import asyncio
import contextlib
import socket
import subprocess
import tempfile
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import aiohttp
import numpy as np
import soxr

from bench.stage import Setting, Stage, to_samples
from bench.table import Acoustics
from tests.support.phone import phones
from tests.support.running_game import RunningGame
from tests.support.virtual_card import VirtualCard
from tests.support.waiting import wait_until
from tests.support.wifi import Wifi
from voicecaller.audio.playlist import Playlist
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE, Clip, Samples

_CLOCK_ERROR = 100e-6
_JITTER_SECONDS = 0.1
_CUSHION_SAMPLES = HEARING_RATE // 5  # Queued for the microphone, in case the machine is busy.
_RAW = ("--raw", "--format=s16le", "--channels=1", f"--rate={HEARING_RATE}")
# It has no flag to stop it announcing itself to the network, and loopback has no MAC address.
_UNANNOUNCED = """
from unittest.mock import AsyncMock
import linux_voice_assistant.__main__ as program
program.HomeAssistantZeroconf = lambda **_: AsyncMock()
program.get_mac_address = lambda **_: "02:00:00:00:00:01"
program.run()
"""


class Kitchen:
    """Carries the card's loudspeaker to its microphone, with players and noise, and keeps a tape.

    Positions are samples of that tape. The microphone has a clock of its own.
    """

    def __init__(self, card: VirtualCard, stage: Stage) -> None:
        self._acoustics = Acoustics(stage, Setting.KITCHEN, "speakers")
        self._players = Playlist()
        self._tape: list[Samples] = []
        record = ["parec", "-d", "speaker.monitor", *_RAW, "--latency-msec=20"]
        play = ["pacat", "-d", "mic", *_RAW, "--latency-msec=200", "--process-time-msec=10"]
        self._source = subprocess.Popen(record, env=card.env, stdout=subprocess.PIPE)
        self._sink = subprocess.Popen(play, env=card.env, stdin=subprocess.PIPE, bufsize=0)
        threading.Thread(target=self._relay, daemon=True).start()

    @property
    def now(self) -> int:
        return len(self._tape) * FRAME_SAMPLES

    def speak(self, clip: Clip) -> int:
        """Returns where it reaches the microphone."""
        self._players.add(0, clip.samples.tobytes())
        return self.now + _CUSHION_SAMPLES

    def played_since(self, position: int) -> Samples:
        return np.concatenate([np.zeros(0, np.int16), *self._tape[position // FRAME_SAMPLES :]])

    def close(self) -> None:
        for process in (self._source, self._sink):
            process.kill()
            process.wait()

    def _relay(self) -> None:
        clock = soxr.ResampleStream(
            HEARING_RATE, HEARING_RATE * (1 + _CLOCK_ERROR), 1, quality="LQ"
        )
        self._source.stdout.peek(1)
        with contextlib.suppress(BrokenPipeError):
            self._sink.stdin.write(bytes(2 * _CUSHION_SAMPLES))
            while len(block := self._source.stdout.read(2 * FRAME_SAMPLES)) == 2 * FRAME_SAMPLES:
                players = np.frombuffer(self._players.take(FRAME_SAMPLES)[0], np.int16)
                self._tape.append(np.frombuffer(block, "<i2"))
                heard = self._acoustics(self._tape[-1], players).astype(np.float32)
                self._sink.stdin.write(to_samples(clock.resample_chunk(heard)).tobytes())


@dataclass
class Rig:
    game: RunningGame
    kitchen: Kitchen
    display: str
    drop: Callable[[], None] | None
    """Cuts the speaker's connection."""

    def type(self, line: str) -> None:
        async def send() -> None:
            origin = "/".join(self.display.split("/")[:3])
            async with (
                aiohttp.ClientSession() as session,
                session.ws_connect(f"{self.display}live", origin=origin, ssl=False) as live,
            ):
                await live.send_str(line)

        # Playwright keeps a loop running on this thread.
        (thread := threading.Thread(target=asyncio.run, args=(send(),))).start()
        thread.join()
        self.game.next("heard", text=line)


@contextlib.contextmanager
def rig(kind: str, stage: Stage, assistant: Path | None, *flags: str) -> Iterator[Rig]:
    """The real program, through a "sound card", a "browser" or "ESPHome"."""
    with contextlib.ExitStack() as stack:
        enter, wifi = stack.enter_context, None
        card, home = enter(VirtualCard()), enter(tempfile.TemporaryDirectory())
        if kind == "browser":
            open_phone = enter(phones(card))
            flags += ("--satellite", "browser")
        elif kind == "ESPHome":
            wifi = enter(Wifi(enter(_assistant(assistant, card, home)), _JITTER_SECONDS))
            flags += ("--satellite", wifi.url)
        kitchen = enter(contextlib.closing(Kitchen(card, stage)))
        env = card.env | {"VOICECALLER_HOME": home, "VOICECALLER_ESPHOME_KEY": ""}
        game = enter(RunningGame(*flags, "--display", "127.0.0.1:0", env=env))
        stack.callback(game.events.clear)  # They would be printed.
        display = game.next("display")["url"]
        if kind == "browser":
            wifi = enter(Wifi(display, _JITTER_SECONDS))
            open_phone(wifi.url).tap()
        yield Rig(game, kitchen, display, wifi and wifi.drop)


@contextlib.contextmanager
def _assistant(python: Path, card: VirtualCard, folder: str) -> Iterator[str]:
    card.add_plain_microphone()
    with socket.create_server(("127.0.0.1", 0)) as spare:
        host, port = spare.getsockname()
    command = [
        *(python, "-c", _UNANNOUNCED, "--disable-peripheral-api", "--network-interface", "lo"),
        *("--host", host, "--port", str(port)),
        *("--download-dir", folder, "--preferences-file", f"{folder}/assistant.json"),
    ]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, env=card.env, stdout=quiet, stderr=quiet) as process:

        def is_listening() -> bool:
            assert process.poll() is None, f"{python} cannot run linux_voice_assistant"
            with socket.socket() as probe:
                return probe.connect_ex((host, port)) == 0

        try:
            wait_until(is_listening, "linux-voice-assistant to listen")
            yield f"esphome://{host}:{port}"
        finally:
            process.kill()
