"""The real program, with its page in a browser."""

import json

import pytest
from playwright.sync_api import expect

from tests.display.page.screens import button


class Table:
    """Presses the page's buttons, and follows the program's events to know what came of it."""

    def __init__(self, page, process):
        self.page, self.process, self.events = page, process, []
        self.url = process.stderr.readline().removeprefix("Display: ").strip()
        self.onlooker = lambda event: None
        self.follow()

    def press(self, name, **how):
        self._click(name, **how)
        self.follow()

    def type(self, line):
        """At the program's own keyboard, which needs no pause between one call and the next."""
        print(line, file=self.process.stdin, flush=True)
        self.follow()

    def say(self, words):
        if self.waiting_for != "readback":
            return self.press(words)
        squares = words.split(", ")
        for square in squares:
            self._click(square)
        return self.press(f"Send {len(squares)} picked")

    def all(self, kind):
        return [event for event in self.events if event["event"] == kind]

    @property
    def waiting_for(self):
        return self.events[-1]["for"]

    @property
    def transcript(self):
        speakers = {"said": "Caller", "heard": "Player"}
        return [f"{speakers[e['event']]}: {e['text']}" for e in self.events if "text" in e]

    def _click(self, name, **how):
        # As a player would, read the question before answering it.
        expect(self.page.locator("#captions p")).to_have_count(len(self.transcript))
        button(self.page, name[0].upper() + name[1:]).first.click(**how)

    def follow(self):
        """Read events until the caller waits again."""
        for line in self.process.stdout:
            self.events.append(event := json.loads(line))
            self.onlooker(event)
            assert event["event"] != "heard" or event["intent"], f"Ignored: {event}"
            if event["event"] == "waiting":
                return
        pytest.fail(f"The program ended: {self.process.stderr.read()}")
