"""What dictation wrote down, and how likely each version is to be what was said."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from voicecaller.hearing.interpret.fitted import Traits, probabilities
from voicecaller.language.inference.deciding import Inference
from voicecaller.words import normalise, spoken

_PHONES_FLOOR = -80.0


class Transcript(NamedTuple):
    """Scores are in nats, and None from a model that had no say."""

    text: str
    by_vosk: float | None = None
    by_phones: float | None = None
    by_moonshine: float | None = None
    as_english: float = 0.0
    """By the sentences that the intent model learned from."""
    is_draft: bool = False
    """It is Moonshine's own."""
    inference: Inference | None = None
    """None if it can only be table talk."""
    after_lead_in: Inference | None = None
    """Of the whole, supposing that it finishes a sentence that was begun before a pause."""

    @property
    def length(self) -> int:
        return len(spoken(normalise(self.text)))


def ranked(transcripts: Sequence[Transcript]) -> list[Transcript]:
    return sorted(transcripts, key=weighed(transcripts).__getitem__, reverse=True)


def weighed(transcripts: Sequence[Transcript]) -> dict[Transcript, float]:
    chances = probabilities(describe(transcripts), occasion(transcripts))
    return dict(zip(transcripts, chances, strict=True))


def occasion(transcripts: Sequence[Transcript]) -> str:
    """Which set of weights applies."""
    is_checked = any(each.by_moonshine is not None for each in transcripts)
    return f"transcripts, {'checked' if is_checked else 'unchecked'}"


def clarity_of(transcripts: Sequence[Transcript]) -> float:
    """Moonshine's chance for each word of its draft. It is seldom wrong when this is high."""
    draft = next((each for each in transcripts if each.is_draft), None)
    return math.exp((draft.by_moonshine or 0) / (draft.length + 1)) if draft else 0


def describe(transcripts: Sequence[Transcript]) -> list[Traits]:
    best = max((each.by_vosk for each in transcripts if each.by_vosk is not None), default=0)
    clarity = clarity_of(transcripts)
    return [
        {
            "vosk": 0 if each.by_vosk is None else each.by_vosk - best,
            "not vosk's": each.by_vosk is None,
            "phones": max(each.by_phones or 0, _PHONES_FLOOR),
            "moonshine": each.by_moonshine or 0,
            "moonshine, clearly": (each.by_moonshine or 0) * clarity,
            "draft": each.is_draft,
            "draft, clearly": each.is_draft * clarity,
            "english": each.as_english,
            "words": each.length,
            "letters": sum(map(str.isalnum, each.text)) / 5,
        }
        for each in transcripts
    ]
