"""Cuts words out of longer speech, where Vosk's own model finds them when told what is said."""

import functools
import json
from collections.abc import Sequence

import numpy as np
import vosk

from bench.stage import speech_level, to_samples
from bench.store import Wave
from voicecaller import paths
from voicecaller.sound import HEARING_RATE

_MARGIN_SECONDS = 0.04


def cut_out(wave: Wave, words: Sequence[str]) -> Wave:
    """The words with which some speech ends. It is empty if they cannot be found."""
    grammar = [f"[unk] {' '.join(words)}"]
    found = _words(wave, json.dumps(grammar))[-len(words) :]
    if [word["word"] for word in found] != list(words):
        return np.zeros(0, np.float32)
    start, end = found[0]["start"] - _MARGIN_SECONDS, found[-1]["end"] + 3 * _MARGIN_SECONDS
    return wave[max(0, int(start * HEARING_RATE)) : int(end * HEARING_RATE)]


def each_word(wave: Wave, words: Sequence[str]) -> list[Wave]:
    """One for each of the words, or none if they cannot all be found."""
    found = _words(wave, json.dumps([" ".join(words)]))
    spans = [(int(w["start"] * HEARING_RATE), int(w["end"] * HEARING_RATE)) for w in found]
    return [wave[start:end] for start, end in spans if [w["word"] for w in found] == list(words)]


def _words(wave: Wave, grammar: str) -> list[dict]:
    recogniser = vosk.KaldiRecognizer(_model(), HEARING_RATE, grammar)
    recogniser.SetWords(True)
    recogniser.AcceptWaveform(to_samples(wave * (2500 / speech_level(wave))).tobytes())
    return json.loads(recogniser.FinalResult()).get("result", [])


@functools.cache
def _model() -> vosk.Model:
    vosk.SetLogLevel(-2)
    return vosk.Model(str(paths.own_vosk_model()))
