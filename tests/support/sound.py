"""Making test signals, and reading them back from a SoundDevice."""

import numpy as np
from scipy import signal

from tests.support.waiting import PATIENCE_SECONDS
from voicecaller.sound import FRAME_SECONDS, HEARING_RATE, Clip, Frame


def tone(hertz, seconds, rate=HEARING_RATE):
    time = np.arange(round(seconds * rate)) / rate
    return Clip((8000 * np.sin(2 * np.pi * hertz * time)).astype(np.int16), rate)


def hiss(seconds, level=3000, seed=0):
    noise = np.random.default_rng(seed).normal(0, level, round(seconds * HEARING_RATE))
    return Clip(noise.astype(np.int16), HEARING_RATE)


def pitch(samples, rate=HEARING_RATE):
    return np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)


def sounding_seconds(samples, rate=HEARING_RATE):
    """How many 10 ms stretches are not silent, in seconds."""
    size = rate // 100
    stretches = samples[: len(samples) // size * size].reshape(-1, size).astype(float)
    return np.count_nonzero(np.abs(stretches).max(axis=1) > 500) / 100


def likeness(clip, samples):
    """How well the clip matches the stretch of the samples that is most like it, up to 1."""
    sought = signal.resample_poly(clip.samples.astype(float), HEARING_RATE, clip.rate)
    padded = np.pad(samples.astype(float), len(sought))
    fits = signal.correlate(padded, sought, "valid")
    there = padded[fits.argmax() :][: len(sought)]
    return fits.max() / np.linalg.norm(sought) / np.linalg.norm(there)


def microphone(frames):
    return np.concatenate([frame.microphone for frame in frames])


def loudspeaker(frames):
    return np.concatenate([frame.loudspeaker for frame in frames])


def frames_until(device, condition):
    """The frames up to and including the first that meets the condition."""
    frames = []
    while not (frames and condition(frames[-1])):
        frames.append(device.read(PATIENCE_SECONDS))
        assert isinstance(frames[-1], Frame)
        assert len(frames) * FRAME_SECONDS < PATIENCE_SECONDS, "No frame met the condition"
    return frames


def frames_for(device, seconds):
    count = iter(range(round(seconds / FRAME_SECONDS) - 1, -1, -1))
    return frames_until(device, lambda _: next(count) == 0)


def until_link(device, kind):
    """The next Lost, or the next Restored."""
    for _ in range(round(PATIENCE_SECONDS / FRAME_SECONDS)):
        item = device.read(PATIENCE_SECONDS)
        assert item, "The device fell silent"
        if isinstance(item, kind):
            return item
    raise AssertionError("The link never changed")
