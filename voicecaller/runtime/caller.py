"""The conversation joined to storage and the event stream, whether it is typed or spoken."""

import sys
from collections.abc import Callable
from contextlib import suppress
from datetime import date

from voicecaller.dialogue import events
from voicecaller.dialogue.choosing_decks import WhichDecks
from voicecaller.dialogue.command import Command
from voicecaller.dialogue.conversation import step, step_unsaved
from voicecaller.dialogue.effects import (
    Effect,
    EndOfCall,
    Listen,
    Play,
    Report,
    Save,
    SaveGame,
    Say,
    saying,
)
from voicecaller.dialogue.learning import Learn
from voicecaller.dialogue.lines import Line
from voicecaller.dialogue.looking_back import Enquiry
from voicecaller.dialogue.setup import PlayAgain, Start
from voicecaller.dialogue.state import State
from voicecaller.dialogue.table import current_scene
from voicecaller.errors import UserError
from voicecaller.language.phrasebook import Phrasebook, phrasebook_for
from voicecaller.language.understanding import Understanding
from voicecaller.rules.record import Findings
from voicecaller.runtime.event_log import EventLog
from voicecaller.runtime.inbox import Pressed
from voicecaller.runtime.keeper import Keeper
from voicecaller.runtime.recorded import fetched
from voicecaller.storage.errors import StorageError

Reply = list[Say | EndOfCall | Listen]

_GAMES_LOOKED_UP = 50
_NEEDING_DECKS = (Start, PlayAgain, WhichDecks, Learn)


class Caller:
    def __init__(
        self,
        state: State,
        keeper: Keeper,
        log: EventLog,
        on_change: Callable[[State], None] = lambda state: None,
    ) -> None:
        self.state = state
        self.log = log
        self.understanding = Understanding(None)
        """Of typed lines. It knows only the listed sentences until it is given the model."""
        self.links: dict[str, str] = {}
        """To the display, if it is served."""
        self._keeper = keeper
        self._on_change = on_change

    @property
    def phrasebook(self) -> Phrasebook:
        return phrasebook_for(current_scene(self.state).expectation(self.state))

    def typed(self, line: str | Pressed, now: float) -> events.Uttered:
        if isinstance(line, Pressed):
            return events.Uttered(line.words, line.intent, now - line.seconds_ago, typed=True)
        intent = self.understanding.intent_of(line, self.phrasebook)
        return events.Uttered(line, intent, now, typed=True)

    def take(self, event: events.Event) -> Reply:
        """Take one step, save it and report it. What is left to say and hear is returned."""
        self._restock_for(event)
        self._look_up_for(event)
        state, effects = step(self.state, event)
        try:
            self._save(effects)
        except StorageError as error:
            if isinstance(event, events.Launched):
                raise
            print(f"voicecaller: {error}", file=sys.stderr)
            state, effects = step_unsaved(self.state, event, effects, error.spoken)
        self.state = state
        for report in effects:
            if isinstance(report, Report):
                self.log.emit(report.event, **report.fields)
        reply: Reply = [
            fetched(effect, self._keeper.recordings) if isinstance(effect, Play) else effect
            for effect in effects
            if isinstance(effect, Say | EndOfCall | Listen)
        ]
        if reply:
            self._on_change(state)
            reply[:0] = [saying(Line.TEXT, text=notice) for notice in self._keeper.new_notices()]
        return reply

    def restock(self) -> None:
        """Take up a change to the stored decks, without a word."""
        with suppress(UserError):
            restocked = events.Restocked(self._keeper.shelf(), self._keeper.store.settings())
            self.state, _ = step(self.state, restocked)
            self._on_change(self.state)

    def report_start(self, recogniser: str) -> None:
        self.log.emit("started", recogniser=recogniser)
        if self.links:
            self.log.emit("display", **self.links)

    def report_waiting(self, listen: Listen) -> None:
        tokens = {"tokens": listen.tokens} if listen.tokens else {}
        self.log.emit("waiting", **{"for": listen.waiting_for.public_name}, **tokens)

    def _save(self, effects: list[Effect]) -> None:
        # A game that is on disk must be announced, so nothing that can fail comes after it.
        saves = [effect for effect in effects if isinstance(effect, Save)]
        for save in sorted(saves, key=lambda save: isinstance(save, SaveGame)):
            self._keeper.save(save)

    def _restock_for(self, event: events.Event) -> None:
        """An always-on caller picks up a deck that was imported while it waited."""
        intent = event.intent if isinstance(event, events.Uttered) else None
        if intent and any(isinstance(each, _NEEDING_DECKS) for each in intent.commands):
            self.restock()

    def _look_up_for(self, event: events.Event) -> None:
        intent = event.intent if isinstance(event, events.Uttered) else None
        commands = (*intent.commands, *intent.afterthought) if intent else ()
        if enquiries := [each for each in commands if isinstance(each, Enquiry)]:
            findings: dict[Command, Findings] = {}
            with suppress(StorageError):  # The caller says that it cannot read the record.
                for enquiry in enquiries:
                    scope = enquiry.scope(self.state, date.today())
                    findings[enquiry] = self._keeper.store.look_up(scope, _GAMES_LOOKED_UP)
            self.state, _ = step(self.state, events.LookedUp(findings))
