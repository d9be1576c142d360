"""Clips waiting for the loudspeaker, handed out a block at a time."""

import threading
from collections import deque

SAMPLE_BYTES = 2


class Playlist:
    def __init__(self) -> None:
        self._clips: deque[tuple[int, memoryview]] = deque()
        self._finished = 0
        self._lock = threading.Lock()

    def add(self, ticket: int, sound: bytes) -> None:
        with self._lock:
            self._clips.append((ticket, memoryview(sound)))

    def clear(self) -> None:
        with self._lock:
            if self._clips:
                self._finished = self._clips[-1][0]
                self._clips.clear()

    def take(self, samples: int) -> tuple[bytes, int]:
        """The next block, filled out with silence, and the ticket of the last clip to end."""
        size = samples * SAMPLE_BYTES
        block = b""
        with self._lock:
            while self._clips and len(block) < size:
                ticket, sound = self._clips.popleft()
                wanted = size - len(block)
                block += sound[:wanted]
                if len(sound) > wanted:
                    self._clips.appendleft((ticket, sound[wanted:]))
                else:
                    self._finished = ticket
            return block.ljust(size, b"\0"), self._finished
