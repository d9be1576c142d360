"""Whole hands in a real room, with people's talk between the calls. None is played twice."""

import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from bench import people
from bench.cast import Recorded
from bench.report import Row, share
from bench.stage import BOTH, Setting, Stage
from bench.store import Wave
from bench.table import Acoustics, Table, callers_voice, from_a_seat
from voicecaller.decks.catalogue import builtin_deck
from voicecaller.dialogue.state import Options
from voicecaller.hearing.ears import Ears
from voicecaller.rules.variant import Variant
from voicecaller.rules.variants import LOGO, NUMBERS
from voicecaller.runtime.keeper import Keeper
from voicecaller.simulation.players import Players, Win
from voicecaller.simulation.room import Room
from voicecaller.sound import HEARING_RATE

_NAMES = ("Alice", "George", "Molly", "Sam")
_PACE = 4
_LONGEST_TALK = 3 * HEARING_RATE
_MOST_SHOUTS = 2
_LONGEST_HAND_SECONDS = 1200


def rows(ears: Ears, stage: Stage, hands: int) -> Iterator[Row]:
    cast, talk = (
        Recorded(stage),
        (each for each in people.talk(stage) if len(each) <= _LONGEST_TALK),
    )
    for at, (variant, setting) in enumerate(product((LOGO, NUMBERS), BOTH)):
        seeds, tally = range(at * hands, (at + 1) * hands), Counter()
        for seed in seeds:
            tally += _Hand(stage, setting, variant, cast, seed).play(ears, talk)
        name = f"{variant.title}, {setting}"
        yield Row(f"Hands played to the end, {name}", share(tally["finished"], hands), "all")
        yield Row("... wins paid, and rightly", share(tally["right"], tally["wins"]), "all")
        yield Row("... wrong verdicts or points", str(tally["wrong"]), "none")
        yield Row("... shouts that had to be repeated", share(tally["repeated"], tally["wins"]))
        yield Row("... talk acted on", share(tally["talk acted on"], tally["talk"]))


class _Hand:
    """The players are honest. One who has shouted twice and got no answer loses that win.

    A hand that goes wrong is printed.
    """

    def __init__(
        self, stage: Stage, setting: Setting, variant: Variant, cast: Recorded, seed: int
    ) -> None:
        self._stage, self._setting, self._variant = stage, setting, variant
        self._cast, self._seed = cast, seed
        self._deck, self._names = variant.fixed_deck or builtin_deck(), variant.colours or _NAMES
        self._players = Players(variant, self._deck, self._names, seed)
        self._shouts: Counter[Win] = Counter()
        self._due: list[Win] = []
        self._paid: set[Win] = set()
        self._tally: Counter[str] = Counter()

    def play(self, ears: Ears, talk: Iterator[Wave]) -> Counter[str]:
        with callers_voice() as voice, tempfile.TemporaryDirectory() as home:
            room = Room(Acoustics(self._stage, self._setting, ("hand", self._seed)))
            table = self._table = Table(room, ears, voice, Keeper(Path(home)))
            table.follower = self._follow
            options = Options(self._variant.name, self._names, rounds=1)
            table.set(options, self._seed, _PACE, taglines=False)
            table.play.start()
            talked_after = 0
            while not table.all("round_over") and room.now < _LONGEST_HAND_SECONDS:
                table.await_a_turn()
                if text := self._players.reply():
                    self._say(text)
                elif (calls := len(table.all("call"))) > talked_after:
                    talked_after = calls
                    self._chat(next(talk))
        wins, repeated = len(self._shouts), sum(count > 1 for count in self._shouts.values())
        if self._tally["wrong"] or not self._paid.issuperset(self._shouts):
            print(*(each for each in table.events if "text" in each), sep="\n", file=sys.stderr)
        right, finished = len(self._paid & self._shouts.keys()), len(table.all("round_over"))
        return self._tally + Counter(finished=finished, wins=wins, right=right, repeated=repeated)

    def _say(self, text: str) -> None:
        wins, events = self._players.wins, self._table.events
        if text.endswith("!") and self._shouts[wins[0]] == _MOST_SHOUTS:
            del wins[0]
            return
        self._shouts.update(wins[:1] if text.endswith("!") else ())
        seat = self._seed * len(self._names) + len(self._shouts)
        speech = self._cast.say(text, self._deck.tokens, seat, len(events))
        self._table.room.speak(from_a_seat(speech, self._stage, self._setting, seat))

    def _chat(self, speech: Wave) -> None:
        table, before = self._table, len(self._table.all("heard"))
        table.room.speak(from_a_seat(speech, self._stage, self._setting, "talk", before))
        while table.room.now < table.room.players_quiet_from or table.play.listener.in_speech:
            table.play.advance()
        self._tally["talk"] += 1
        self._tally["talk acted on"] += any(each["intent"] for each in table.all("heard")[before:])

    def _follow(self, event: dict) -> None:
        if event["event"] == "verdict" and event["result"] != "withdrawn":
            theirs = [win for win in self._due if win.player == event["player"]][-1:]
            if theirs and event["result"] == "valid" and event["points"] == self._worth(theirs[0]):
                self._paid.add(theirs[0])
            else:
                self._tally["wrong"] += 1
        self._players(event)
        self._due += [win for win in self._players.wins if win not in self._due]

    def _worth(self, win: Win) -> int:
        prizes = (p for stage in self._variant.stages for p in stage.prizes if win.way in p.ways)
        return next(prizes).points or sum(int(token.split()[-1]) for token in win.squares if token)
