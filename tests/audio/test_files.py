import numpy as np
import pytest
import soundfile

from tests.support import sound
from voicecaller.audio.files import read_clip, write_clip
from voicecaller.audio.resampling import resample
from voicecaller.audio.tones import listening_tone
from voicecaller.errors import UserError
from voicecaller.sound import Clip


def test_a_written_clip_reads_back_exactly(tmp_path):
    clip = Clip(np.array([-32768, -1, 0, 1, 32767], np.int16), 22_050)
    write_clip(tmp_path / "a.wav", clip)
    back = read_clip(tmp_path / "a.wav")
    assert (back.samples.tolist(), back.rate) == (clip.samples.tolist(), clip.rate)


@pytest.mark.parametrize(
    ("name", "subtype"), [("a.wav", "FLOAT"), ("a.wav", "PCM_U8"), ("a.flac", "PCM_24")]
)
def test_any_sample_format_is_mixed_to_mono_at_its_true_level(tmp_path, name, subtype):
    soundfile.write(tmp_path / name, np.tile([0.5, 0.0], (100, 1)), 44_100, subtype)
    clip = read_clip(tmp_path / name)
    assert (clip.samples.tolist(), clip.rate) == ([8192] * 100, 44_100)


@pytest.mark.parametrize("name", ["a.wav", "a.raw"])
@pytest.mark.parametrize("content", [None, b"", b"not sound", b"RIFF\x24\0\0\0WAVEfmt "])
def test_a_missing_or_broken_file_is_refused_by_name(tmp_path, name, content):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(UserError, match=name):
        read_clip(tmp_path / name)


@pytest.mark.parametrize(
    ("rate", "frames", "cause"),
    [
        (1, 1000, "rate of 1 Hz"),
        (2**31 - 1, 1000, "Save it at 4,000 to 384,000 Hz"),
        (4000, 4000 * 1800 + 1, "longer than 30 minutes"),
    ],
)
def test_a_file_past_a_limit_is_refused_with_the_cause(tmp_path, rate, frames, cause):
    soundfile.write(tmp_path / "a.wav", np.zeros(frames, np.int16), rate, "PCM_U8")
    with pytest.raises(UserError, match=cause):
        read_clip(tmp_path / "a.wav", 16_000)


@pytest.mark.parametrize("seconds", [0, 13])
def test_a_file_resampled_as_it_is_read_has_no_seams(tmp_path, seconds):
    clip = sound.tone(440, seconds, rate=44_100)
    write_clip(tmp_path / "a.wav", clip)
    expected = resample(clip, 16_000).samples
    np.testing.assert_allclose(read_clip(tmp_path / "a.wav", 16_000).samples, expected, atol=1)


def test_an_unwritable_place_is_refused(tmp_path):
    with pytest.raises(UserError, match="Cannot write"):
        write_clip(tmp_path / "missing" / "a.wav", listening_tone())


def test_resampling_keeps_pitch_and_length():
    clip = resample(sound.tone(440, 1, rate=22_050), 48_000)
    assert (clip.seconds, sound.pitch(clip.samples, clip.rate)) == (1, 440)


def test_resampling_loud_sound_does_not_wrap_around():
    loudest = Clip(np.full(1000, 32767, np.int16), 16_000)
    assert resample(loudest, 44_100).samples.min() > 0


def test_an_empty_clip_resamples_to_an_empty_clip():
    assert resample(Clip(np.zeros(0, np.int16), 8000), 16_000).seconds == 0


def test_the_listening_tone_is_short_soft_and_free_of_clicks():
    tone = listening_tone()
    assert tone.seconds < 0.2
    assert 1000 < np.abs(tone.samples).max() < 8000
    assert tone.samples[0] == tone.samples[-1] == 0
