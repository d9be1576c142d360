"""Text to phonemes, shared by the voice and the search for sound-alikes."""

import functools
import threading

from piper.phonemize_espeak import EspeakPhonemizer

# eSpeak keeps its current accent in a global, and two threads use it.
_LOCK = threading.Lock()
_NO_BRACKETS = str.maketrans("[]", "  ")


def phonemes(text: str, accent: str) -> list[list[str]]:
    """IPA symbols for each sentence. Brackets are dropped: `[[` would start raw phonemes."""
    with _LOCK:
        return _phonemizer().phonemize(accent, text.translate(_NO_BRACKETS))


@functools.cache
def _phonemizer() -> EspeakPhonemizer:
    return EspeakPhonemizer()
