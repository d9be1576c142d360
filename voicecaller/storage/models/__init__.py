"""The speech models: fetched once, checked against the manifest, then used offline."""

from pathlib import Path

from voicecaller.storage.models.hearing import HearingModels, hearing_models, retry_in_background
from voicecaller.storage.models.voices import DEFAULT_VOICE, PLAYER_VOICE, voice_files

__all__ = [
    "DEFAULT_VOICE",
    "PLAYER_VOICE",
    "VOSK_REMEDY",
    "HearingModels",
    "hearing_models",
    "retry_in_background",
    "voice_files",
    "vosk_model",
]

VOSK_REMEDY = (
    "There is no Vosk model. Run 'voicecaller models download', or set VOICECALLER_VOSK_MODEL."
)


def vosk_model() -> Path | None:
    return hearing_models().vosk
