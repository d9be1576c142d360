import pytest

from voicecaller.hearing.loading import load_recogniser


@pytest.fixture(scope="package")
def recogniser(vosk_model):
    return load_recogniser(vosk_model)
