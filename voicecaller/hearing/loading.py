"""Choosing a recogniser."""

from pathlib import Path

from voicecaller.hearing.recogniser import Recogniser


def load_recogniser(vosk_model: Path | None) -> Recogniser:
    """Vosk with the model in this folder or, for None, PocketSphinx. Imports only the one."""
    if vosk_model is None:
        from voicecaller.hearing.sphinx_recogniser import Sphinx

        return Sphinx()

    from voicecaller.hearing.kaldi.models import units_of
    from voicecaller.hearing.vosk_recognisers import RespeltVosk, TaughtVosk

    units = units_of(vosk_model)
    return TaughtVosk(vosk_model, units) if units else RespeltVosk(vosk_model)
