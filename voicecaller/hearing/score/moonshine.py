"""Moonshine, corrected by scripts/bench/training to hear in a ringing room.

One run of its encoder serves two readers: a small head of our own, which gives phones, and its
decoder, which gives written words.
"""

import functools
import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from onnxruntime import NodeArg
from tokenizers import Tokenizer

from voicecaller.hearing.score import spotting
from voicecaller.hearing.score.spellings import Spellings
from voicecaller.hearing.segment.spectra import Floats
from voicecaller.hearing.terms import Following, Terms, Vocabulary
from voicecaller.networks import open_corrected, open_network
from voicecaller.sound import FRAME_SAMPLES
from voicecaller.words import spoken

CORRECTIONS = Path(__file__).with_name("moonshine.npz")
HEAD_REACH = 1  # Frames either side.
SPEECH_LEVEL = 0.08  # RMS.
START, END = 1, 2

_LEAST_SAMPLES = 16 * FRAME_SAMPLES
_NO_PAST = np.zeros((1, 8, 0, 52), np.float32)  # [sentence, head, piece, feature]
_SAMPLES_A_PIECE = 2000  # Nobody speaks faster, so more means that it is repeating itself.
_SPARE_PIECES = 3
_SPOTTERS_KEPT = 6
_WORD_OR_COMMA = re.compile(r"[0-9]+|[^\W\d_]+(?:'[^\W\d_]+)*|,")


class Moonshine:
    def __init__(self, files: Sequence[Path], corrections: Path = CORRECTIONS) -> None:
        encoder, attender, writer, tokeniser = files
        with np.load(corrections) as trained:
            self.head = {n: trained[n].astype(np.float32) for n in trained if n.startswith("head")}
            self.encoder = open_corrected(encoder, trained, "encoder")
            self.writer = open_corrected(writer, trained, "writer")
        self.attender = open_network(attender)
        self.tokeniser = Tokenizer.from_file(str(tokeniser)).compile()
        self.spellings = Spellings()
        self.spotter = functools.lru_cache(_SPOTTERS_KEPT)(
            lambda vocabulary: spotting.Spotter(vocabulary, self.spellings.of(vocabulary.terms))
        )

    def learn(self, terms: Terms) -> None:
        self.spellings.learn(terms)

    def prepare(self, vocabulary: Vocabulary) -> None:
        self.spellings.learn(vocabulary.terms)
        self.spotter(vocabulary)

    def hear(self, sound: Floats) -> "_Impression":
        return _Impression(self, sound)


class _Impression:
    def __init__(self, model: Moonshine, sound: Floats) -> None:
        self._model, self._most_pieces = model, _SPARE_PIECES + len(sound) / _SAMPLES_A_PIECE
        features = model.encoder.run(None, {"input_values": _levelled(sound)[None]})[0]
        attended = model.attender.run(None, {"encoder_hidden_states": features})
        self._sound = dict(zip(_as_inputs(model.attender.get_outputs()), attended, strict=True))
        self._pasts = _as_inputs(model.writer.get_outputs()[1:])
        self._chances = spotting.chances_of(self._phones(features[0]))

    def search(
        self, vocabulary: Vocabulary, most: int, following: Following | None = None
    ) -> list[Terms]:
        return self._model.spotter(vocabulary).search(self._chances, most, following)

    def by_sound(self, strings: Sequence[Terms]) -> list[float]:
        spellings = self._model.spellings.of({term for terms in strings for term in terms})
        return spotting.likelihoods(self._chances, strings, spellings)

    def by_spelling(self, texts: Sequence[str]) -> list[float]:
        pieces = [self._model.tokeniser.encode(as_written(text)).ids for text in texts]
        longest = max(map(len, pieces))
        ids = [each + [END] * (longest - len(each)) for each in pieces]
        past = dict.fromkeys(self._pasts, _NO_PAST.repeat(len(texts), axis=0))
        (logits,) = self._model.writer.run(["logits"], {"input_ids": ids, **self._sound, **past})
        return [
            float(_normalised(steps[: len(said)])[range(len(said)), [*said[1:], END]].sum())
            for said, steps in zip(pieces, logits, strict=True)
        ]

    def transcript(self) -> tuple[str, float]:
        past, said, score = dict.fromkeys(self._pasts, _NO_PAST), [START], 0.0
        while said[-1] != END and len(said) < self._most_pieces:
            inputs = {"input_ids": [said[-1:]], **self._sound, **past}
            logits, *present = self._model.writer.run(None, inputs)
            past, step = dict(zip(self._pasts, present, strict=True)), _normalised(logits[0, -1])
            said.append(int(step.argmax()))
            score += float(step.max())
        return self._model.tokeniser.decode([piece for piece in said if piece > END]).strip(), score

    def _phones(self, features: Floats) -> Floats:
        """Log probabilities: [frame of 24 ms, phone or blank]."""
        head, around = self._model.head, np.pad(features, ((HEAD_REACH, HEAD_REACH), (0, 0)))
        windows = sliding_window_view(around, 2 * HEAD_REACH + 1, axis=0).reshape(len(features), -1)
        hidden = np.maximum(0, windows @ head["head.0.weight"].T + head["head.0.bias"])
        return _normalised(hidden @ head["head.2.weight"].T + head["head.2.bias"])


def as_written(text: str) -> str:
    """As it was taught to write: numbers in words, and no marks but commas between names."""
    words = _WORD_OR_COMMA.findall(re.sub(r"\bi\b", "I", text))
    kept = (
        word
        for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False)
        if word != "," or (_is_name(before) and _is_name(after))
    )
    line = " ".join(spoken([*kept])).replace(" ,", ",")
    return line[:1].upper() + line[1:]


def _is_name(word: str) -> bool:
    return word[:1].isupper() and word[1:2].islower()


def _as_inputs(outputs: Sequence[NodeArg]) -> list[str]:
    return [each.name.replace("present", "past_key_values") for each in outputs]


def _levelled(sound: Floats) -> Floats:
    """Long enough for the encoder, with the frames within 20 dB of the loudest at its level."""
    sound = np.pad(sound, (0, max(0, _LEAST_SAMPLES - len(sound))))
    frames = sound[: len(sound) // FRAME_SAMPLES * FRAME_SAMPLES].reshape(-1, FRAME_SAMPLES)
    power = np.square(frames).mean(axis=1)
    level = float(np.sqrt(power[power >= power.max() / 100].mean())) or 1.0
    return sound * np.float32(SPEECH_LEVEL / level)


def _normalised(logits: Floats) -> Floats:
    shifted = logits - logits.max(axis=-1, keepdims=True)
    return np.asarray(shifted - np.log(np.exp(shifted).sum(axis=-1, keepdims=True)))
