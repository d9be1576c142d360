"""MiniLM as we have tuned it, which gives each word a vector for its part in the sentence."""

import functools
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import OSA
from tokenizers import Tokenizer

from voicecaller.dialogue.expectation import Topic
from voicecaller.language.inference import corpus
from voicecaller.language.inference.sentence import ANY_PLAYER, ANY_TOKEN, Word, clitic_of
from voicecaller.networks import open_network
from voicecaller.scratch import scratch_folder

Vectors = NDArray[np.float32]

OPENING = 101
NUMBERS, NAMES = "ending, where tokens are numbers", "ending, where tokens are names"
OWN_PIECES = {
    meaning: piece
    for piece, meaning in enumerate((ANY_PLAYER, ANY_TOKEN, NUMBERS, NAMES, *Topic), start=1)
}
"""MiniLM leaves its first hundred pieces unused, and we give meanings to these."""
LARGEST_WEIGHT = 64
"""Any larger would overflow on processors that add up bytes in 16 bits."""

_MOST_PIECES_PER_WORD = 6
_MOST_WORDS_AT_ONCE = 80
_SHORTEST_SLIP = 6


class Pieces(NamedTuple):
    ids: list[int]
    capitals: list[int]
    firsts: list[int]
    """The position of each word's first piece."""


class Cutter:
    """Cuts words into the pieces that MiniLM knows."""

    def __init__(self, tokeniser: Path) -> None:
        settings = Tokenizer.from_file(str(tokeniser))
        settings.padding = None
        self._tokeniser = settings.compile()
        self.pieces_of = functools.lru_cache(maxsize=8192)(self._pieces_of)

    def cut(self, words: Sequence[Word], topic: Topic, has_numbers: bool) -> Pieces:
        ids, capitals, firsts = [OPENING, OWN_PIECES[topic]], [0, 0], []
        for word in words:
            pieces = self.pieces_of(word.text, word.is_mask)
            firsts.append(len(ids))
            ids += pieces
            capitals += [word.is_capital and not word.is_mask] * len(pieces)
        return Pieces([*ids, OWN_PIECES[NUMBERS if has_numbers else NAMES]], [*capitals, 0], firsts)

    def _pieces_of(self, text: str, is_mask: bool = False) -> tuple[int, ...]:
        if is_mask:
            clitic = clitic_of(text)
            return OWN_PIECES[text.removesuffix(clitic)], *self._pieces_of(clitic)
        return tuple(self._tokeniser.encode(text).ids[1:-1][:_MOST_PIECES_PER_WORD])


class Encoder:
    def __init__(self, network: Path, tokeniser: Path, weights: Mapping[str, Any]) -> None:
        self._cutter = Cutter(tokeniser)
        self._taught = frozenset(" ".join(corpus.lines()).split())
        # Correcting a copy takes a moment, so none is kept that could go stale.
        with scratch_folder() as folder:
            tuned = Path(shutil.copyfile(network, Path(folder, network.name)))
            _correct(tuned, weights)
            self._session = open_network(tuned)

    def encode(self, words: Sequence[Word], topic: Topic, has_numbers: bool) -> Vectors:
        """A row for each word."""
        words, rows = list(map(self._respelled, words)), []
        for at in range(0, len(words), _MOST_WORDS_AT_ONCE):
            pieces = self._cutter.cut(words[at : at + _MOST_WORDS_AT_ONCE], topic, has_numbers)
            ids, capitals = np.array([[pieces.ids], [pieces.capitals]], np.int64)
            inputs = {"input_ids": ids, "token_type_ids": capitals}
            (vectors,) = self._session.run(None, inputs | {"attention_mask": np.ones_like(ids)})
            rows.append(vectors[0, pieces.firsts])
        return np.concatenate(rows)

    def _respelled(self, word: Word) -> Word:
        """One that is not English, and is a letter away from a taught one, is a slip for that."""
        text = word.text
        is_odd = len(text) >= _SHORTEST_SLIP and not (word.is_mask or word.is_capital)
        if not is_odd or text in self._taught or len(self._cutter.pieces_of(text)) == 1:
            return word
        near = process.extract(text, self._taught, scorer=OSA.distance, score_cutoff=1)
        return word._replace(text=near[0][0]) if len(near) == 1 else word


def _correct(network: Path, weights: Mapping[str, Any]) -> None:
    """The weights name their places in the file, which the manifest's checksum holds still."""
    with network.open("r+b") as file:
        for offset in weights["replaced"]:
            file.seek(offset)
            file.write(weights[f"bytes_{offset}"].tobytes())
        for offset in weights["corrected"]:
            down, up = (weights[f"{half}_{offset}"].astype(np.float32) for half in ("down", "up"))
            change = np.rint(down @ up).ravel()
            file.seek(offset)
            change += np.frombuffer(file.read(change.size), np.int8)
            file.seek(offset)
            file.write(change.clip(-LARGEST_WEIGHT, LARGEST_WEIGHT).astype(np.int8).tobytes())
