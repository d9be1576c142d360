"""The package, installed with only its declared dependencies and run far from the checkout."""

import json
import os
import subprocess
import sys
import zlib
from pathlib import Path

from voicecaller import paths
from voicecaller.audio.files import read_clip

CHECKOUT = Path(__file__).parents[2]


def test_a_wheel_and_a_git_url_install_the_same_program_and_it_plays_a_spoken_round(
    tmp_path, vosk_model
):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}

    def run(*command, input=""):
        result = subprocess.run(
            command, cwd=tmp_path, env=env, input=input, capture_output=True, text=True, timeout=400
        )
        assert result.returncode == 0, result.stderr
        return result.stdout

    def results(events, kind, field):
        parsed = map(json.loads, events.splitlines())
        return [event[field] for event in parsed if event["event"] == kind]

    def installed_files():
        (packages,) = tmp_path.glob("venv/lib/*/site-packages")
        files = [program, *packages.glob("voicecaller-*/METADATA")]
        files += (packages / "voicecaller").rglob("*")
        return {file: zlib.crc32(file.read_bytes()) for file in files if file.is_file()}

    run(sys.executable, "-m", "build", "--outdir", tmp_path, CHECKOUT)
    run(sys.executable, "-m", "venv", "--without-pip", "venv")
    python, program = tmp_path / "venv/bin/python", tmp_path / "venv/bin/voicecaller"
    (wheel,) = tmp_path.glob("*.whl")
    pip = (sys.executable, "-m", "pip", "--python", python)
    run(*pip, "install", "--no-compile", wheel)
    from_the_wheel = installed_files()
    run(*pip, "uninstall", "--yes", "voicecaller")
    assert not program.exists()

    # A repository of its own, as the checkout's may be shallow, absent or behind its files.
    git = ("git", "--git-dir=repository", f"--work-tree={CHECKOUT}")
    run("git", "init", "--bare", "repository")
    run(*git, "add", "--all")
    run(*git, "-c", "user.name=Test", "-c", "user.email=", "commit", "--no-gpg-sign", "-m", "All")
    run(*pip, "install", "--no-compile", f"git+{(tmp_path / 'repository').as_uri()}")
    assert installed_files() == from_the_wheel

    env |= {"XDG_CACHE_HOME": str(tmp_path / "cache"), "VOICECALLER_MODELS": ""}
    listing = run(program, "models")
    assert str(tmp_path / "cache") in listing
    assert "en_US-ljspeech-medium: not downloaded" in listing

    play = (program, "play", "--text", "--game", "logo", "--players", "red,green", "--events", "-")
    tokens = results(run(*play, "--seed", "1", input="ready\nnext\nnext\nnext\n"), "call", "token")
    claim = f"yes\nbingo, red, four corners, {', '.join(tokens)}\n"
    assert results(run(*play, input=claim), "verdict", "points") == [110]

    env["VOICECALLER_MODELS"] = str(paths.models())
    events = run(
        program, "demo", "--game", "numbers", "--seed", "1", "--out", "a.wav", "--events=-"
    )
    assert results(events, "started", "recogniser") == ["vosk"]
    assert "valid" in results(events, "verdict", "result")
    assert read_clip(tmp_path / "a.wav").seconds > 30
