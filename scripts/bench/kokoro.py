"""Kokoro, a synthesiser with many voices. scripts/benchmark puts its files in .cache/kokoro."""

import functools
import json
from typing import Any

import numpy as np

from bench.store import CACHE, Wave
from voicecaller import espeak

FOLDER = CACHE.parent / "kokoro"
RATE = 24_000


def say(voice: str, text: str) -> Wave:
    return _session().run(None, inputs(voice, text))[0][0]


def accent(voice: str) -> str:
    return "en-gb-x-rp" if voice.startswith("b") else "en-us"


def inputs(voice: str, text: str) -> dict[str, Any]:
    """Voices joined by "+" are blended, and have the accent of the first."""
    symbols = " ".join("".join(sentence) for sentence in espeak.phonemes(text, accent(voice)))
    ids = [_symbols()[symbol] for symbol in symbols if symbol in _symbols()]
    styles = [_styles(name)[len(ids)] for name in voice.split("+")]
    return {
        "input_ids": np.array([[0, *ids, 0]]),
        "style": np.mean(styles, axis=0)[None],
        "speed": np.ones(1, np.float32),
    }


@functools.cache
def _symbols() -> dict[str, int]:
    return json.loads((FOLDER / "tokenizer.json").read_text(encoding="utf-8"))["model"]["vocab"]


@functools.cache
def _styles(name: str) -> Wave:
    """One for each length of sentence."""
    return np.fromfile(FOLDER / "voices" / f"{name}.bin", np.float32).reshape(-1, 256)


@functools.cache
def _session() -> Any:
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    return onnxruntime.InferenceSession(FOLDER / "model.onnx", options)
