"""How soon typed play starts and answers, beside the launch of a release."""

import json
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator

from bench import released
from bench.footprint import launch_seconds
from bench.report import Row
from bench.requests_typed import requests
from bench.splits import Split
from tests.support.running_game import PLAY
from tests.support.virtual_card import VirtualCard

_FLAGS = ("--text", "--game", "logo", "--players", "green,red", "--seed", "1", "--new")
_STARTS = 5


def rows(split: Split) -> Iterator[Row]:
    lines = ["ready", *(request.words for request in requests(split))]
    with VirtualCard() as card, tempfile.TemporaryDirectory() as home:
        theirs = card.env | released.environment() | {"VOICECALLER_HOME": f"{home}/old"}
        launch = launch_seconds(theirs)
        start = statistics.median(_waits([], f"{home}/{n}")[0] for n in range(_STARTS))
        _, _, first, *waits = _waits(lines, f"{home}/lines")
    yield Row(f"Spoken launch of {released.COMMIT}", f"{launch:.2f} s")
    yield Row("Typed start", f"{start:.2f} s; {start / launch:.2f} launches", "1.5 launches")
    yield Row("An unlisted line typed at once, while the model loads", f"{first:.2f} s")
    median, slow = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
    result = f"{median * 1000:.0f} ms; {median / launch:.3f} launches"
    yield Row("Reply to a typed line, median", result, "0.05 launches")
    yield Row("... 95th percentile", f"{slow * 1000:.0f} ms")


def _waits(lines: list[str], home: str) -> list[float]:
    """The seconds until it first waits, and then from each line until it waits again."""
    env, began, waits = os.environ | {"VOICECALLER_HOME": home}, time.monotonic(), []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*PLAY, *_FLAGS], env=env, text=True, **pipes) as game:
        for line in (None, *lines):
            if line:
                began = time.monotonic()
                print(line, file=game.stdin, flush=True)
            while json.loads(game.stdout.readline())["event"] != "waiting":
                pass
            waits.append(time.monotonic() - began)
    return waits
