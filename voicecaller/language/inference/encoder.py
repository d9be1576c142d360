"""MiniLM, which gives each word a vector for what it means in its sentence."""

from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from tokenizers import Tokenizer

Vectors = NDArray[np.float32]


class Encoder:
    def __init__(self, network: Path, tokeniser: Path) -> None:
        settings = Tokenizer.from_file(str(tokeniser))
        settings.padding = None
        self._tokeniser = settings.compile()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.enable_mem_pattern = options.enable_cpu_mem_arena = False  # Lengths vary.
        options.add_session_config_entry("session.disable_prepacking", "1")  # Saves 7 MB.
        self._session = onnxruntime.InferenceSession(
            str(network), options, providers=["CPUExecutionProvider"]
        )

    def encode(self, text: str) -> Vectors:
        """A row for each piece of a word."""
        ids = np.array([self._tokeniser.encode(text).ids], np.int64)
        masks = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        pieces: Vectors = self._session.run(None, {"input_ids": ids, **masks})[0][0]
        return pieces
