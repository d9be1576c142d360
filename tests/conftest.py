import gc
import json
import os
import tempfile

import pytest
import vosk
from hypothesis import HealthCheck, settings
from testing_models import vosk_at_hand

from tests.support import scheduling
from tests.support.virtual_card import VirtualCard
from voicecaller import paths
from voicecaller.hearing.ears import load_ears
from voicecaller.language.understanding import Understanding
from voicecaller.sound import HEARING_RATE
from voicecaller.storage.models import (
    DEFAULT_VOICE,
    PLAYER_VOICE,
    hearing_models,
    intent_model,
    voice_files,
)
from voicecaller.voice.speaker import Voice

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


def pytest_configure(config):
    config.pluginmanager.register(scheduling)
    # Plain `pytest` finds the Vosk model that scripts/test fetched.
    if folder := vosk_at_hand():
        os.environ["VOICECALLER_VOSK_MODEL"] = str(folder)


def pytest_collection_finish():
    """Modules, tests and grammars last the whole run, so looking for garbage in them is waste."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return _never_skipped((yield))


@pytest.hookimpl(wrapper=True)
def pytest_make_collect_report():
    return _never_skipped((yield))


def _never_skipped(report):
    if report.skipped:
        vars(report).pop("wasxfail", None)
        report.outcome = "failed"
        report.longrepr = f"Tests may not be skipped: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def _homes(tmp_path_factory):
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def _own_home(_homes, monkeypatch):
    """No test sees the developer's saved games, or another test's."""
    # Pytest's own mktemp lists every earlier folder to number the next.
    monkeypatch.setenv("VOICECALLER_HOME", tempfile.mkdtemp(dir=_homes))


@pytest.fixture(scope="session")
def models():
    if paths.own_vosk_model() is None:
        pytest.fail("There is no Vosk model. Run the tests with scripts/test.")
    found = hearing_models()
    assert found.notices == ()
    return found


@pytest.fixture(scope="session")
def vosk_model(models):
    return models.vosk


@pytest.fixture(scope="session")
def ears(models):
    assert intent_model(), "A model is missing. Run scripts/test."
    loaded = load_ears(models.vosk, models.moonshine, Understanding(intent_model()), pytest.fail)
    assert loaded.worker.is_working  # It loads on a thread that hides pytest.fail.
    return loaded


@pytest.fixture(scope="session")
def dictation(vosk_model):
    """Open dictation, which knows nothing of the game or of what to expect."""
    vosk.SetLogLevel(-1)
    model = vosk.Model(str(vosk_model))

    def transcribe(samples):
        recogniser = vosk.KaldiRecognizer(model, HEARING_RATE)
        recogniser.AcceptWaveform(samples.tobytes())
        return json.loads(recogniser.FinalResult())["text"]

    return transcribe


def _steady_voice(name):
    voice = Voice(voice_files(name), paths.models() / "test-speech", steady=True)
    yield voice
    voice.close()


@pytest.fixture(scope="session")
def caller_voice():
    yield from _steady_voice(DEFAULT_VOICE)


@pytest.fixture(scope="session")
def player_voice():
    yield from _steady_voice(PLAYER_VOICE)


@pytest.fixture
def virtual_card(request):
    """A 16 kHz mono card, unless parametrised indirectly with (rate, channels)."""
    with VirtualCard(*getattr(request, "param", ())) as card:
        yield card


@pytest.fixture
def default_card(virtual_card, monkeypatch):
    """The virtual card, made the default device of everything that the test starts."""
    for name, value in virtual_card.env.items():
        monkeypatch.setenv(name, value)
    return virtual_card


@pytest.fixture
def no_sound_devices(tmp_path, monkeypatch):
    """Hide the machine's own devices, if it has any."""
    (tmp_path / "alsa.conf").write_text("pcm.absent { type hw; card 31 }")
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(tmp_path / "alsa.conf"))
    monkeypatch.setenv("PULSE_SERVER", f"unix:{tmp_path}/none")
