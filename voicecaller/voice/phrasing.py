"""Cutting a sentence into breaths, and tidying the silence around them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_CLAUSE_ENDS = frozenset(",;:")
_SILENCE_LEVEL = 0.01  # 40 dB below the peak.
_MARGIN_SECONDS = 0.03  # Keeps the soft edges of an "f" or an "h".


def breaths(phonemes: Sequence[str], longest: int) -> list[Sequence[str]]:
    """Pieces of at most `longest` phonemes, cut at commas if possible, else between words."""
    if len(phonemes) <= longest:
        return [phonemes]
    middle = len(phonemes) // 2
    gaps = [at for at in range(1, len(phonemes) - 1) if phonemes[at] == " "]
    clauses = [at for at in gaps if phonemes[at - 1] in _CLAUSE_ENDS]
    central = [at for at in clauses if abs(at - middle) < 0.4 * len(phonemes)]
    cut = min(central or gaps or [middle], key=lambda at: abs(at - middle))
    rest = cut + 1 if gaps else cut
    return breaths(phonemes[:cut], longest) + breaths(phonemes[rest:], longest)


def ends_clause(phonemes: Sequence[str]) -> bool:
    return phonemes[-1] in _CLAUSE_ENDS


def trimmed(audio: NDArray[np.float32], rate: int) -> NDArray[np.float32]:
    """The sound without its leading and trailing silence, faded so that it does not click."""
    level = np.abs(audio)
    loud = np.flatnonzero(level > _SILENCE_LEVEL * level.max(initial=0))
    if not len(loud):
        return audio[:0]
    margin = round(_MARGIN_SECONDS * rate)
    kept = audio[max(0, loud[0] - margin) : loud[-1] + margin + 1].copy()
    fade = np.linspace(0, 1, min(margin // 6, len(kept)), dtype=np.float32)
    kept[: len(fade)] *= fade
    kept[len(kept) - len(fade) :] *= fade[::-1]
    return kept
