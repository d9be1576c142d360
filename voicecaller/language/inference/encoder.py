"""MiniLM, which gives each word a vector for what it means in its sentence."""

from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from voicecaller.networks import open_network

Vectors = NDArray[np.float32]


class Encoder:
    def __init__(self, network: Path, tokeniser: Path) -> None:
        settings = Tokenizer.from_file(str(tokeniser))
        settings.padding = None
        self._tokeniser = settings.compile()
        self._session = open_network(network)

    def encode(self, text: str) -> Vectors:
        """A row for each piece of a word."""
        ids = np.array([self._tokeniser.encode(text).ids], np.int64)
        masks = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        pieces: Vectors = self._session.run(None, {"input_ids": ids, **masks})[0][0]
        return pieces
