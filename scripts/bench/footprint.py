"""Time, CPU and memory of the real program on a virtual sound card. Linux only."""

import contextlib
import io
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bench import released
from bench.recordings import read, trimmed
from bench.replies import CROWD
from bench.report import Row
from bench.soak import megabytes
from bench.stage import Setting, Stage, speech_level, to_samples
from bench.store import Wave, chance
from tests.storage.games import FINISHED
from tests.support.running_game import RunningGame
from tests.support.virtual_card import VirtualCard
from voicecaller import paths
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
_LAUNCHES = 3
_WATCH_SECONDS = 24


def rows(stage: Stage) -> Iterator[Row]:
    with VirtualCard() as card, tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        env = card.env | {"VOICECALLER_HOME": str(folder / "home")}
        both = env, env | released.environment() | {"VOICECALLER_HOME": str(folder / "released")}
        launches = launch_seconds(both[0]), launch_seconds(both[1])
        yield Row("Launch to first word", released.beside(*launches, "{:.2f} s"), "1.1 times")
        yield Row("The same with 100 players", f"{launch_seconds(env, _CROWD_FLAGS):.2f} s")
        _store_games(folder / "veteran")
        veteran = launch_seconds(env | {"VOICECALLER_HOME": str(folder / "veteran")})
        yield Row(f"The same with {_STORED_GAMES:,} stored games", f"{veteran:.2f} s")
        peaks = []
        for doing, flags, speech, target in (
            ("while waiting", ("--new",), np.zeros(0), "1.1 times"),
            ("in play", _FLAGS, _ready(stage), "1.1 times"),
            ("under unbroken talk", _FLAGS, unbroken_talk(stage, _ready(stage)), "0.5 times"),
        ):
            _write_room(folder / "room.wav", stage, speech)
            if doing == "in play":
                unspoken = env | {"VOICECALLER_MODELS": str(_without_speech(folder))}
                _, rendering = _watch(unspoken, flags, folder / "room.wav")
            for each in both:  # It fills the caches of speech and pronunciations.
                _watch(each, flags, folder / "room.wav")
            (ours, peak), (theirs, _) = (_watch(each, flags, folder / "room.wav") for each in both)
            peaks.append(peak)
            yield Row(f"CPU {doing}, of a core", released.beside(ours, theirs, "{:.1%}"), target)
        yield Row("Peak memory", f"{max(peaks):.0f} MB", "500 MB")
        yield Row("... while Piper renders every line", f"{rendering:.0f} MB", "500 MB")
        yield from _big_deck(folder)


def unbroken_talk(stage: Stage, opening: Wave) -> Wave:
    """One voice after another, with never a pause long enough to rest in."""
    clips = [trimmed(read(path)) for path in stage.recordings.talk()[-12:]]
    talk = np.concatenate([clip / speech_level(clip) for clip in clips])
    return np.concatenate([opening, talk])[: _WATCH_SECONDS * HEARING_RATE]


def _without_speech(folder: Path) -> Path:
    """The models, but not the clips that have been rendered."""
    (models := folder / "models").mkdir()
    for each in paths.models().iterdir():
        if each.name != "speech":
            (models / each.name).symlink_to(each)
    return models


def _ready(stage: Stage) -> Wave:
    speech = stage.speaker("john").say("Ready.")
    return np.pad(speech / speech_level(speech), HEARING_RATE)


def _watch(env: dict[str, str], flags: tuple[str, ...], room: Path) -> tuple[float, float]:
    """The share of a core that it uses while this sound lasts, and its peak megabytes."""
    with _running(env, *flags) as game:
        game.next("waiting")
        share = _cpu(game, room, env)
        if flags == _FLAGS and not game.all("call", "token"):
            raise RuntimeError("The game never began, so it cannot be measured in play.")
        return share, sum(megabytes("VmHWM", pid) for pid in _family(game))


@contextlib.contextmanager
def _running(env: dict[str, str], *flags: str) -> Iterator[RunningGame]:
    game = RunningGame(*flags, env=env)
    try:
        yield game
    finally:
        with contextlib.redirect_stdout(io.StringIO()):
            game.__exit__()


def launch_seconds(env: dict[str, str], flags: tuple[str, ...] = _FLAGS) -> float:
    times = []
    for _ in range(_LAUNCHES + 1):  # The first fills the caches.
        start = time.monotonic()
        with _running(env, *flags) as game:
            game.next("said")
            times.append(time.monotonic() - start)
    return statistics.median(times[1:])


def _store_games(home: Path) -> None:
    Store(home)
    with contextlib.closing(Database(home / FILE_NAME)) as file, file.writing():
        for n in range(_STORED_GAMES):
            file.put_game(str(n), FINISHED, "finished")


def _write_room(path: Path, stage: Stage, speech: Wave) -> None:
    wave = stage.noise(stage.chance("card"), _WATCH_SECONDS * HEARING_RATE)
    wave *= Setting.KITCHEN.noise_gain
    wave[: len(speech)] += speech
    write_clip(path, Clip(to_samples(wave * 2000), HEARING_RATE))


def _family(game: RunningGame) -> list[str]:
    """The program, and the child that drives its sound card."""
    pid = str(game.process.pid)
    return [
        pid,
        *subprocess.run(["pgrep", "-P", pid], capture_output=True, text=True).stdout.split(),
    ]


def _cpu(game: RunningGame, room: Path, env: dict[str, str]) -> float:
    def used() -> float:
        stats = [Path(f"/proc/{pid}/stat").read_text() for pid in _family(game)]
        ticks = [int(field) for stat in stats for field in stat.rpartition(")")[2].split()[11:13]]
        return sum(ticks) / os.sysconf("SC_CLK_TCK")

    time.sleep(3)  # The voice and the recogniser finish loading.
    before, start = used(), time.monotonic()
    subprocess.run(["paplay", "-d", "mic", str(room)], env=env, check=True)
    return (used() - before) / (time.monotonic() - start)


def _big_deck(folder: Path) -> Iterator[Row]:
    words = sorted({word for word, _ in dictionary() if word.isalpha() and len(word) > 7})
    names = [token.name for token in catalogue()][:MAX_TOKENS]
    # New names on each run, so that nothing about them is on the shelf.
    names += [f"{word} day" for word in random.sample(words, MAX_TOKENS - len(names))]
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
        subprocess.run(command, check=True, capture_output=True)
        times.append(time.monotonic() - start)
    result = "{:.1f} s the first time, then {:.1f} s".format(*times)
    yield Row(f"A whole run of `hear` with {MAX_TOKENS} tokens", result, "15 s, then at once")
