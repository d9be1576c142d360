"""scripts/play, from the point where its set-up is done, and the set-up of system packages."""

import json
import os
import pty
import socket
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
    for part in ("no microphone was found", "play --satellite browser", "play --text", "play demo"):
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


def test_at_a_terminal_a_phone_is_one_key_away(no_sound_devices, vosk_model):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"p\n")
    command = [*LAUNCH, "--display", "0", "--events", "-"]
    with subprocess.Popen(command, stdin=terminal, stderr=terminal, stdout=subprocess.PIPE) as game:
        _, display = game.stdout.readline(), json.loads(game.stdout.readline())
        game.terminate()
    assert display["url"].startswith("https://")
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


@pytest.mark.parametrize(
    ("system", "minors", "chosen"),
    [
        ("Linux", {"python3": 15, "python3.14": 14}, "python3.14"),
        ("Linux", {"python3": 12, "python3.14": 14}, "python3"),
        ("Linux", {"python3": 9, "python3.11": 11}, "python3.11"),
        ("Linux", {"python3": 15}, "python3"),
        ("Linux", {"python3": 10}, ""),
        ("Darwin", {"python3": 14, "python3.13": 13}, "python3.13"),
        ("Darwin", {"python3": 15, "python3.14": 14}, "python3.14"),
    ],
    ids=str,
)
def test_a_python_that_has_every_wheel_is_preferred(system, minors, chosen):
    pythons = "".join(
        f'{name}() {{ "$REAL" -Sc "import sys; sys.version_info = (3, {minor}, 0); $2"; }}; '
        for name, minor in minors.items()
    )
    steps = f'source "$0"; PATH=/nowhere; uname() {{ echo {system}; }}; {pythons} suitable_python'
    env = os.environ | {"REAL": sys.executable}
    result = run(["bash", "-c", steps, SCRIPTS / "setup.sh"], env=env)
    assert (result.returncode, result.stdout.strip()) == (0 if chosen else 1, chosen)


def pip_install(*arguments):
    """The last line from a real pip that knows of no index but the test's."""
    env = {name: value for name, value in os.environ.items() if not name.startswith("PIP_")}
    env |= {"PIP_CONFIG_FILE": os.devnull, "PIP_RETRIES": "1", "PIP_DRY_RUN": "1", "no_proxy": "*"}
    command = ["bash", "-c", 'source "$0"; pip_install "$@"', SCRIPTS / "setup.sh", sys.prefix]
    result = run([*command, *arguments], env=env, stderr=subprocess.PIPE)
    assert (result.returncode, result.stdout) == (2, "")
    return result.stderr.splitlines()[-1]


def project(folder, requires=()):
    """One that fails to build, as it would with no compiler."""
    (folder / "backend.py").write_text("def build_wheel(*_): raise SystemExit('gcc: not found')")
    (folder / "pyproject.toml").write_text(
        f"[build-system]\nrequires = {list(requires)}\n"
        "build-backend = 'backend'\nbackend-path = ['.']"
    )
    return folder


def test_a_failed_build_is_not_blamed_on_the_connection(tmp_path):
    line = pip_install("--no-index", project(tmp_path))
    assert ("building it failed" in line, "connection" in line) == (True, False)


def test_a_missing_wheel_is_named_and_not_blamed_on_the_connection(tmp_path):
    (tmp_path / "marbles-1.0-cp27-cp27m-win32.whl").touch()
    line = pip_install("--no-index", "--find-links", tmp_path, "marbles")
    assert ("no wheel of marbles for Python 3." in line, "connection" in line) == (True, False)


@pytest.mark.parametrize("is_to_build", [False, True])
def test_a_failed_connection_is_not_blamed_on_a_wheel(tmp_path, is_to_build):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{closed.getsockname()[1]}/"
        wanted = project(tmp_path, ["marbles"]) if is_to_build else "marbles"
        line = pip_install("--index-url", index, wanted)
    assert ("Check the connection" in line, "wheel" in line) == (True, False)
