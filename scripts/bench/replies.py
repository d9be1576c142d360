"""The wait for a reply, by the wall clock, with the voice rendering ahead as it does in play."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from bench import released
from bench.report import Row
from bench.stage import Setting, Stage
from bench.table import Acoustics, Table, callers_voice, from_a_seat
from bench.voices import PLAIN_VOICES
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.state import Options
from voicecaller.hearing.ears import Ears
from voicecaller.rules.variants import LOGO, NUMBERS
from voicecaller.runtime.keeper import Keeper
from voicecaller.simulation.room import Room
from voicecaller.sound import HEARING_RATE, Clip, Frame

CROWD = tuple(f"Player {n}" for n in range(1, 101))
_CLAIMS = 4

Claim = Callable[[Table, int], tuple[str, ...]]
"""Plays a seeded game as far as a claim, and returns the claimant's answers."""


class _LiveRoom(Room):
    """Gives frames no faster than a sound card would, and notes when replies begin."""

    def __init__(self, acoustics: Acoustics) -> None:
        super().__init__(acoustics)
        self.replies: list[float] = []
        self._start: float | None = None

    def read(self, timeout: float) -> Frame:
        self._start = self._start or time.monotonic()
        frame = super().read(timeout)
        time.sleep(max(0.0, self._start + self.now - time.monotonic()))
        return frame

    def play(self, clip: Clip) -> int:
        silence = np.argmax(np.abs(clip.samples) > 300) / clip.rate
        self.replies.append(time.monotonic() - (self._start or time.monotonic()) + silence)
        return super().play(clip)


def rows(ears: Ears, stage: Stage) -> Iterator[Row]:
    for (table, claim), theirs in zip(TABLES.items(), _as_released(stage), strict=True):
        ours = np.percentile(waits(ears, stage, claim), [50, 95]) * 1000
        for at, (which, target) in enumerate((("median", "1.2"), ("95th percentile", "2"))):
            result = released.beside(ours[at], theirs[at], "{:.0f} ms")
            yield Row(f"End of an answer to the reply, {table}, {which}", result, f"{target} times")
    median, slow = np.percentile(waits(ears, stage, _in_own_words), [50, 95]) * 1000
    result = f"{median:.0f} ms median; {slow:.0f} ms at the 95th percentile"
    yield Row("End of an unlisted sentence to the reply", result, "900 ms")


def _as_released(stage: Stage) -> list[list[int]]:
    """Its own benchmark times the same claims."""
    command = [sys.executable, "-m", "bench", "replies", "--recordings", stage.folder]
    shown = subprocess.check_output(command, env=os.environ | released.environment(), text=True)
    return [[*map(int, found)] for found in re.findall(r"(\d+) ms median, (\d+) ms", shown)]


def _of_two_players(table: Table, seed: int) -> tuple[str, ...]:
    table.set(Options(LOGO.name, ("green", "red"), rounds=1), seed)
    table.play.start()
    table.skip("ready", *["next"] * 9)
    line = [builtin_deck().token(event["token"]) for event in table.all("call")[-5:]]
    return "Green.", "Top row.", ", ".join(t.say or t.name for t in line), "Pardon?"


def _in_own_words(table: Table, seed: int) -> tuple[str, ...]:
    _of_two_players(table, seed)
    return (
        "I think that was green.",
        "Sorry dear, could you say that again?",
        "It's the one along the top.",
        "Could you remind us of the scores?",
    )


def _of_a_crowd(table: Table, seed: int) -> tuple[str, ...]:
    table.set(Options(NUMBERS.name, CROWD, rounds=1), seed)
    table.play.start()
    table.skip("ready", *["next"] * 29)
    by_letter = {event["token"][0]: event["token"] for event in table.all("call")}
    line = ", ".join(NUMBERS.short_name(by_letter[letter]) for letter in "BINGO")
    return f"{CROWD[-1 - 21 * seed]}.", line, "Pardon?", "No."


TABLES = {"two players": _of_two_players, "100 players": _of_a_crowd}


def waits(ears: Ears, stage: Stage, claim: Claim) -> list[float]:
    stage, found = replace(stage, voices=PLAIN_VOICES), []
    with callers_voice() as voice, tempfile.TemporaryDirectory() as home:
        room = _LiveRoom(Acoustics(stage, Setting.KITCHEN, "live"))
        table = Table(room, ears, voice, Keeper(Path(home)), live=True)
        scripts = []
        for seed in range(_CLAIMS):
            speaker = stage.speaker(stage.voices[seed % len(stage.voices)], seed)
            answers = [speaker.say(answer) for answer in claim(table, seed)]
            scripts.append((table.caller.state, answers))
        for seed, (state, answers) in enumerate(scripts):
            table.caller.state = state
            table.inbox.offer("bingo")
            table.await_a_turn()
            for speech in answers:
                ended = room.now + len(speech) / HEARING_RATE
                room.speak(from_a_seat(speech, stage, Setting.KITCHEN, seed))
                table.await_a_turn()
                found += [reply - ended for reply in room.replies if reply > ended][:1]
    return found
