import pytest
from hypothesis import HealthCheck, settings

from tests.support.virtual_card import VirtualCard
from voicecaller import paths
from voicecaller.storage import models
from voicecaller.voice.speaker import Voice

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """No test sees the developer's saved games, or another test's."""
    monkeypatch.setenv("VOICECALLER_HOME", str(tmp_path_factory.mktemp("home")))


@pytest.fixture(scope="session")
def vosk_model():
    folder = paths.own_vosk_model()
    if folder is None:
        pytest.fail("VOICECALLER_VOSK_MODEL is not set. Run the tests with scripts/test.")
    return models.vosk_model()


def _steady_voice(name):
    voice = Voice(models.voice_files(name), paths.models() / "test-speech", steady=True)
    yield voice
    voice.close()


@pytest.fixture(scope="session")
def caller_voice():
    yield from _steady_voice(models.DEFAULT_VOICE)


@pytest.fixture(scope="session")
def player_voice():
    yield from _steady_voice(models.PLAYER_VOICE)


@pytest.fixture
def virtual_card(request):
    """A 16 kHz mono card, unless parametrised indirectly with (rate, channels)."""
    with VirtualCard(*getattr(request, "param", ())) as card:
        yield card
