"""Transcripts for training speech that has none, by Moonshine base as it was published."""

import functools
import json
from pathlib import Path

import numpy as np
import onnxruntime
import pooch

from bench.store import CACHE, Wave
from voicecaller.storage.models import hearing_models

_SOURCE = "https://huggingface.co/onnx-community/moonshine-base-ONNX/resolve/main/"
_FILES = {
    "onnx/decoder_model_merged_quantized.onnx": (
        "cc9f3cd6698a369c6008b41aa60aa3fb3322e7f03c9bdf19d8e6b7200afca4f3"
    ),
    "tokenizer.json": "7b913404bdd039af4756783218af4440bc07fb7d6d8258d677e34f95b3ec416f",
}
_START, _END = 1, 2
_HEADS, _HEAD_WIDTH = 8, 52
_SAMPLES_A_PIECE = 2000  # Nobody speaks faster, so more means that it is repeating itself.


def transcribe(wave: Wave) -> str:
    encoder, decoder, pieces = _model()
    features = encoder.run(None, {"input_values": wave[None] / 32768})[0]
    names = [each.name.replace("present", "past_key_values") for each in decoder.get_outputs()[1:]]
    past = dict.fromkeys(names, np.zeros((1, _HEADS, 0, _HEAD_WIDTH), np.float32))
    said = [_START]
    while said[-1] != _END and len(said) < len(wave) / _SAMPLES_A_PIECE:
        is_first = len(said) == 1
        step = {"input_ids": [said[-1:]], "use_cache_branch": [not is_first]}
        logits, *present = decoder.run(None, {"encoder_hidden_states": features, **step, **past})
        past |= {n: v for n, v in zip(names, present, strict=True) if is_first or "decoder" in n}
        said.append(int(logits[0, -1].argmax()))
    text = "".join(pieces.get(number, "") for number in said if number > _END)
    return text.replace("\N{LOWER ONE EIGHTH BLOCK}", " ").strip()


@functools.cache
def _model() -> tuple[onnxruntime.InferenceSession, onnxruntime.InferenceSession, dict[int, str]]:
    decoder, tokeniser = (
        Path(pooch.retrieve(_SOURCE + name, checksum, path=CACHE))
        for name, checksum in _FILES.items()
    )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    pieces = json.loads(tokeniser.read_text(encoding="utf-8"))["model"]["vocab"]
    return (
        onnxruntime.InferenceSession(hearing_models().moonshine["base"], options),
        onnxruntime.InferenceSession(decoder, options),
        {number: piece for piece, number in pieces.items()},
    )
