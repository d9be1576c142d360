"""Carries sound from a loudspeaker to a microphone that has a clock of its own."""

import contextlib
import subprocess
import threading

import numpy as np
import soxr
from scipy.signal import fftconvolve

from voicecaller.sound import HEARING_RATE

_BLOCK_SAMPLES = 800
# Both ends really share a clock, so the drift fills or drains this: 100 ppm takes 40 minutes.
_CUSHION_SAMPLES = HEARING_RATE // 4


@contextlib.contextmanager
def relaying(record, play, env, ppm, room):
    """Pipe one command's 16-bit sound at HEARING_RATE to another, while the context lasts."""
    with (
        subprocess.Popen(record, env=env, stdout=subprocess.PIPE) as source,
        subprocess.Popen(play, env=env, stdin=subprocess.PIPE, bufsize=0) as sink,
    ):
        source.stdout.peek(1)
        relay = threading.Thread(target=_relay, args=(source.stdout, sink.stdin, ppm, room))
        relay.start()
        try:
            yield
        finally:
            source.kill()
            sink.kill()
            relay.join()


def _relay(source, sink, ppm, room):
    clock = soxr.ResampleStream(HEARING_RATE, HEARING_RATE * (1 + ppm / 1e6), 1)
    ringing = np.zeros(len(room) - 1)
    with contextlib.suppress(BrokenPipeError):  # The card has been unplugged.
        sink.write(bytes(2 * _CUSHION_SAMPLES))
        while len(block := source.read(2 * _BLOCK_SAMPLES)) == 2 * _BLOCK_SAMPLES:
            wave = fftconvolve(np.frombuffer(block, "<i2").astype(float), room)
            wave[: len(ringing)] += ringing
            ringing = wave[_BLOCK_SAMPLES:]
            echo = clock.resample_chunk(wave[:_BLOCK_SAMPLES].astype(np.float32))
            sink.write(np.rint(echo).clip(-32768, 32767).astype("<i2").tobytes())
