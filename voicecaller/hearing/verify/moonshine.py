"""The second model: Moonshine's encoder, corrected to hear phones in a ringing room.

It takes an utterance whole. Our corrections, learned by scripts/bench/training, are added to the
downloaded weights as they load, and a small head of our own turns its features into phones.
"""

import hashlib
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from voicecaller.dialogue.answers import Bingo, FullHouse
from voicecaller.hearing.phones import PHONES
from voicecaller.hearing.segment.spectra import Floats
from voicecaller.scratch import scratch_folder
from voicecaller.sound import FRAME_SAMPLES

BLANK = len(PHONES)
"""The label of a frame in which no new phone begins."""
DETECTED = (Bingo.act, FullHouse.act)
HEAD_REACH = 1  # Frames either side.
SPEECH_LEVEL = 0.08  # RMS.
_LEAST_SAMPLES = 16 * FRAME_SAMPLES


class Impression(NamedTuple):
    """Log probabilities."""

    phones: Floats
    """[frame of 24 ms, phone or BLANK]"""
    shouts: Floats
    """One for each shout in DETECTED, and a last one for neither."""


def corrections_for(size: str) -> Path:
    return Path(__file__).with_name(f"moonshine-{size}.npz")


class Moonshine:
    def __init__(self, size: str, model: Path) -> None:
        """ValueError unless the file is the one that the corrections were made for."""
        from voicecaller.networks import open_network  # It would slow the launch.

        self.size = size
        with np.load(corrections_for(size)) as file:
            trained = dict(file)
        self._head = {name: trained[name].astype(np.float32) for name in trained if "." in name}
        with scratch_folder() as folder:
            (folder / model.name).write_bytes(_corrected(model.read_bytes(), trained))
            self._session = open_network(folder / model.name)

    def hear(self, sound: Floats) -> Impression:
        features = self._session.run(None, {"input_values": levelled(sound)[None]})[0][0]
        around = np.pad(features, ((HEAD_REACH, HEAD_REACH), (0, 0)))
        windows = sliding_window_view(around, 2 * HEAD_REACH + 1, axis=0)
        hidden = np.maximum(0, self._dense("hidden", windows.reshape(len(features), -1)))
        pooled = np.concatenate([hidden.mean(axis=0), hidden.max(axis=0)])
        phones, shouts = self._dense("phones", hidden), self._dense("shouts", pooled)
        return Impression(normalised(phones), normalised(shouts))

    def _dense(self, name: str, x: Floats) -> Floats:
        return np.asarray(x @ self._head[f"{name}.weight"].T + self._head[f"{name}.bias"])


def _corrected(model: bytes, trained: dict[str, np.ndarray]) -> bytes:
    """The ONNX file, with a low-rank correction added to each quantised weight matrix."""
    if hashlib.sha256(model).hexdigest() != str(trained["fits"]):
        raise ValueError("it is not the file that was expected")
    data = bytearray(model)
    for at, (offset, scale) in enumerate(zip(trained["offsets"], trained["scales"], strict=True)):
        change = (trained[f"left{at}"] * scale) @ trained[f"right{at}"].astype(np.float32)
        weights = np.frombuffer(data, np.uint8, change.size, offset)
        weights[:] = np.rint(weights + change.ravel()).clip(0, 255)
    return bytes(data)


def levelled(sound: Floats) -> Floats:
    """As long and as loud as the encoder needs."""
    sound = np.pad(sound, (0, max(0, _LEAST_SAMPLES - len(sound))))
    return sound * np.float32(SPEECH_LEVEL / _level(sound))


def _level(sound: Floats) -> float:
    """The RMS of the frames within 20 dB of the loudest."""
    frames = sound[: len(sound) // FRAME_SAMPLES * FRAME_SAMPLES].reshape(-1, FRAME_SAMPLES)
    power = np.square(frames).mean(axis=1)
    return float(np.sqrt(power[power >= power.max() / 100].mean())) or 1.0


def normalised(logits: Floats) -> Floats:
    return np.asarray(logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True))
