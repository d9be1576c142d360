"""Keeps `play --text` running between shell commands, so that a player can react to each reply.

    python scripts/evening.py FOLDER start [FLAG ...]   also after a stop, with the same saves
    python scripts/evening.py FOLDER say LINE
    python scripts/evening.py FOLDER next COUNT         plain calls, which are not judged
    python scripts/evening.py FOLDER stop

FOLDER/transcript.txt is for the judge. Its lines that are not indented make a replay for
tests/evenings.
"""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

_FOR_THE_JUDGE = ("verdict", "undo", "scores", "setting", "game_over")
_PATIENCE_SECONDS = 60


def main(folder: Path, action: str, words: list[str]) -> None:
    if action == "start":
        _start(folder, words)
    elif action == "stop":
        os.kill(int((folder / "pid").read_text()), signal.SIGTERM)
        _note(folder, "stop")
    elif action == "say":
        _note(folder, f"> {' '.join(words)}")
        _say(folder, " ".join(words))
    else:
        _note(folder, f"next {words[0]}")
        for _ in range(int(words[0])):
            _say(folder, "next")


def _start(folder: Path, flags: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / "lines").exists():
        os.mkfifo(folder / "lines")
    _note(folder, " ".join(["start", *flags]))
    with (folder / "events").open("w") as events, (folder / "errors").open("a") as errors:
        process = subprocess.Popen(
            [sys.executable, "-m", "voicecaller", "play", "--text", "--events", "-", *flags],
            stdin=os.open(folder / "lines", os.O_RDWR),  # Held open, so that input never ends.
            stdout=events,
            stderr=errors,
            env=os.environ | {"VOICECALLER_HOME": str(folder / "home")},
            start_new_session=True,
        )
    (folder / "pid").write_text(str(process.pid))
    _show_reply(folder, 0)


def _say(folder: Path, line: str) -> None:
    seen = len(_events(folder))
    with os.fdopen(os.open(folder / "lines", os.O_WRONLY | os.O_NONBLOCK), "w") as lines:
        print(line, file=lines)
    _show_reply(folder, seen)


def _show_reply(folder: Path, seen: int) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not any(event["event"] == "waiting" for event in _events(folder)[seen:]):
        if time.monotonic() > deadline:
            sys.exit(f"The caller has stopped: {(folder / 'errors').read_text()}")
        time.sleep(0.02)
    events = _events(folder)[seen:]
    reply = " ".join(event["text"] for event in events if event["event"] == "said") or "(silence)"
    print(reply)
    _note(folder, f"    {reply}")
    for event in events:
        if event["event"] in _FOR_THE_JUDGE:
            _note(folder, f"      {json.dumps({k: v for k, v in event.items() if k != 't'})}")


def _events(folder: Path) -> list[dict]:
    return [json.loads(line) for line in (folder / "events").read_text().split("\n")[:-1]]


def _note(folder: Path, line: str) -> None:
    with (folder / "transcript.txt").open("a") as transcript:
        print(line, file=transcript)


if __name__ == "__main__":
    main(Path(sys.argv[1]).absolute(), sys.argv[2], sys.argv[3:])
