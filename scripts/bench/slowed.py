"""A slow machine, imitated by giving each core other work to share its time with."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

import numpy as np

from bench import footprint, released, replies
from bench.people import IN_PLAY
from bench.report import Row, share_of
from bench.stage import Stage, to_samples
from tests.support.virtual_card import VirtualCard
from voicecaller.audio.reconnecting import BACKLOG_FRAMES
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.listener import Listener
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.sound import FRAME_SAMPLES, FRAME_SECONDS, Frame, Samples

_LAUNCH_SECONDS = 3.0  # Of the release, on roughly a Raspberry Pi 5.
_SILENCE = np.zeros(FRAME_SAMPLES, np.int16)


def rows(ears: Ears, stage: Stage) -> Iterator[Row]:
    talk = to_samples(footprint.unbroken_talk(stage, np.zeros(0)) * 2000)
    with _rivals(max(0, round(_LAUNCH_SECONDS / _launch_seconds()) - 1)):
        yield Row(f"Slowed: launch of {released.COMMIT}", f"{_launch_seconds():.1f} s", "3 s")
        limit = f"frames are dropped at {BACKLOG_FRAMES * FRAME_SECONDS:.0f} s"
        yield Row("Slowed: furthest behind under unbroken talk", f"{_lag(ears, talk):.2f} s", limit)
        waits = [
            wait for claim in replies.TABLES.values() for wait in replies.waits(ears, stage, claim)
        ]
        yield Row("Slowed: replies within 1.5 s", share_of(wait <= 1.5 for wait in waits), "95%")


def _launch_seconds() -> float:
    with VirtualCard() as card, tempfile.TemporaryDirectory() as home:
        env = card.env | released.environment() | {"VOICECALLER_HOME": home}
        return footprint.launch_seconds(env)


@contextlib.contextmanager
def _rivals(for_each_core: int) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for core in [*os.sched_getaffinity(0)] * for_each_core:
            rival = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: 0"]))
            stack.callback(rival.kill)
            os.sched_setaffinity(rival.pid, {core})
        yield


def _lag(ears: Ears, samples: Samples) -> float:
    """The most seconds by which the listener falls behind the sound."""
    listener = Listener(ears, is_live=True)
    listener.expect(phrasebook_for(IN_PLAY))
    behind, began = 0.0, time.monotonic()
    for frame in samples[: len(samples) // FRAME_SAMPLES * FRAME_SAMPLES].reshape(
        -1, FRAME_SAMPLES
    ):
        late = time.monotonic() - began - listener.now
        behind = max(behind, late)
        time.sleep(max(0, -late))
        listener.hear(Frame(frame, _SILENCE))
    return behind
