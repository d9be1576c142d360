"""MiniLM, which places sentences of like meaning close together."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

Vector = NDArray[np.float32]


class Encoder:
    def __init__(self, network: Path, tokeniser: Path) -> None:
        settings = Tokenizer.from_file(str(tokeniser))
        settings.padding = None
        self._tokeniser = settings.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = options.enable_cpu_mem_arena = False  # Lengths vary.
        self._session = onnxruntime.InferenceSession(
            str(network), options, providers=["CPUExecutionProvider"]
        )

    def encode(self, text: str) -> Vector:
        """A vector of unit length."""
        ids = np.array([self._tokeniser.encode(text).ids], np.int64)
        masks = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        pieces = self._session.run(None, {"input_ids": ids, **masks})[0][0]
        mean: Vector = pieces.mean(axis=0)
        return mean / np.linalg.norm(mean)
