import os

import numpy as np
import pytest

from voicecaller.sound import Clip
from voicecaller.voice.cache import ClipCache

CLIP = Clip(np.arange(500, dtype=np.int16), 22_050)


def test_the_disk_stays_within_its_bound_across_launches(tmp_path):
    for launch in range(4):
        cache = ClipCache(tmp_path, disk_bytes=10_000)
        for number in range(7):
            cache.put(f"{launch}-{number}", CLIP)
            assert 0 < sum(file.stat().st_size for file in tmp_path.iterdir()) <= 10_000


def test_the_clips_longest_unused_go_first(tmp_path):
    cache = ClipCache(tmp_path, memory_bytes=0, disk_bytes=4500)
    for age, key in enumerate("abcd"):
        cache.put(key, CLIP)
        os.utime(tmp_path / f"{key}.clip", (age, age))
    cache.get("a")
    cache.put("e", CLIP)
    assert [key for key in "abcde" if cache.get(key)] == ["a", "d", "e"]


def test_with_no_disk_a_bounded_memory_still_serves(tmp_path):
    (tmp_path / "file").touch()
    cache = ClipCache(tmp_path / "file" / "speech", memory_bytes=2000)
    for key in "abc":
        cache.put(key, CLIP)
    assert [key for key in "abc" if cache.get(key)] == ["b", "c"]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-1], lambda data: bytes(8), lambda data: data[::-1]],
)
def test_a_damaged_clip_is_a_miss(tmp_path, damage):
    ClipCache(tmp_path).put("a", CLIP)
    file = tmp_path / "a.clip"
    assert np.array_equal(ClipCache(tmp_path).get("a").samples, CLIP.samples)
    file.write_bytes(damage(file.read_bytes()))
    assert ClipCache(tmp_path).get("a") is None
