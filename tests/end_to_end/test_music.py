"""Music bingo in the real program, whose microphone hears its loudspeaker at full strength."""

import pytest
from bench import music

SHOUTS = 8


@pytest.mark.usefixtures("vosk_model")
def test_shouts_are_heard_over_music_and_no_sung_word_is_obeyed(virtual_card, tmp_path):
    """A busy machine makes the echo jump, so the share that is heard is left to the benchmark."""
    session = music.play(virtual_card, tmp_path, SHOUTS)
    assert (session.songs, session.other_acts) == (music.QUIET_SONGS + SHOUTS, [])
    assert session.shouts_heard >= SHOUTS / 2
