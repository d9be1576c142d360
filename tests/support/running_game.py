"""The real program in a process of its own, followed through its events."""

import json
import subprocess
import sys
import threading

from tests.support.waiting import wait_until

PLAY = (sys.executable, "-m", "voicecaller", "play", "--events", "-")


class RunningGame:
    def __init__(self, *flags, env=None, command=PLAY):
        self.events = []
        self._seen = 0
        self.process = subprocess.Popen(
            [*command, *flags],
            env=env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            start_new_session=True,
        )
        self._reader = threading.Thread(target=self._read)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.exit_status()
        self.process.stdout.close()
        print(*self.events, sep="\n")  # Pytest shows this when a test fails.

    def next(self, *kinds, **fields):
        """Wait for the first such event after the one last returned."""

        def found():
            alive = self._reader.is_alive()
            while self._seen < len(self.events):
                event = self.events[self._seen]
                self._seen += 1
                if event["event"] in kinds and fields.items() <= event.items():
                    return event
            assert alive, f"The program ended before {kinds} {fields}"
            return None

        return wait_until(found, f"{kinds} {fields}")

    def understood(self, speak):
        """Speak once, and wait until the caller has taken something in."""
        self._seen = len(self.events)
        speak()
        while not self.next("heard")["intent"]:
            pass

    def waiting_for(self, what):
        return self.next("waiting", **{"for": what})

    def all(self, kind, field):
        return [event[field] for event in self.events if event["event"] == kind]

    def exit_status(self):
        wait_until(lambda: self.process.poll() is not None, "the program to end")
        self._reader.join()
        return self.process.returncode

    def _read(self):
        for line in self.process.stdout:
            self.events.append(json.loads(line))


def typed(lines, *flags):
    """The events of a typed session, which saves its game as any other does."""
    result = subprocess.run(
        [*PLAY, "--text", *flags],
        input="\n".join(lines),
        stdout=subprocess.PIPE,
        text=True,
        check=True,
        timeout=60,
    )
    return [json.loads(line) for line in result.stdout.splitlines()]
