import contextlib
import threading

import pytest

from voicecaller.cli import main
from voicecaller.cli.stopping import stopping_with_threads
from voicecaller.display import server
from voicecaller.runtime.inbox import Inbox

pytestmark = pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")


def test_play_stops_and_says_why_when_a_thread_that_it_needs_dies(monkeypatch, capsys):
    async def crash(app, listener, tls):
        with contextlib.closing(listener):
            raise MemoryError

    monkeypatch.setattr(server, "serve", crash)
    monkeypatch.setattr(Inbox, "read_from", lambda self, stream: None)  # Input never ends.
    assert main(["play", "--text", "--display", "0"]) == 2
    assert "The display thread failed (MemoryError())" in capsys.readouterr().err


def test_play_outlives_a_download():
    with stopping_with_threads(inbox := Inbox()):
        thread = threading.Thread(target=lambda: 1 / 0, name="downloads")
        thread.start()
        thread.join()
    assert not inbox.is_closed
