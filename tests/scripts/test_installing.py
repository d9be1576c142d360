"""Installing and removing the service. systemd is a stand-in, but the program is real."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support.waiting import wait_until

STAND_IN = Path(__file__).with_name("systemd_stand_in.sh")


class Machine:
    def __init__(self, folder):
        self.unit, self.enabled, self.journal = (folder / n for n in ("unit", "enabled", "journal"))
        self.folder = folder

    def install(self, *flags, **variables):
        env = os.environ | {"FAKE": str(self.folder), "SUDO_USER": ""} | variables
        command = ["bash", STAND_IN, *flags]
        return subprocess.run(command, env=env, capture_output=True, text=True, timeout=240)


@pytest.fixture
def machine(tmp_path, vosk_model):
    yield (machine := Machine(tmp_path))
    machine.install("--remove")


def test_a_wrong_value_leaves_a_working_service_as_it_was(machine, default_card):
    result = machine.install("--pace", "9", VOICECALLER_ESPHOME_KEY="secret=")
    assert (result.returncode, "let's play bingo" in result.stderr) == (0, True), result.stderr
    working = machine.unit.read_text()

    result = machine.install("--voice", "nobody")
    assert (result.returncode, "'nobody' is not a Piper voice" in result.stderr) == (2, True)
    assert (machine.unit.read_text(), machine.enabled.exists()) == (working, True)
    key = machine.folder / "unit.key"
    assert (f"EnvironmentFile=-{key}" in working, "secret" in working) == (True, False)
    assert key.read_text() == "VOICECALLER_ESPHOME_KEY=secret=\n"
    assert key.stat().st_mode & 0o777 == 0o600
    wait_until(lambda: "Caller:" in machine.journal.read_text(), "the earlier service to speak")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--inptu-device", "USB"], "--input-device"),
        (["--events"], "requires an argument"),
        (["--game", "chess"], "'logo', 'numbers'"),
        (["--pace", "1"], "2 to 60"),
        (["--satellite", "kitchen"], "tcp://HOST:PORT"),
        (["--remove", "now"], "takes no flags"),
    ],
)
def test_a_mistake_installs_nothing_and_is_not_blamed_on_the_device(
    machine, no_sound_devices, flags, cause
):
    result = machine.install(*flags)
    assert (result.returncode, cause in result.stderr) == (2, True), result.stderr
    assert (machine.unit.exists(), machine.enabled.exists()) == (False, False)


def test_with_no_device_it_is_installed_and_says_that_it_is_waiting(machine, no_sound_devices):
    result = machine.install()
    assert (result.returncode, machine.enabled.exists()) == (2, True)
    assert "no microphone was found" in result.stderr
    assert "installed, but cannot play yet" in result.stderr


def test_a_service_that_is_running_but_silent_is_not_called_a_success(machine, default_card):
    default_card.freeze()
    result = machine.install(PATIENCE="1")
    assert (result.returncode, "has not spoken" in result.stderr) == (2, True), result.stderr


def test_it_can_be_removed_twice(machine, no_sound_devices):
    machine.install()
    first, second = machine.install("--remove"), machine.install("--remove")
    assert (first.returncode, "is removed" in first.stderr) == (0, True)
    assert (second.returncode, "not installed" in second.stderr) == (0, True)
    assert (machine.unit.exists(), machine.enabled.exists()) == (False, False)


def test_help_after_other_flags_installs_nothing(machine):
    result = machine.install("--game", "logo", "--help")
    assert (result.returncode, "--remove" in result.stdout) == (0, True)
    assert not machine.unit.exists()
