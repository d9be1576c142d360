"""Transcripts for training speech that has none, by Moonshine base as it was published."""

import functools

from bench.store import Wave
from voicecaller.hearing.dictate.transcriber import Transcriber
from voicecaller.storage.models import decoder_files, hearing_models


def transcribe(wave: Wave) -> str:
    return _transcriber().draft(wave).text


@functools.cache
def _transcriber() -> Transcriber:
    return Transcriber(hearing_models().moonshine["base"], *decoder_files())
