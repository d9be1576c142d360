"""The players' voice stands in for the British one, which the tests do not download."""

from contextlib import closing

import pytest

from voicecaller.cli.accents import Accents
from voicecaller.errors import UserError
from voicecaller.rules.settings import Settings
from voicecaller.storage.models import DEFAULT_VOICE, PLAYER_VOICE, voice_files, voices
from voicecaller.voice.speaker import Voice

BRITISH, USUAL = Settings(british=True), Settings()


@pytest.fixture
def other():
    return voice_files(PLAYER_VOICE)


@pytest.fixture
def voice(tmp_path):
    with closing(Voice(voice_files(DEFAULT_VOICE), tmp_path, steady=True)) as voice:
        yield voice


def sound(voice):
    return voice.render("Ready?").samples.tobytes()


def test_the_voice_changes_from_the_next_sentence_and_back(voice, other, monkeypatch):
    monkeypatch.setattr(voices, "installed", lambda name: other)
    accents, before = Accents(voice), sound(voice)
    accents.follow(BRITISH)
    assert sound(voice) != before
    accents.follow(USUAL)
    assert sound(voice) == before


def test_a_missing_voice_is_fetched_and_then_used(voice, other, monkeypatch):
    monkeypatch.setattr(voices, "installed", lambda name: None)
    monkeypatch.setattr(voices, "fetch", lambda name: other)
    accents = Accents(voice)
    accents.follow(BRITISH)
    accents.download.join()
    assert voice.model == other


def test_a_failed_download_leaves_the_usual_voice_speaking(voice, monkeypatch, capsys):
    def offline(name):
        raise UserError("Offline.")

    monkeypatch.setattr(voices, "installed", lambda name: None)
    monkeypatch.setattr(voices, "fetch", offline)
    accents = Accents(voice)
    accents.follow(BRITISH)
    accents.download.join()
    assert voice.model.stem == DEFAULT_VOICE
    assert "Offline." in capsys.readouterr().err


def test_a_voice_on_the_command_line_outranks_the_stored_setting(voice, other, monkeypatch):
    monkeypatch.setattr(voices, "installed", lambda name: other)
    Accents(voice, overruled=BRITISH).follow(BRITISH)
    assert voice.model.stem == DEFAULT_VOICE
