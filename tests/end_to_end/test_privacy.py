"""With its models present, a game uses no network and writes only in its own folders.

strace watches, so native code and child processes are seen too.
"""

import json
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.waiting import wait_until
from voicecaller import paths
from voicecaller.storage import models

PROGRAM = (sys.executable, "-m", "voicecaller")
# Each is a pattern, as architectures differ: open and openat, rename and renameat2.
CHANGES = "creat|mkdir|mknod|rename|link|symlink|unlink|rmdir|truncate|chmod|fchmodat|utime"
WATCHED = f"/^(socket|connect|bind|open|{CHANGES})(at|at2|nsat|s)?$"
# With -y, strace gives the folder that a descriptor stands for: 3</tmp>, "name".
PATH = re.compile(r'(?:<([^>]*)>, )?"([^"]*)"')
# PortAudio opens every kind of sound device, and JACK's library keeps shared memory.
NOT_STORAGE = ("/proc/", "/dev/null", "/dev/snd/", "/dev/dsp", "/dev/shm/jack")
# Vosk imports urllib3, which binds to loopback to see whether IPv6 exists. That sends nothing.
PROBE = re.compile(r'socket\(AF_INET6, SOCK_STREAM|bind\(.*htons\(0\).*"::1"')

pytestmark = pytest.mark.usefixtures("vosk_model", "caller_voice", "player_voice")


class Watch:
    """Runs a command as a new user would: in an empty home, and with nothing switched off."""

    def __init__(self, folder):
        self.folder = folder
        self._log = folder / "calls"
        self.user = folder / "user"
        self.user.mkdir()

    def start(self, *command, env=os.environ):
        # onnxruntime also keeps quiet where it takes the machine for a CI runner.
        unset = ("ORT_", "XDG_CACHE_", "XDG_DATA_", "XDG_CONFIG_", "CI", "GITHUB_")
        env = {name: value for name, value in env.items() if not name.startswith(unset)}
        strace = ("strace", "-f", "--seccomp-bpf", "-y", "-o", self._log, "-e", f"trace={WATCHED}")
        return subprocess.Popen(
            [*strace, *command],
            env=env | {"HOME": str(self.user), "PYTHONDONTWRITEBYTECODE": "1"},
            cwd=self.folder,
            stdin=subprocess.DEVNULL,
            start_new_session=True,
        )

    def finish(self, *command):
        with self.start(*command) as process:
            assert process.wait() == 0

    def network(self):
        return [call for call in self._calls() if "AF_INET" in call and not PROBE.match(call)]

    def written_outside(self, *allowed):
        own = [path.resolve() for path in (paths.home(), paths.models(), *allowed)]
        return {path for path in self._written() if not any(map(path.is_relative_to, own))}

    def _written(self):
        for call in self._calls():
            name = call.partition("(")[0]
            if re.match(CHANGES, name) or re.search("O_WRONLY|O_RDWR|O_CREAT", call):
                named = PATH.findall(call)
                for folder, path in named[-1:] if name.startswith("symlink") else named:
                    if not path.startswith(NOT_STORAGE):
                        yield Path(os.path.normpath(self.folder / folder / path))

    def _calls(self):
        """A folder that was already there is not changed by asking for it again."""
        calls, begun = [], {}
        for line in self._log.read_text().splitlines():
            thread, call = line.split(maxsplit=1)
            if call.endswith("<unfinished ...>"):  # Another thread's call cut in.
                begun[thread] = call
            else:
                calls.append(begun.pop(thread, "") + call)
        return [call for call in (*calls, *begun.values()) if "EEXIST" not in call]


@pytest.fixture
def watch(tmp_path):
    assert models.hearing_models().notices == ()
    return Watch(tmp_path.resolve())


def events_in(file, kind):
    lines = file.read_text().split("\n")[:-1] if file.exists() else []
    return [event for event in map(json.loads, lines) if event["event"] == kind]


def test_the_watch_sees_what_native_code_does_in_a_child(watch):
    child = "import socket, sqlite3; socket.socket(); sqlite3.connect('x').execute('VACUUM')"
    watch.finish("sh", "-c", '"$0" -c "$1" && mkdir y', sys.executable, child)
    assert len(watch.network()) == 1
    assert {watch.folder / "x", watch.folder / "y"} <= watch.written_outside()


def test_the_demo_uses_no_network_and_writes_only_in_its_own_folders(watch):
    out, events = watch.folder / "demo.wav", watch.folder / "events"
    watch.finish(*PROGRAM, "demo", "--game=numbers", "--seed=2", "--out", out, "--events", events)
    assert events_in(events, "verdict")
    assert (watch.network(), watch.written_outside(out, events)) == ([], set())


def test_live_play_uses_no_network_and_writes_only_in_its_own_folders(
    watch, virtual_card, player_voice
):
    events = watch.folder / "events"
    # On a real machine the sound server has made this, for the key that its clients show.
    (pulse := watch.user / ".config" / "pulse").mkdir(parents=True)
    flags = ("--game=numbers", "--players=Ann,Bob", "--pace=3", "--events", events)
    with watch.start(*PROGRAM, "play", *flags, env=virtual_card.env) as game:
        try:
            wait_until(lambda: events_in(events, "waiting"), "the caller to listen")
            virtual_card.speak(player_voice.render("Ready."))
            # Long enough for onnxruntime, which waits some seconds before it reports.
            wait_until(lambda: len(events_in(events, "call")) >= 3, "three calls")
        finally:
            os.killpg(game.pid, signal.SIGTERM)
    assert (watch.network(), watch.written_outside(events, pulse)) == ([], set())
