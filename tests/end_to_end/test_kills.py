"""SIGKILL the real program over and over, and hold what it announced against what it stored."""

import json
import random
import select
import shutil
import signal
import time
from collections import Counter
from contextlib import closing

import pytest

from tests.end_to_end.launcher import Launcher
from voicecaller.rules import facts
from voicecaller.rules.game import Game
from voicecaller.storage.database import FILE_NAME, Database

KILLS_PER_GAME = 100
PLAYERS = ("red", "green")
PATIENCE_SECONDS = 60
USUAL_ANSWERS = {
    "resume": "yes",
    "idle": "let's play bingo",
    "next_round": "ready",
    "claim_type": "top row",
    "confirm": "yes",
    "spares": "no",
    "others": "no",
}


class Program:
    """One life of `voicecaller play --text`."""

    def __init__(self, launcher, flags):
        self.events = []
        self.is_answering = True
        self._unread = b""
        self._complaints = []
        self._launcher = launcher
        arguments = ["play", "--text", "--events", "-", "--players", ",".join(PLAYERS), *flags]
        self._input, self._output = launcher.start(arguments)

    def type(self, line):
        self._input.write(f"{line}\n".encode())
        self.is_answering = True

    def read(self, seconds):
        """Take in whatever comes within that time, and say if anything did."""
        if not select.select([self._output], [], [], seconds)[0]:
            return False
        chunk = self._output.read(65536)
        assert chunk, f"The program ended after {self.events[-5:]}"
        self._take(chunk)
        return True

    def wait_for_answer(self):
        while self.is_answering:
            assert self.read(PATIENCE_SECONDS), f"No answer after {self.events[-5:]}"

    def kill(self):
        with self._input, self._output:
            status = self._launcher.kill()
            self._take(self._output.read())
        assert not self._complaints, "\n".join(self._complaints)
        assert status == -signal.SIGKILL

    def _take(self, chunk):
        *lines, self._unread = (self._unread + chunk).split(b"\n")
        self._complaints += [line.decode() for line in lines if not line.startswith(b"{")]
        self.events += [json.loads(line) for line in lines if line.startswith(b"{")]
        if lines and self.events and self.events[-1]["event"] == "waiting":
            self.is_answering = False


class Evening:
    """A table that plays on through every kill."""

    def __init__(self, folder, game):
        self.moments = Counter()
        self.games = []
        self._home, self._copy = folder / "home", folder / "copy"
        self._journal = self._home / f"{FILE_NAME}-journal"
        self._game = game
        self._chance = random.Random(game)
        self._launch_seconds = 0.02

    def play(self):
        with closing(Launcher(self._home)) as launcher:
            for life in range(KILLS_PER_GAME):
                # Where a kill lands depends on the machine's timing; the plan does not.
                plan = random.Random(f"{self._game} {life}")
                program = Program(launcher, ["--game", self._game, "--rounds", "2", "--seed", "7"])
                try:
                    self._live(program, plan, is_first=life < 5)
                finally:
                    program.kill()
                self._check(program)

    def _live(self, program, plan, is_first):
        launched = time.monotonic()
        if is_first or plan.random() < 0.15:
            time.sleep(self._launch_seconds * plan.random())
            return
        program.wait_for_answer()
        self._launch_seconds = time.monotonic() - launched
        for _ in range(plan.randrange(20)):
            program.type(self._next_line(program.events))
            program.wait_for_answer()
        if plan.random() < 0.4:
            self._play_until_it_writes(program)
        else:
            program.type(self._next_line(program.events))
        time.sleep(plan.choice([0, 0.001, 0.01]) * plan.random())

    def _play_until_it_writes(self, program):
        for _ in range(20):
            program.type(self._next_line(program.events))
            deadline = time.monotonic() + PATIENCE_SECONDS
            while program.is_answering:
                if self._journal.exists():
                    return
                program.read(0)
                assert time.monotonic() < deadline

    def _next_line(self, events):
        wanted, called = events[-1]["for"], self._called(events)
        line = self._winning_line(called)
        if wanted == "play":
            shouts = ["bingo"] * 3 * bool(line) + ["full house"] * 3 * (len(called) > 30)
            return self._chance.choice([*["next"] * 12, "undo", *shouts])
        if wanted == "player":
            return self._chance.choice(PLAYERS)
        if wanted == "readback":
            return ", ".join(line)
        return USUAL_ANSWERS[wanted]

    def _called(self, events):
        called = list(self.games[-1].called) if self.games else []
        for event in events:
            if event["event"] == "call":
                called[event["n"] - 1 :] = [event["token"]]
        return called

    def _winning_line(self, called):
        if self._game == "logo":
            line = called[-5:]
        else:
            line = list({token[0]: token for token in called}.values())
        return line if len(line) == 5 else []

    def _check(self, program):
        before, self.games = self.games, self._stored_games()
        old, now = announcements(before), announcements(self.games)
        assert now[: len(old)] == old, "Something stored was lost or changed"
        told = [essence(event) for event in program.events if event["event"] in FIELDS]
        assert now[len(old) :][: len(told)] == told, "Something announced was lost or repeated"
        untold = now[len(old) + len(told) :]
        assert len(untold) <= program.is_answering, "Only the step under way may go unannounced"
        for game in self.games[-1:]:
            assert list(game.called) == game.draws(game.round)[: len(game.called)]
        self._check_resumption(before, program.events)
        waits = [event["for"] for event in program.events if event["event"] == "waiting"]
        self.moments["start-up"] += not waits
        self.moments["mid-write"] += self._journal.exists()
        self.moments["mid-claim"] += waits[-1:] in (["player"], ["claim_type"], ["readback"])

    def _check_resumption(self, before, events):
        waits = [at for at, event in enumerate(events) if event["event"] == "waiting"]
        is_unfinished = bool(before) and not before[-1].is_over
        if waits:
            assert (events[waits[0]]["for"] == "resume") == is_unfinished
        if is_unfinished and len(waits) > 1:
            game, answer = before[-1], events[waits[0] : waits[1]]
            assert [e["totals"] for e in answer if e["event"] == "scores"] == [game.totals]
            if game.approved:
                assert events[waits[1]]["for"] == "others", "An approved win was lost"
            if game.in_round and game.called:
                said = " ".join(event["text"] for event in answer if event["event"] == "said")
                assert game.variant.short_name(game.called[-1]) in said

    def _stored_games(self):
        """Read from a copy, so that recovery from a cut-off write is left to the program."""
        if not (self._home / FILE_NAME).exists():
            return []
        shutil.rmtree(self._copy, ignore_errors=True)
        shutil.copytree(self._home, self._copy)
        assert not list(self._copy.glob("*.damaged-*"))
        with closing(Database(self._copy / FILE_NAME)) as file:
            return [file.game(row) for (row,) in file.execute("SELECT id FROM games ORDER BY id")]


FIELDS = {"call": ("round", "n", "token"), "verdict": ("player", "result", "points"), "undo": ()}


def essence(event):
    return (event["event"], *(event[field] for field in FIELDS[event["event"]]))


def announcements(games):
    """The essence of the events that these games' facts should have given."""
    expected = []
    for stored in games:
        game = Game.begin(stored.setup)
        for fact in stored.facts:
            game = game.after(fact)
            match fact:
                case facts.Drew(token):
                    expected.append(("call", game.round, len(game.called), token))
                case facts.Settled(verdicts):
                    expected += [("verdict", v.player, v.result, v.points) for v in verdicts]
                case facts.ChangeUndone():
                    expected.append(("undo",))
    return expected


@pytest.mark.parametrize("game", ["logo", "numbers"])
def test_100_kills_lose_and_repeat_no_announced_call_or_point(tmp_path, game):
    evening = Evening(tmp_path, game)
    evening.play()
    print(evening.moments, Counter(entry[0] for entry in announcements(evening.games)))
    assert all(evening.moments[moment] for moment in ("start-up", "mid-claim", "mid-write"))
    assert any(played.winners and max(played.totals.values()) for played in evening.games)
