import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import sound
from voicecaller.audio.framing import Framer
from voicecaller.audio.playlist import Playlist
from voicecaller.audio.resampling import resample


@pytest.mark.parametrize("rate", [16_000, 22_050, 44_100, 48_000])
def test_a_duplex_stream_keeps_both_sides_in_step_to_the_sample(rate):
    samples = resample(sound.hiss(1), rate).samples
    framer, frames = Framer(rate, rate), []
    for block in np.array_split(samples, 37):
        framer.played(block.tobytes(), 0)
        frames += framer.heard(block)
    assert len(frames) >= 47
    assert np.array_equal(sound.microphone(frames), sound.loudspeaker(frames))


def test_a_clip_finishes_in_the_frame_that_holds_its_end():
    playlist, framer, frames = Playlist(), Framer(48_000, 48_000), []
    playlist.add(1, sound.tone(440, 0.21, rate=48_000).samples.tobytes())
    for _ in range(20):
        framer.played(*playlist.take(960))
        frames += framer.heard(np.zeros(960, np.int16))
    assert [frame.finished for frame in frames[:12]] == [0] * 10 + [1, 1]


@pytest.mark.parametrize("played_per_block", [0, 300, 340])
def test_separate_clocks_neither_stall_the_microphone_nor_build_a_backlog(played_per_block):
    framer, frames = Framer(16_000, 16_000), []
    for block in range(1, 1001):
        framer.played(bytes(2 * played_per_block), block)
        frames += framer.heard(np.zeros(320, np.int16))
    assert len(frames) > 985
    assert frames[-1].finished > 985


@given(st.lists(st.binary(max_size=20), max_size=6), st.integers(1, 30))
def test_the_playlist_hands_out_every_sample_once_and_in_order(halves, block):
    clips = [half * 2 for half in halves]
    playlist = Playlist()
    for ticket, clip in enumerate(clips, 1):
        playlist.add(ticket, clip)
    blocks, tickets = zip(*(playlist.take(block) for _ in range(130)), strict=True)
    assert b"".join(blocks) == b"".join(clips).ljust(130 * block * 2, b"\0")
    assert list(tickets) == sorted(tickets)
    assert tickets[-1] == len(clips)
