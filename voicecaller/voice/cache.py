"""Rendered speech, kept in memory and on disk. Losing a clip only ever costs time."""

import contextlib
import os
import struct
import threading
import zlib
from collections import OrderedDict
from pathlib import Path

import numpy as np

from voicecaller.sound import Clip

MEMORY_BYTES = 8_000_000  # Three minutes of a medium voice.
DISK_BYTES = 200_000_000  # Seventy-five minutes.

_HEADER = struct.Struct("<II")  # The CRC-32 of all that follows it, and the rate.
_LEFT_AFTER_PRUNING = 0.8


class ClipCache:
    """Clips by key. When memory or disk is full, the least recently used go."""

    def __init__(
        self, folder: Path, memory_bytes: int = MEMORY_BYTES, disk_bytes: int = DISK_BYTES
    ) -> None:
        self._folder = folder
        self._memory_limit = memory_bytes
        self._disk_limit = disk_bytes
        self._recent: OrderedDict[str, Clip] = OrderedDict()
        self._in_memory = 0
        self._on_disk: int | None = None
        self._lock = threading.Lock()

    def get(self, key: str) -> Clip | None:
        with self._lock:
            clip = self._recent.get(key)
        clip = clip or self._read(key)
        if clip:
            self._remember(key, clip)
        return clip

    def put(self, key: str, clip: Clip) -> None:
        """Store a clip. Only one thread may do this; any may `get`."""
        self._remember(key, clip)
        with contextlib.suppress(OSError):
            self._write(key, clip)

    def _remember(self, key: str, clip: Clip) -> None:
        with self._lock:
            if key not in self._recent:
                self._recent[key] = clip
                self._in_memory += clip.samples.nbytes
            self._recent.move_to_end(key)
            while self._in_memory > self._memory_limit:
                self._in_memory -= self._recent.popitem(last=False)[1].samples.nbytes

    def _read(self, key: str) -> Clip | None:
        path = self._folder / f"{key}.clip"
        try:
            data = path.read_bytes()
            checksum, rate = _HEADER.unpack_from(data)
        except (OSError, struct.error):
            return None
        if checksum != zlib.crc32(data[4:]):
            return None
        with contextlib.suppress(OSError):
            os.utime(path)
        return Clip(np.frombuffer(data, "<i2", offset=_HEADER.size), rate)

    def _write(self, key: str, clip: Clip) -> None:
        # No temporary file is needed: a half-written clip fails its checksum, and is made again.
        body = struct.pack("<I", clip.rate) + clip.samples.astype("<i2").tobytes()
        data = struct.pack("<I", zlib.crc32(body)) + body
        self._folder.mkdir(parents=True, exist_ok=True)
        if self._on_disk is None or self._on_disk + len(data) > self._disk_limit:
            self._on_disk = self._make_room(len(data))
        self._on_disk += len(data)
        (self._folder / f"{key}.clip").write_bytes(data)

    def _make_room(self, needed: int) -> int:
        """Returns the bytes still on disk."""
        clips = [(path.stat(), path) for path in self._folder.glob("*.clip")]
        total = sum(status.st_size for status, _ in clips)
        if total + needed <= self._disk_limit:
            return total
        for status, path in sorted(clips, key=lambda clip: clip[0].st_mtime_ns):
            if total + needed <= self._disk_limit * _LEFT_AFTER_PRUNING:
                break
            path.unlink(missing_ok=True)
            total -= status.st_size
        return total
