import contextlib
import threading

import numpy as np

from voicecaller.audio.device import Link
from voicecaller.audio.reconnecting import BACKLOG_FRAMES, ReconnectingDevice
from voicecaller.sound import Frame


class Flood:
    """Delivers three backlogs of numbered frames, then vanishes."""

    def __init__(self):
        self.numbers = iter(range(3 * BACKLOG_FRAMES))
        self.closed = threading.Event()

    def receive(self):
        for number in self.numbers:
            return [Frame(np.array([number]), np.array([0]))]
        raise ConnectionError("gone")

    def close(self):
        self.closed.set()


def test_a_reader_that_falls_behind_loses_the_oldest_sound_but_no_change_of_link():
    flood = Flood()
    connections = [flood]

    def connect():
        if not connections:
            raise ConnectionError
        return connections.pop()

    with contextlib.closing(ReconnectingDevice(connect, None)) as device:
        assert flood.closed.wait(60)
        items = list(iter(lambda: device.read(0), None))
    assert len(items) == BACKLOG_FRAMES
    assert [items[0], items[1], items[-1]] == [Link.LOST, Link.RESTORED, Link.LOST]
    assert items[-2].microphone[0] == 3 * BACKLOG_FRAMES - 1
