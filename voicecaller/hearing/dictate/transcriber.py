"""Moonshine as it was published, which writes down any words at all."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from tokenizers import Tokenizer

from voicecaller.hearing.segment.spectra import Floats
from voicecaller.hearing.verify.moonshine import levelled, normalised
from voicecaller.networks import open_network

_START, _END = 1, 2
_NO_PAST = np.zeros((1, 8, 0, 52), np.float32)  # [sentence, head, piece, feature]
_SAMPLES_A_PIECE = 2000  # Nobody speaks faster, so more means that it is repeating itself.
_SPARE_PIECES = 3

Memory = dict[str, Floats]
"""What the decoder attends to, by the names of its inputs."""


class Draft(NamedTuple):
    text: str
    sound: Memory


class Transcriber:
    def __init__(self, encoder: Path, attender: Path, writer: Path, tokeniser: Path) -> None:
        self._encoder, self._attender, self._writer = map(open_network, (encoder, attender, writer))
        self._tokeniser = Tokenizer.from_file(str(tokeniser)).compile()
        self._endings = np.array([_END, *map(self._tokeniser.token_to_id, ".?!")])
        self._pasts = [_as_input(each.name) for each in self._writer.get_outputs()[1:]]

    def draft(self, sound: Floats) -> Draft:
        """The likeliest piece at each step."""
        features = self._encoder.run(None, {"input_values": levelled(sound)[None]})[0]
        names = [_as_input(each.name) for each in self._attender.get_outputs()]
        attended = self._attender.run(None, {"encoder_hidden_states": features})
        memory = dict(zip(names, attended, strict=True))
        past, said = dict.fromkeys(self._pasts, _NO_PAST), [_START]
        while said[-1] != _END and len(said) < _SPARE_PIECES + len(sound) / _SAMPLES_A_PIECE:
            logits, *present = self._writer.run(None, {"input_ids": [said[-1:]], **memory, **past})
            past = dict(zip(self._pasts, present, strict=True))
            said.append(int(logits[0, -1].argmax()))
        text = self._tokeniser.decode([piece for piece in said if piece > _END])
        return Draft(text.strip(), memory)

    def likelihoods(self, draft: Draft, texts: Sequence[str]) -> list[float]:
        """In nats, that the draft's sound was each of these, with any mark at its end."""
        pieces = [self._tokeniser.encode(_as_it_would_write(text)).ids for text in texts]
        longest = max(map(len, pieces))
        ids = [each + [_END] * (longest - len(each)) for each in pieces]
        past = dict.fromkeys(self._pasts, _NO_PAST.repeat(len(texts), axis=0))
        (logits,) = self._writer.run(["logits"], {"input_ids": ids, **draft.sound, **past})
        found = []
        for (_, *said), scores in zip(pieces, logits, strict=True):
            steps = normalised(scores[: len(said) + 1])
            ending = np.logaddexp.reduce(steps[-1, self._endings])
            found.append(float(steps[range(len(said)), said].sum() + ending))
        return found


def _as_input(output: str) -> str:
    return output.replace("present", "past_key_values")


def _as_it_would_write(text: str) -> str:
    return re.sub(r"^.|\bi\b", lambda found: found[0].upper(), text.rstrip(".?!"))
