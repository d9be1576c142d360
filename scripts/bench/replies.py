"""The wait for a reply, by the wall clock, with the voice rendering ahead as it does in play."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np

from bench import released
from bench.listening import load
from bench.report import Row
from bench.splits import Split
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
    for (name, (claim, claims, percentile, target)), theirs in zip(
        _MEASURES.items(), _as_released(stage), strict=True
    ):
        ours = waits(ears, stage, claim, claims)
        both = (1000 * np.percentile(each, percentile) for each in (ours, theirs))
        result = f"{released.beside(*both, '{:.0f} ms')}; {len(ours)} and {len(theirs)} replies"
        yield Row(f"End of {name}", result, f"{target} times")


def _as_released(stage: Stage) -> list[list[float]]:
    """This file, run over that release's own benchmark, times the same claims."""
    command = [sys.executable, __file__, stage.folder]
    shown = subprocess.check_output(command, env=os.environ | released.environment(), text=True)
    return json.loads(shown.splitlines()[-1])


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
_MEASURES = {
    "an answer to the reply, median": (_of_two_players, 6, 50, 0.9),
    "an unlisted sentence to the reply, 95th percentile": (_in_own_words, 26, 95, 0.8),
}


def waits(ears: Ears, stage: Stage, claim: Claim, claims: int = 4) -> list[float]:
    stage, found = replace(stage, voices=PLAIN_VOICES), []
    with callers_voice() as voice, tempfile.TemporaryDirectory() as home:
        room = _LiveRoom(Acoustics(stage, Setting.KITCHEN, "live"))
        table = Table(room, ears, voice, Keeper(Path(home)), live=True)
        scripts = []
        for seed in range(claims):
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


if __name__ == "__main__":  # As `_as_released` runs it.
    theirs, same = load(is_live=True), Stage(Split.HELD_OUT, Path(sys.argv[1]))
    print(json.dumps([waits(theirs, same, *measure[:2]) for measure in _MEASURES.values()]))
