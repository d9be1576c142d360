"""A call with a recording in it, through the real voice and runtime."""

from unittest.mock import Mock

import numpy as np

from tests.support import sound
from tests.support.music import song
from tests.support.recordings import ANIMALS, write
from tests.support.simulated import Kitchen
from voicecaller.cli import main


def test_the_name_is_said_before_and_after_its_recording(ears, caller_voice, tmp_path):
    jingle = song(0, 2)
    for animal in ANIMALS:
        write(tmp_path / "farm" / f"{animal}.flac", jingle)
    assert main(["deck", "import", str(tmp_path / "farm")]) == 0
    kitchen = Kitchen(ears, caller_voice, "theme", ("Ann",), theme_deck="farm")
    kitchen.room.play = Mock(wraps=kitchen.room.play)
    kitchen.play.start()
    kitchen.press("ready")
    kitchen.until("waiting")
    token = kitchen.all("call")[0]["token"]
    assert kitchen.all("said")[-1]["text"] == f"{token}. (Recording.) {token}."
    before, recording, after = (call.args[0] for call in kitchen.room.play.call_args_list[-3:])
    assert before.seconds == after.seconds == caller_voice.render(f"{token}.").seconds
    assert sound.likeness(recording, (jingle * 30_000).astype(np.int16)) > 0.95
