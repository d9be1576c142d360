"""The speech models: fetched once, checked against the manifest, then used offline."""

from voicecaller.storage.models.hearing import (
    HearingModels,
    hearing_models,
    intent_model,
    retry_in_background,
)
from voicecaller.storage.models.voices import (
    BRITISH_VOICE,
    DEFAULT_VOICE,
    PLAYER_VOICE,
    voice_files,
)

__all__ = [
    "BRITISH_VOICE",
    "DEFAULT_VOICE",
    "PLAYER_VOICE",
    "HearingModels",
    "hearing_models",
    "intent_model",
    "retry_in_background",
    "voice_files",
]
