"""A family's whole game of Logo Bingo, over two evenings and in their own words."""

import json
import subprocess
from abc import ABC, abstractmethod
from contextlib import closing

from tests.support.running_game import PLAY
from tests.support.simulated import Kitchen

SEED = 1


class Family(ABC):
    """They say each thing once, and otherwise only answer what the caller asks."""

    events: list[dict]

    @abstractmethod
    def say(self, words):
        """Say this, and wait for the whole of the reply."""

    @abstractmethod
    def next_call(self): ...

    def all(self, name):
        return [event for event in self.events if event["event"] == name]

    @property
    def waiting(self):
        return self.all("waiting")[-1]["for"]

    @property
    def totals(self):
        return self.all("scores")[-1]["totals"]

    @property
    def verdict(self):
        last = self.all("verdict")[-1]
        return last["player"], last["result"]

    def ask(self, words):
        """The caller may check that it has understood, and then that they mean it."""
        self.say(words)
        for _ in range(2):
            if self.waiting == "confirm":
                self.say("Yes, please.")

    def call(self, count):
        for _ in range(count):
            self.next_call()

    def called(self, count):
        return [call["token"] for call in self.all("call")[-count:]]

    def read_out(self, tokens):
        self.say(", ".join(tokens) + ".")
        for _ in tokens:
            if self.waiting == "confirm":
                is_theirs = set(self.all("waiting")[-1]["tokens"]) <= set(tokens)
                self.say("Yes." if is_theirs else "No.")


class Typing(Family):
    def __init__(self):
        self.events = []
        self._process = subprocess.Popen(
            [*PLAY, "--text", "--seed", str(SEED)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._await_reply()

    def say(self, words):
        print(words, file=self._process.stdin, flush=True)
        self._await_reply()

    def next_call(self):
        self.say("next")

    def close(self):
        print(*self.events, sep="\n")  # Pytest shows this when a test fails.
        self._process.communicate(timeout=30)
        assert self._process.returncode == 0

    def _await_reply(self):
        self.events.append(json.loads(self._process.stdout.readline()))
        while self.events[-1]["event"] != "waiting":
            self.events.append(json.loads(self._process.stdout.readline()))


class Speaking(Family):
    def __init__(self, ears, caller_voice, player_voice):
        self._kitchen = Kitchen(ears, caller_voice, None, (), seed=SEED, taglines=False)
        self._voice, self.events = player_voice, self._kitchen.events
        self._kitchen.play.start()
        self._kitchen.until("waiting")

    def say(self, words):
        self._let_the_caller_finish()
        self._kitchen.room.speak(self._voice.render(words))
        self._kitchen.until("waiting")
        self._let_the_caller_finish()

    def next_call(self):
        self._kitchen.press("next")

    def close(self):
        print(*self.events, sep="\n")

    def _let_the_caller_finish(self):
        """And the players too, as it may have answered the first half of a sentence."""
        room, listener = self._kitchen.room, self._kitchen.play.listener
        while listener.in_speech or room.now < 0.6 + max(
            room.caller_quiet_from, room.players_quiet_from
        ):
            self._kitchen.play.advance()


def first_evening(family):
    family.say("Shall we all have a game of Logo Bingo?")
    family.say("It's Dad, Rosie, Jack and Nana tonight.")
    if family.waiting == "setup":
        family.say("No, that's all of us.")
    family.ask("I think two rounds will be plenty.")
    family.ask("Right, we're all ready now.")
    family.call(5)

    family.say("Bingo! I've got a bingo!")
    family.say("That was Jack.")
    family.say("It's the one along the top.")
    family.read_out([*family.called(4), "Marmite"])
    assert family.verdict == ("Jack", "false")
    family.ask("Oh, he's only little, let Jack stay in.")
    family.call(3)

    family.ask("Ooh, I've got bingo!")
    family.say("It's Nana.")
    family.say("I've got all four corners.")
    family.read_out(family.called(4))
    assert family.totals == {"Nana": 110, "Dad": 0, "Rosie": 0, "Jack": 0}
    family.ask("Sorry, that win should go to Rosie, not Nana.")
    assert family.totals == {"Nana": 0, "Dad": 0, "Rosie": 110, "Jack": 0}
    family.call(29)

    family.say("Jack's got a full house!")
    family.say("No, he hasn't got that one.")
    family.say("No, it's only him.")
    assert family.totals == {"Nana": 0, "Dad": 0, "Rosie": 110, "Jack": 120}

    family.ask("Dad has to go to work, so he's leaving the game.")
    family.ask("Okay, we're ready for the next round.")
    family.call(3)
    family.say("It's way past bedtime, so let's finish this tomorrow.")
    assert (family.waiting, family.all("game_over")) == ("idle", [])


def second_evening(family):
    family.say("Yes, let's carry on where we left off.")
    family.call(5)
    assert [(call["round"], call["n"]) for call in family.all("call")][-1] == (2, 9)

    family.say("Rosie's got bingo!")
    family.say("It's her bottom row.")
    family.read_out(family.called(5))
    family.call(29)

    family.say("That's a full house for Nana!")
    family.say("No, that's not on my board.")
    family.say("No, nobody else has.")
    (over,) = family.all("game_over")
    assert family.totals == {"Nana": 120, "Rosie": 210, "Jack": 120}
    assert list(over["winners"]) == ["Rosie"]


def test_typed():
    for evening in (first_evening, second_evening):
        with closing(Typing()) as family:
            evening(family)


def test_spoken(ears, caller_voice, player_voice):
    for evening in (first_evening, second_evening):
        with closing(Speaking(ears, caller_voice, player_voice)) as family:
            evening(family)
