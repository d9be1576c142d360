"""The real wyoming-satellite program, with a virtual card for its microphone and loudspeaker."""

import os
import signal
import socket
import subprocess
from pathlib import Path

from tests.support.waiting import wait_until

_PYTHON = Path(__file__).parents[2] / ".cache/wyoming-satellite/bin/python"
_RAW = "--raw --format=s16le --channels=1 --latency-msec=40"


class RealSatellite:
    def __init__(self, card):
        assert _PYTHON.exists(), "wyoming-satellite is not installed. Run scripts/test."
        self._card = card
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self._address = spare.getsockname()
        self.uri = "tcp://{}:{}".format(*self._address)
        self._process = None

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        self._process = subprocess.Popen(
            [
                *(_PYTHON, "-m", "wyoming_satellite", "--name", "kitchen", "--no-zeroconf"),
                *("--uri", self.uri),
                *("--mic-command", f"parec {_RAW} --rate=16000"),
                *("--snd-command", f"pacat {_RAW} --rate=22050"),
            ],
            env=self._card.env,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        wait_until(self._listening, "the satellite to listen")

    def kill(self):
        if self._process.poll() is None:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()

    def _listening(self):
        assert self._process.poll() is None, "wyoming-satellite has exited"
        with socket.socket() as probe:
            return probe.connect_ex(self._address) == 0
