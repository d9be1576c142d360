"""A sound card made of a private PulseAudio server, which tests can speak into and break."""

import contextlib
import os
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import numpy as np

from tests.support.echo_relay import relaying
from tests.support.waiting import wait_until
from voicecaller.sound import HEARING_RATE, Clip


class VirtualCard:
    """Programs started with `env` find this as their default device, and find no other server."""

    def __init__(self, rate=16_000, channels=1):
        self.rate = rate
        self.channels = channels
        # Not pytest's tmp_path: the path of a socket must be short.
        self._folder = Path(tempfile.mkdtemp(prefix="card"))
        self._socket = self._folder / "s"
        self._server = None
        self._relays = contextlib.ExitStack()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()
        shutil.rmtree(self._folder)

    @property
    def env(self):
        return os.environ | {
            "XDG_RUNTIME_DIR": str(self._folder),
            "PULSE_SERVER": f"unix:{self._socket}",
            "PULSE_SINK": "speaker",
            "PULSE_SOURCE": "mic.monitor",
        }

    def start(self):
        # Without norewinds, a duplex stream dies at once.
        shape = f"rate={self.rate} channels={self.channels} norewinds=1"
        self._socket.unlink(missing_ok=True)
        self._server = subprocess.Popen(
            [
                *("pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1"),
                *("--use-pid-file=no", "--disable-shm=yes"),
                *("-L", f"module-null-sink sink_name=speaker {shape}"),
                *("-L", f"module-null-sink sink_name=mic {shape}"),
                *("-L", f"module-native-protocol-unix socket={self._socket} auth-anonymous=1"),
            ],
            env=self.env | {"HOME": str(self._folder)},
            stderr=subprocess.DEVNULL,
        )
        wait_until(self._socket.exists, "PulseAudio to start")
        self._run("pactl", "info")

    def kill(self):
        """As if the device were unplugged."""
        self._relays.close()
        self._server.kill()
        self._server.wait()

    def restart(self):
        self.kill()
        self.start()

    def freeze(self):
        """The device stays open, but no sound moves."""
        self._server.send_signal(signal.SIGSTOP)

    def thaw(self):
        self._server.send_signal(signal.SIGCONT)

    def speak(self, clip):
        """Say a clip into the microphone, and return when it has been said."""
        self._run("pacat", "-d", "mic", *_raw(clip.rate), input=clip.samples.tobytes())

    def add_plain_microphone(self):
        """Some programs pass over a source that only monitors a sink. Add it before any echo."""
        self._run("pactl", "load-module", "module-remap-source", "master=mic.monitor")

    def add_echo(self):
        """Let the microphone hear the loudspeaker."""
        self._run(
            *("pactl", "load-module", "module-loopback"),
            *("source=speaker.monitor", "sink=mic", "latency_msec=100", "adjust_time=0"),
        )

    def add_drifting_echo(self, ppm, room=(1.0,)):
        """As add_echo, but the echo falls later by `ppm` parts in a million (earlier, if negative).

        `room` is an impulse response at HEARING_RATE, and sets the echo's strength too.
        """
        record = ["parec", "-d", "speaker.monitor", *_raw(HEARING_RATE)]
        play = ["pacat", "-d", "mic", *_raw(HEARING_RATE)]
        self._relays.enter_context(relaying(record, play, self.env, ppm, room))

    @contextlib.contextmanager
    def recording(self):
        """Record the loudspeaker. Yields a function that returns the clip so far."""
        tape = self._folder / "tape"

        def so_far():
            data = tape.read_bytes()
            return Clip(np.frombuffer(data, "<i2", len(data) // 2), HEARING_RATE)

        command = ["parec", "-d", "speaker.monitor", *_raw(HEARING_RATE)]
        with tape.open("wb") as out, subprocess.Popen(command, env=self.env, stdout=out) as parec:
            try:
                wait_until(lambda: tape.stat().st_size, "the recording to start")
                yield so_far
            finally:
                parec.kill()

    def _run(self, *command, input=None):
        subprocess.run(
            command, env=self.env, input=input, stdout=subprocess.DEVNULL, check=True, timeout=60
        )


def _raw(rate):
    return "--raw", "--format=s16le", "--channels=1", f"--rate={rate}", "--latency-msec=100"
