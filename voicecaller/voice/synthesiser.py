"""Piper, held to one thread and a bounded amount of memory."""

import json
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime
from numpy.typing import NDArray
from piper import PhonemeType, PiperConfig, PiperVoice, SynthesisConfig

from voicecaller import espeak
from voicecaller.errors import UserError
from voicecaller.sound import Clip
from voicecaller.voice.phrasing import breaths, ends_clause, trimmed

# A medium voice takes 1.3 MB of working memory a phoneme (measured from 45 to 270 phonemes).
_LONGEST_BREATH_PHONEMES = 90
_SENTENCE_GAP_SECONDS = 0.15
_CLAUSE_GAP_SECONDS = 0.1
_PEAK = 29_000  # 1 dB of headroom, as resampling overshoots.
_ONLY_FATAL_ERRORS = 4


class AbandonedError(Exception):
    """The rendering was given up on request."""


class Synthesiser:
    def __init__(self, model: Path, steady: bool) -> None:
        try:
            settings = json.loads(Path(f"{model}.json").read_text(encoding="utf-8"))
            self._config = PiperConfig.from_dict(settings)
            self._session = _Session(model)
        except Exception as error:  # ONNX Runtime's errors share no narrower base.
            raise UserError(
                f"{model} is not a working Piper voice. Replace it, or choose another with --voice."
            ) from error
        if self._config.phoneme_type not in (PhonemeType.ESPEAK, PhonemeType.TEXT):
            raise UserError(f"The voice {model.stem} cannot read English. Choose another.")
        self._piper = PiperVoice(config=self._config, session=self._session)
        self._noise = 0.0 if steady else None

    def speak(self, text: str, speed: float) -> Clip:
        """Raises AbandonedError if `abandon` has been called since `resume`."""
        longest = round(_LONGEST_BREATH_PHONEMES * min(speed, 1))
        pieces: list[NDArray[np.float32]] = []
        for sentence in self._phonemes(text):
            for breath in breaths(sentence, longest):
                pieces.append(self._sound(breath, speed))
                if ends_clause(breath):
                    pieces.append(self._silence(_CLAUSE_GAP_SECONDS / speed))
            pieces.append(self._silence(_SENTENCE_GAP_SECONDS / speed))
        audio = np.concatenate(pieces or [self._silence(_SENTENCE_GAP_SECONDS)])
        audio *= _PEAK / max(float(np.abs(audio).max()), 0.01)
        return Clip(audio.astype(np.int16), self._config.sample_rate)

    def abandon(self) -> None:
        """Stop the rendering in hand, from another thread."""
        self._session.options.terminate = True

    def resume(self) -> None:
        self._session.options.terminate = False

    def _phonemes(self, text: str) -> list[list[str]]:
        # To eSpeak a control character is a command, or the end of the text.
        text = "".join(letter if letter.isprintable() else " " for letter in text)
        if self._config.phoneme_type == PhonemeType.TEXT:
            sentences = [unicodedata.normalize("NFD", text.lower())]
        else:
            sentences = ["".join(each) for each in espeak.phonemes(text, self._config.espeak_voice)]
        clusters = sorted(map("".join, self._config.vowel_clusters or ()), key=len, reverse=True)
        symbol = re.compile("|".join([*map(re.escape, clusters), "."]))
        known = [
            [each for each in symbol.findall(sentence) if each in self._config.phoneme_id_map]
            for sentence in sentences
        ]
        return [sentence for sentence in known if any(map(str.isalpha, sentence))]

    def _sound(self, phonemes: Sequence[str], speed: float) -> NDArray[np.float32]:
        manner = SynthesisConfig(
            length_scale=self._config.length_scale / speed,
            noise_scale=self._noise,
            noise_w_scale=self._noise,
        )
        ids = self._piper.phonemes_to_ids(list(phonemes))
        audio = np.asarray(self._piper.phoneme_ids_to_audio(ids, manner), dtype=np.float32)
        return trimmed(audio, self._config.sample_rate)

    def _silence(self, seconds: float) -> NDArray[np.float32]:
        return np.zeros(round(seconds * self._config.sample_rate), np.float32)


class _Session:
    """The ONNX session that Piper is handed, since Piper's own takes no options."""

    def __init__(self, model: Path) -> None:
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = settings.inter_op_num_threads = 1
        settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
        settings.enable_mem_pattern = False  # It would keep a plan for every sentence length.
        settings.log_severity_level = _ONLY_FATAL_ERRORS
        self._session = onnxruntime.InferenceSession(
            str(model), settings, providers=["CPUExecutionProvider"]
        )
        self.options = onnxruntime.RunOptions()
        self.options.log_severity_level = _ONLY_FATAL_ERRORS
        self.options.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")

    def run(self, outputs: list[str] | None, inputs: dict[str, Any]) -> Any:
        try:
            return self._session.run(outputs, inputs, self.options)
        except Exception as error:
            if self.options.terminate:
                raise AbandonedError from error
            raise
