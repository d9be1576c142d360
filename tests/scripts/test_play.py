"""scripts/play, from the point where its set-up is done, and the set-up of system packages."""

import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).parents[2] / "scripts"
LAUNCH = [sys.executable, SCRIPTS / "launch.py"]


def run(command, **options):
    return subprocess.run(command, stdout=subprocess.PIPE, text=True, timeout=120, **options)


def test_with_no_microphone_one_line_says_why_and_what_else_to_run(no_sound_devices):
    result = run(LAUNCH, input="", stderr=subprocess.PIPE)
    (line,) = result.stderr.splitlines()
    assert result.returncode == 2
    for part in ("no microphone was found", "scripts/play --text", "scripts/play demo"):
        assert part in line


def test_at_a_terminal_typed_play_is_one_key_away_and_keeps_the_flags(no_sound_devices):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"t\nready\n\x04")
    flags = ["--game", "numbers", "--players", "Ann,Bob", "--events", "-"]
    result = run([*LAUNCH, *flags], stdin=terminal, stderr=terminal)
    assert b"t to play by typing" in os.read(keyboard, 4096)
    assert (result.returncode, result.stdout.count('"event": "call"')) == (0, 1)
    os.close(terminal)
    os.close(keyboard)


def test_a_bad_flag_is_not_blamed_on_the_microphone(no_sound_devices):
    result = run([*LAUNCH, "--game", "chess"], input="", stderr=subprocess.PIPE)
    (line,) = result.stderr.splitlines()
    assert (result.returncode, "chess" in line) == (2, True)


@pytest.mark.parametrize(("package", "status"), [("libportaudio2", 0), ("not-installed", 1)])
def test_without_permission_the_exact_command_is_named(package, status):
    steps = 'source "$0"; may_administer() { false; }; debian_packages libportaudio2 "$1"'
    result = run(["bash", "-c", steps, SCRIPTS / "setup.sh", package], stderr=subprocess.PIPE)
    assert (result.returncode, result.stdout) == (status, "")
    assert result.stderr.endswith(f"sudo apt-get install {package}\n") == bool(status)
