"""Text to phonemes, shared by the voice and the search for sound-alikes."""

import functools
import sys
import threading

from piper.phonemize_espeak import ESPEAK_DATA_DIR, EspeakPhonemizer

from voicecaller.c_paths import c_path
from voicecaller.errors import UserError

# eSpeak keeps its current accent in a global, and two threads use it.
_LOCK = threading.Lock()
_NO_BRACKETS = str.maketrans("[]", "  ")
# Piper's builds cut the name of eSpeak's folder to this. They then look for it on the machine
# that built them, and end the process.
_LONGEST_NAME_BYTES = {"darwin": 159, "win32": 229}
_REMEDY = "Install voicecaller in a folder with a short, plain name."


def phonemes(text: str, accent: str) -> list[list[str]]:
    """IPA symbols for each sentence. Brackets are dropped: `[[` would start raw phonemes."""
    with _LOCK:
        return _phonemizer().phonemize(accent, text.translate(_NO_BRACKETS))


@functools.cache
def _phonemizer() -> EspeakPhonemizer:
    name = c_path(ESPEAK_DATA_DIR, _REMEDY)
    if len(name.encode()) > _LONGEST_NAME_BYTES.get(sys.platform, sys.maxsize):
        raise UserError(f"Speech cannot use {name}, as its name is too long. {_REMEDY}")
    return EspeakPhonemizer(name)
