"""A slow machine, imitated by giving each core other work to share its time with."""

import contextlib
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator

import numpy as np

from bench import footprint, released, replies, trials
from bench.listening import Outcome, listen, load
from bench.people import IN_PLAY
from bench.report import Row, share_of
from bench.stage import Setting, Stage, to_samples
from tests.support.virtual_card import VirtualCard
from voicecaller.audio.reconnecting import BACKLOG_FRAMES
from voicecaller.dialogue.expectation import Expectation
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.events import Event
from voicecaller.hearing.listener import Listener
from voicecaller.language.phrasebook import phrasebook_for
from voicecaller.sound import FRAME_SAMPLES, FRAME_SECONDS, Frame, Samples

_LAUNCH_SECONDS = 3.0  # Of the release, on roughly a Raspberry Pi 5.
_SILENCE = np.zeros(FRAME_SAMPLES, np.int16)
_EVERY = 4  # Clips are heard in real time.


def rows(stage: Stage) -> Iterator[Row]:
    clips = list(trials.tokens(stage, Setting.MEASURED, trials.own_deck(stage)))[::_EVERY]
    unhurried = share_of(outcome.right for outcome in listen(load(), clips))
    talk = to_samples(footprint.unbroken_talk(stage, np.zeros(0)) * 2000)
    with _rivals(max(0, round(_LAUNCH_SECONDS / _launch_seconds()) - 1)):
        yield Row(f"Slowed: launch of {released.COMMIT}", f"{_launch_seconds():.1f} s", "3 s")
        ears = load(sizes=("base", "tiny"), is_live=True)
        yield Row("Slowed: second model chosen", str(ears.verifier.size()))
        _, behind = _in_real_time(ears, IN_PLAY, talk)
        limit = f"frames are dropped at {BACKLOG_FRAMES * FRAME_SECONDS:.0f} s"
        yield Row("Slowed: furthest behind under unbroken talk", f"{behind:.2f} s", limit)
        live = (Outcome(c, _in_real_time(ears, c.expectation, c.samples)[0]) for c in clips)
        result = f"{share_of(outcome.right for outcome in live)}; unslowed {unhurried}"
        yield Row("Slowed: brands", result, "within 3 points")
        for table, claim in replies.TABLES.items():
            slow = np.percentile(replies.waits(ears, stage, claim), 95)
            yield Row(f"Slowed: reply, {table}, 95th percentile", f"{slow:.2f} s", "1.5 s")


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


def _in_real_time(ears: Ears, state: Expectation, samples: Samples) -> tuple[list[Event], float]:
    """The events, and the most seconds by which the listener fell behind the sound."""
    listener = Listener(ears, is_live=True)
    listener.expect(phrasebook_for(state))
    frames = [*samples[: len(samples) // FRAME_SAMPLES * FRAME_SAMPLES].reshape(-1, FRAME_SAMPLES)]
    events, behind, began = [], 0.0, time.monotonic()
    while frames or listener.in_speech:
        late = time.monotonic() - began - listener.now
        behind = max(behind, late)
        time.sleep(max(0, -late))
        events += listener.hear(Frame(frames.pop(0) if frames else _SILENCE, _SILENCE))
    return events, behind
