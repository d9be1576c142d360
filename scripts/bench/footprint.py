"""Time, CPU and memory of the real program on a virtual sound card. Linux only."""

import contextlib
import io
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from bench.evenings import megabytes
from bench.replies import CROWD
from bench.report import Row
from bench.stage import Setting, Stage, to_samples
from bench.store import chance
from tests.storage.games import FINISHED
from tests.support.running_game import RunningGame
from tests.support.virtual_card import VirtualCard
from voicecaller.audio.files import write_clip
from voicecaller.decks.catalogue import catalogue
from voicecaller.hearing.pronouncing import dictionary
from voicecaller.rules.deck import MAX_TOKENS
from voicecaller.sound import HEARING_RATE, Clip
from voicecaller.storage.database import FILE_NAME, Database
from voicecaller.storage.store import Store

_FLAGS = ("--game", "logo", "--players", "green,red", "--seed", "1", "--new")
_CROWD_FLAGS = ("--game", "numbers", "--players", ",".join(CROWD), "--rounds", "1", "--new")
_STORED_GAMES = 1000
_LAUNCHES = 5
_WATCH_SECONDS = 30


def rows(stage: Stage) -> Iterator[Row]:
    with VirtualCard() as card, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        env = card.env | {"VOICECALLER_HOME": str(folder / "home")}
        yield Row("Launch to first word, models cached", _launch(env, *_FLAGS), "3 s")
        yield Row("The same with 100 players", _launch(env, *_CROWD_FLAGS), "3 s")
        _store_games(folder / "veteran")
        veteran = env | {"VOICECALLER_HOME": str(folder / "veteran")}
        yield Row(f"The same with {_STORED_GAMES:,} stored games", _launch(veteran, *_FLAGS), "3 s")
        quiet, noisy, playing = (folder / f"{name}.wav" for name in ("quiet", "noisy", "playing"))
        _write_room(quiet, stage, Setting.QUIET, "")
        _write_room(noisy, stage, Setting.KITCHEN, "")
        _write_room(playing, stage, Setting.KITCHEN, "Ready.")
        with _running(env, "--new") as game:
            game.next("waiting")
            yield Row("CPU while waiting, quiet room", _cpu(game, quiet, env), "under 5%")
            yield Row("CPU while waiting, kitchen noise", _cpu(game, noisy, env))
        peaks = []
        for _ in ("to fill the cache of speech", "to measure"):
            with _running(env, *_FLAGS) as game:
                game.next("waiting")
                cpu = _cpu(game, playing, env)
                calls = len(game.all("call", "token"))
                peaks.append(sum(megabytes("VmHWM", pid) for pid in _family(game)))
        yield Row(f"CPU in play ({calls} calls), kitchen noise, speech cached", cpu, "10%")
        yield Row("Peak memory in play", f"{max(peaks):.0f} MB", "500 MB")
        yield from _big_deck(folder)


@contextlib.contextmanager
def _running(env: dict[str, str], *flags: str) -> Iterator[RunningGame]:
    game = RunningGame(*flags, env=env)
    try:
        yield game
    finally:
        with contextlib.redirect_stdout(io.StringIO()):
            game.__exit__()


def _launch(env: dict[str, str], *flags: str) -> str:
    times = []
    for _ in range(_LAUNCHES + 1):  # The first fills the caches.
        start = time.monotonic()
        with _running(env, *flags) as game:
            game.next("said")
            times.append(time.monotonic() - start)
    return f"{statistics.median(times[1:]):.1f} s"


def _store_games(home: Path) -> None:
    Store(home)
    with contextlib.closing(Database(home / FILE_NAME)) as file, file.writing():
        for n in range(_STORED_GAMES):
            file.put_game(str(n), FINISHED, "finished")


def _write_room(path: Path, stage: Stage, setting: Setting, text: str) -> None:
    wave = stage.noise(stage.chance("card"), _WATCH_SECONDS * HEARING_RATE) * setting.noise_gain
    wave *= 2000
    if text:
        speech = stage.speaker("john").say(text) / 2
        wave[HEARING_RATE : HEARING_RATE + len(speech)] += speech
    write_clip(path, Clip(to_samples(wave), HEARING_RATE))


def _family(game: RunningGame) -> list[str]:
    """The program, and the child that drives its sound card."""
    pid = str(game.process.pid)
    return [
        pid,
        *subprocess.run(["pgrep", "-P", pid], capture_output=True, text=True).stdout.split(),
    ]


def _cpu(game: RunningGame, room: Path, env: dict[str, str]) -> str:
    def used() -> float:
        stats = [Path(f"/proc/{pid}/stat").read_text() for pid in _family(game)]
        ticks = [int(field) for stat in stats for field in stat.rpartition(")")[2].split()[11:13]]
        return sum(ticks) / os.sysconf("SC_CLK_TCK")

    time.sleep(3)  # The voice and the recogniser finish loading.
    before, start = used(), time.monotonic()
    subprocess.run(["paplay", "-d", "mic", str(room)], env=env, check=True)
    return f"{(used() - before) / (time.monotonic() - start):.1%} of a core"


def _big_deck(folder: Path) -> Iterator[Row]:
    words = sorted({word for word, _ in dictionary() if word.isalpha() and len(word) > 7})
    names = [token.name for token in catalogue()][:MAX_TOKENS]
    names += [
        f"{words[i]} day"
        for i in chance("big deck").permutation(len(words))[: MAX_TOKENS - len(names)]
    ]
    deck, sound = folder / "big.txt", folder / "short.wav"
    deck.write_text("\n".join(names), encoding="utf-8")
    write_clip(sound, Clip(to_samples(chance("short").normal(0, 3, 1600)), HEARING_RATE))
    command = [
        sys.executable,
        "-m",
        "voicecaller",
        "hear",
        "--for",
        "readback",
        "--deck",
        deck,
        sound,
    ]
    times = []
    for _ in range(2):
        start = time.monotonic()
        env = os.environ | {"VOICECALLER_MODELS": str(folder / "models")}
        subprocess.run(command, env=env, check=True, capture_output=True)
        times.append(time.monotonic() - start)
    result = "{:.1f} s the first time, then {:.1f} s".format(*times)
    yield Row(f"A whole run of `hear` with {MAX_TOKENS} tokens", result, "15 s, then at once")
