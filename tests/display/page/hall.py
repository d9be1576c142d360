"""A table with the real display on it. The conversation runs on a thread, as in the program."""

import threading

from tests.support.table import Table
from tests.support.waiting import wait_until
from voicecaller import paths
from voicecaller.dialogue.events import Uttered
from voicecaller.runtime.inbox import Inbox
from voicecaller.runtime.screen import Screen

_LAST_IN_LINE = "come again"


class Hall(Table):
    """The test speaks for the room with `say`, and a page for whoever holds it."""

    def __init__(self, *arguments, port=0, **options):
        self._turns = threading.RLock()
        self._inbox = Inbox()
        self._screen = Screen(str(port), self._inbox, paths.home())
        self.url, self.players_url = self._screen.url, self._screen.players_url
        super().__init__(*arguments, **options)
        self._listener = threading.Thread(target=self._take_presses)
        self._listener.start()

    def happen(self, event):
        with self._turns:
            before = len(self.events)
            reply = super().happen(event)
            self._screen.show(self.state)
            for happened in self.events[before:]:
                self._screen.caption(happened)
            return reply

    def until(self, condition):
        """Wait for a state of the table, and never see one that is half made."""

        def holds():
            with self._turns:
                return condition()

        return wait_until(holds, "the table")

    def heard_from(self, page):
        """Each line that has reached the caller, knowing that none is still on its way."""
        before = self._heard().count(_LAST_IN_LINE)
        page.evaluate("async (line) => (await import('./caller.js')).say(line)", _LAST_IN_LINE)
        self.until(lambda: self._heard().count(_LAST_IN_LINE) > before)
        return [line for line in self._heard() if line != _LAST_IN_LINE]

    def close(self):
        if self._inbox.is_closed:
            return
        self._inbox.is_closed = True
        self._inbox.offer(lambda: None)  # Wakes the listener.
        self._listener.join()
        self._screen.close()

    def _heard(self):
        return [event["text"] for event in self.all("heard")]

    def _take_presses(self):
        while not self._inbox.is_closed:
            line = self._inbox.take(1)
            if isinstance(line, str):
                self._by_hand(line, self._intent_of(line))
            elif line:
                self._by_hand(line.words, line.intent)

    def _by_hand(self, words, intent):
        self.happen(Uttered(words, intent, self.now + 1, typed=True))
