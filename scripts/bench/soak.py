"""Game after game with simulated players, to see whether memory grows."""

import itertools
import re
import tempfile
from collections.abc import Iterator
from pathlib import Path

from bench.report import Row
from bench.stage import Setting, Stage
from bench.table import SPEECH_CACHE, Acoustics, Table, callers_voice, from_a_seat
from bench.voices import FLITE
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.state import Options
from voicecaller.hearing.ears import Ears
from voicecaller.language.wording import sentences
from voicecaller.rules.variants import LOGO, NUMBERS, VARIANTS
from voicecaller.runtime.keeper import Keeper
from voicecaller.simulation.evening import play_out
from voicecaller.simulation.players import Players
from voicecaller.simulation.room import Room
from voicecaller.sound import Clip

_HOUR = 3600
_NAMES = {LOGO.name: ("green", "red"), NUMBERS.name: ("Alice", "George", "Molly")}


def rows(ears: Ears, stage: Stage, hours: float) -> Iterator[Row]:
    by_hour, games = [], 0
    with callers_voice() as voice, tempfile.TemporaryDirectory() as home:
        room = Room(Acoustics(stage, Setting.QUIET, "soak"))
        table = Table(room, ears, voice, Keeper(Path(home)))
        for seed, game in enumerate(itertools.cycle(_NAMES)):
            players = _deal(table, game, seed, pace=6, rounds=1)
            name = FLITE[seed % len(FLITE)]

            def speak(text: str, speed: float, name: str = name) -> Clip:
                speech = stage.speaker(name, speed).say(" ".join(sentences(text, ())))
                return from_a_seat(speech, stage, Setting.QUIET)

            games += play_out(table.play, room, players, speak, room.now + _HOUR)
            if room.now >= min(hours, len(by_hour) + 1) * _HOUR:
                by_hour.append(megabytes("VmRSS"))
                print(f"Soak: {room.now / _HOUR:.1f} hours, {by_hour[-1]:.0f} MB", flush=True)
            if room.now >= hours * _HOUR:
                break
    growth = max(by_hour) / by_hour[0] - 1
    played = f"{room.now / _HOUR:.1f} hours, {games} of {seed + 1} games finished"
    yield Row(
        f"Soak ({played}): growth of memory after the first hour", f"{growth:.1%}", "under 5%"
    )
    cached = sum(path.stat().st_size for path in SPEECH_CACHE.rglob("*") if path.is_file())
    yield Row("Soak: rendered speech on disk at the end", f"{cached / 1e6:.0f} MB", "bounded")


def megabytes(field: str, process: int | str = "self") -> float:
    status = Path(f"/proc/{process}/status").read_text()
    return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) * 1024 / 1e6


def _deal(table: Table, game: str, seed: int, pace: float, rounds: int | None) -> Players:
    variant = VARIANTS[game]
    players = Players(variant, variant.fixed_deck or builtin_deck(), _NAMES[game], seed, 0.01)
    table.follower = players
    table.set(Options(game, _NAMES[game], rounds=rounds), seed, pace)
    return players
