"""The machine's own microphone and loudspeaker."""

import contextlib
import json
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass

import numpy as np

from voicecaller.audio import wire
from voicecaller.audio.framing import Framer
from voicecaller.audio.reconnecting import ReconnectingDevice
from voicecaller.audio.resampling import resample
from voicecaller.audio.wire import Kind, Message
from voicecaller.errors import UserError
from voicecaller.sound import Clip, Frame

_INSTALL_PORTAUDIO = "Install it (on Debian or Raspberry Pi OS: sudo apt-get install libportaudio2)"
_CONNECT_ONE = "Plug in a microphone and a loudspeaker, and close any program that is using them"
_KILL_SECONDS = 1
_DRAIN_SECONDS = 0.3


class NoMicrophone(UserError):  # noqa: N818
    """Spoken play is impossible on this machine as it stands."""

    def __init__(self, cause: str, remedy: str) -> None:
        self.cause = cause
        self.remedy = remedy
        super().__init__(
            f"Cannot listen: {cause}. {remedy}; or type instead with 'voicecaller play --text', "
            "or hear a sample game with 'voicecaller demo'."
        )


@dataclass(frozen=True)
class Device:
    number: int
    name: str
    inputs: int
    outputs: int
    rate: int


class SoundCard(ReconnectingDevice):
    """One duplex stream at the device's own rate, or two if the devices share no rate.

    A device is given by its number or part of its name; None is the system's default.
    """

    def __init__(self, input_device: str | None = None, output_device: str | None = None) -> None:
        stream = _Stream(input_device, output_device)
        self.description = stream.description
        self.loss_notice: Callable[[], Clip] | None = None
        """What to say when the link is lost, in case only the microphone has gone."""
        self._output_device = output_device
        super().__init__(lambda: _Stream(input_device, output_device), stream)

    def _after_loss(self) -> None:
        if self.loss_notice is None:
            return
        with (
            contextlib.suppress(UserError, OSError, CancelledError),
            contextlib.closing(_DriverProcess("speak", self._output_device or "")) as driver,
        ):
            (rate,) = json.loads(driver.expect(Kind.OPENED).body)["rates"]
            sound = resample(self.loss_notice(), rate).samples
            padded = np.pad(sound, (0, round(_DRAIN_SECONDS * rate)))
            driver.send(Message(Kind.PLAY, padded.tobytes(), ticket=1))
            while (message := driver.receive()).kind is Kind.PLAYED and not message.ticket:
                pass


def devices() -> list[Device]:
    with contextlib.closing(_DriverProcess("list")) as driver:
        listed = json.loads(driver.expect(Kind.DEVICES).body)
    return [
        Device(
            device["index"],
            device["name"],
            device["max_input_channels"],
            device["max_output_channels"],
            round(device["default_samplerate"]),
        )
        for device in listed
    ]


class _Stream:
    def __init__(self, input_device: str | None, output_device: str | None) -> None:
        self._driver = _DriverProcess("open", input_device or "", output_device or "")
        try:
            opened = json.loads(self._driver.expect(Kind.OPENED).body)
            self._driver.expect(Kind.HEARD)
        except BaseException:
            self._driver.close()
            raise
        (source, sink), (input_rate, self._output_rate) = opened["names"], opened["rates"]
        self.description = f"{source} in at {input_rate} Hz, {sink} out at {self._output_rate} Hz"
        self._framer = Framer(input_rate, self._output_rate)

    def receive(self) -> list[Frame]:
        while (message := self._driver.receive()).kind is Kind.PLAYED:
            self._framer.played(message.body, message.ticket)
        if message.kind is not Kind.HEARD:
            raise ConnectionError(message.body.decode())
        return self._framer.heard(np.frombuffer(message.body, np.int16))

    def play(self, ticket: int, clip: Clip) -> None:
        sound = resample(clip, self._output_rate).samples.tobytes()
        self._driver.send(Message(Kind.PLAY, sound, ticket))

    def hush(self) -> None:
        self._driver.send(Message(Kind.HUSH))

    def close(self) -> None:
        self._driver.close()


class _DriverProcess:
    """See driver.py. It watches the device itself, so waiting on it always ends."""

    def __init__(self, *arguments: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "voicecaller.audio.driver", *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # ALSA complains of every device that it probes.
            start_new_session=True,  # Ctrl-C is for the game, which may have a last word to say.
        )
        assert self._process.stdin
        assert self._process.stdout
        self._commands, self._reports = self._process.stdin, self._process.stdout

    def send(self, message: Message) -> None:
        with contextlib.suppress(OSError, ValueError):  # `receive` reports a driver that has gone.
            wire.send(self._commands, message)

    def receive(self) -> Message:
        with contextlib.suppress(ValueError):  # The pipe was closed by another thread.
            if message := wire.receive(self._reports):
                return message
        return Message(Kind.FAILED, b"the sound driver stopped")

    def expect(self, kind: Kind) -> Message:
        while (message := self.receive()).kind is Kind.PLAYED:
            pass
        if message.kind is kind:
            return message
        if message.kind is Kind.BAD_NAME:
            raise UserError(f"{message.body.decode()}. 'voicecaller doctor' lists the devices.")
        if message.kind is Kind.NO_PORTAUDIO:
            raise NoMicrophone("the PortAudio library is missing", _INSTALL_PORTAUDIO)
        raise NoMicrophone(message.body.decode(), _CONNECT_ONE)

    def close(self) -> None:
        self._process.kill()
        with contextlib.suppress(subprocess.TimeoutExpired, OSError):
            self._process.wait(_KILL_SECONDS)
            self._reports.close()
            self._commands.close()
