"""The speech models: fetched once, checked against the manifest, then used offline."""

from voicecaller.storage.models.voices import DEFAULT_VOICE, PLAYER_VOICE, voice_files
from voicecaller.storage.models.vosk import VOSK_REMEDY, vosk_model

__all__ = ["DEFAULT_VOICE", "PLAYER_VOICE", "VOSK_REMEDY", "voice_files", "vosk_model"]
