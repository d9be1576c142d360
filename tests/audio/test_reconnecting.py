import contextlib
import threading

import numpy as np

from voicecaller.audio.device import Lost, Restored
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
            raise ConnectionError("gone")
        return connections.pop()

    with contextlib.closing(ReconnectingDevice(connect, OSError("off"))) as device:
        assert flood.closed.wait(60)
        items = list(iter(lambda: device.read(0), None))
    assert len(items) == BACKLOG_FRAMES
    assert [items[0], items[1], items[-1]] == [Lost("off"), Restored(), Lost("gone")]
    assert items[-2].microphone[0] == 3 * BACKLOG_FRAMES - 1


def test_any_error_in_a_connection_is_told_and_mended_by_another(caplog):
    broken, sound_one = Flood(), Flood()
    broken.numbers = None
    with contextlib.closing(ReconnectingDevice(lambda: sound_one, broken)) as device:
        sound_one.numbers = iter([])
        assert "TypeError" in device.read(60).cause
        assert device.read(60) == Restored()
    assert "Lost the sound device: an unexpected TypeError" in caplog.text
