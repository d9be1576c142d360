"""Play by typed lines: no speech model and no sound device."""

import math
import time
from concurrent.futures import ThreadPoolExecutor

from voicecaller.dialogue import events
from voicecaller.dialogue.effects import EndOfCall, Listen, Say
from voicecaller.language.wording import written
from voicecaller.runtime.caller import Caller
from voicecaller.runtime.inbox import Inbox


class TypedPlay:
    def __init__(self, caller: Caller, inbox: Inbox) -> None:
        self._caller = caller
        self._inbox = inbox
        self._listen: Listen | None = None
        self._deadline = math.inf
        self._loader: ThreadPoolExecutor | None = None

    def run(self) -> None:
        self._caller.report_start("text")
        self._answer(events.Launched())
        while not self._inbox.is_closed:
            line = self._inbox.take(self._deadline - time.monotonic())
            if line is not None:
                self._answer(self._caller.typed(line, time.monotonic()))
            elif time.monotonic() >= self._deadline:
                self._take(events.Silence())
            elif not (self._loader or self._inbox.is_closed):
                self._load_model()

    def _load_model(self) -> None:
        """While the first line is being typed. A failure shows when a line needs the model."""
        self._loader = ThreadPoolExecutor(1, "intent model")
        self._loader.submit(self._caller.understanding.load)

    def _answer(self, event: events.Event) -> None:
        """Exactly one `waiting` follows start-up and each line, even one that is ignored."""
        self._take(event)
        assert self._listen is not None
        self._caller.report_waiting(self._listen)

    def _take(self, event: events.Event) -> None:
        for effect in self._caller.take(event):
            match effect:
                case Say() if text := written(effect, self._caller.state.settings.brief):
                    self._caller.log.emit("said", text=text)
                case EndOfCall():
                    self._caller.take(events.CallFinished(time.monotonic()))
                case Listen(patience=patience):
                    self._listen = effect
                    self._deadline = time.monotonic() + (patience or math.inf)
