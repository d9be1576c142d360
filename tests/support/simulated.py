"""The real voice, recogniser and runtime, in a simulated room."""

from voicecaller import paths
from voicecaller.dialogue.state import Options, State
from voicecaller.rules.settings import Settings
from voicecaller.runtime.caller import Caller
from voicecaller.runtime.event_log import EventLog
from voicecaller.runtime.inbox import Inbox
from voicecaller.runtime.keeper import Keeper
from voicecaller.runtime.spoken import SpokenPlay
from voicecaller.simulation.room import Room


class Kitchen:
    def __init__(self, ears, voice, game, players, *followers, seed=1, pace=None, **settings):
        self.room, self.inbox, self.events = Room(), Inbox(), []
        keeper = Keeper(paths.home())
        options = Options(game, players, rounds=1 if players else None)
        settings = Settings(warned_of_stand_ins=True, **settings)
        unfinished = keeper.store.unfinished_game()
        state = State(keeper.shelf(), seed, options, settings, pace, unfinished=unfinished)
        log = EventLog(self.events.append, *followers, clock=lambda: self.room.now)
        self.caller = Caller(state, keeper, log)
        self.play = SpokenPlay(self.caller, self.inbox, self.room, ears, voice, simulated=True)

    def all(self, name):
        return [event for event in self.events if event["event"] == name]

    def run_for(self, seconds):
        end = self.room.now + seconds
        while self.room.now < end:
            self.play.advance()

    def until(self, name, seconds=30):
        """Run to the next event of this name, and return it."""
        seen, end = len(self.all(name)), self.room.now + seconds
        while len(self.all(name)) == seen:
            assert self.room.now < end, f"no {name} event after {self.events[-5:]}"
            self.play.advance()
        return self.all(name)[seen]

    def press(self, *lines):
        """As from the display's buttons, without waiting for the replies."""
        for line in lines:
            self.inbox.offer(line)
            self.play.advance()
