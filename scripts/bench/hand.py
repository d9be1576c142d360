"""A hand of number bingo, won by recordings of real people, as a newcomer would start it.

It runs scripts/play in a fresh clone, on a virtual sound card whose echo drifts.
"""

import contextlib
import subprocess
import sys
import tempfile
import threading
from collections import defaultdict, deque
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bench import people
from bench.report import Row
from bench.stage import Setting, Stage, speech_level, to_samples
from bench.store import Wave
from tests.support.running_game import RunningGame
from tests.support.virtual_card import VirtualCard
from voicecaller import paths
from voicecaller.rules import numbers
from voicecaller.sound import HEARING_RATE, Clip

_FLAGS = ("--game", "numbers", "--players", "Sam", "--rounds", "1", "--pace", "2", "--seed", "1")
_DRIFT_PPM = 100
_PLAYER_RMS = 2000
_GAP_SAMPLES = 5000
_MOST_TURNS = 20
_NOISE_SECONDS = 600


def rows(stage: Stage) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder, VirtualCard() as card:
        clone = Path(folder, "clone")
        subprocess.run(["git", "clone", "--quiet", paths.bundled(""), clone], check=True)
        env = {name: value for name, value in card.env.items() if name != "PYTHONPATH"}
        env |= {"VOICECALLER_HOME": f"{folder}/home"}
        play = str(clone / "scripts" / "play")
        subprocess.run([play, "models"], env=env, check=True, stdout=subprocess.DEVNULL)
        card.add_drifting_echo(_DRIFT_PPM, 0.5 * stage.room(stage.chance("hand"), direct_db=5))
        _make_noise(card, stage)
        game = RunningGame(*_FLAGS, env=env, command=(play, "--events", "-"))
        try:
            verdict, turns = _Player(stage, card, game).win()
        finally:
            with contextlib.redirect_stdout(sys.stderr):  # The events.
                game.__exit__()
    result = f"{verdict.get('result', 'no verdict')}, {verdict.get('points', 0)} points"
    yield Row("A hand won by real people's voices", f"{result}, after: {'; '.join(turns)}", "valid")


def _make_noise(card: VirtualCard, stage: Stage) -> None:
    noise = stage.noise(stage.chance("hand"), _NOISE_SECONDS * HEARING_RATE)
    clip = Clip(to_samples(noise * _PLAYER_RMS * Setting.MEASURED.noise_gain), HEARING_RATE)
    threading.Thread(target=_until_unplugged, args=(card, clip), daemon=True).start()


def _until_unplugged(card: VirtualCard, clip: Clip) -> None:
    with contextlib.suppress(subprocess.SubprocessError):
        card.speak(clip)


class _Player:
    """Only "ready" is synthetic. Every turn is reported, so a repeat shows."""

    def __init__(self, stage: Stage, card: VirtualCard, game: RunningGame) -> None:
        self._stage, self._card, self._game = stage, card, game
        self._shouts = [speech for speech, act in people.shouted(stage) if act == "bingo"]
        self._numbers: dict[str, deque[Wave]] = defaultdict(deque)
        for _, number, said in people.called_numbers(stage):
            self._numbers[numbers.BALLS.token(number).name].append(said)
        self._turns: list[str] = []

    def win(self) -> tuple[dict, list[str]]:
        game = self._game
        game.waiting_for("next_round")
        self._say("ready", self._stage.speaker("john").say("Ready."))
        while not (line := self._line()):
            game.next("call")
        while len(self._turns) < _MOST_TURNS:
            event = game.next("waiting", "verdict")
            if event["event"] == "verdict":
                return event, self._turns
            if event["for"] == "play":
                line = self._line()
                self._say("bingo", self._shouts[len(self._turns) % len(self._shouts)])
            elif event["for"] == "readback":
                said = [np.pad(self._next_take(token), (0, _GAP_SAMPLES)) for token in line]
                self._say(", ".join(line), np.concatenate([s / speech_level(s) for s in said]))
            else:
                word = "yes" if set(event.get("tokens", ())) & set(line) else "no"
                self._say(word, self._stage.recordings.words(word)[len(self._turns)])
        return {}, self._turns

    def _next_take(self, token: str) -> Wave:
        """Nobody repeats a word exactly, so the recordings of a number take turns."""
        self._numbers[token].rotate()
        return self._numbers[token][0]

    def _line(self) -> list[str]:
        """The latest call in each column, once there is one in all five."""
        called = [token for token in self._game.all("call", "token") if token in self._numbers]
        latest = {token[0]: token for token in called}
        return [latest[letter] for letter in numbers.BALLS.letters] if len(latest) == 5 else []

    def _say(self, text: str, speech: Wave) -> None:
        self._turns.append(text)
        heard = self._stage.reverberated(speech, Setting.MEASURED, self._stage.chance("seat"))
        self._card.speak(Clip(to_samples(heard * _PLAYER_RMS / speech_level(heard)), HEARING_RATE))
