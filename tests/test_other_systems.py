"""What differs on Windows and macOS, played here by stand-ins for those parts of the system."""

import ctypes
import subprocess
import sys
from types import SimpleNamespace

import pytest
import vosk

from voicecaller import espeak
from voicecaller.cli.speakers import open_device
from voicecaller.errors import UserError
from voicecaller.hearing.propose.kaldi import models

NOT_EVERYWHERE = ("resource", "pwd", "grp", "termios", "tty", "pty", "syslog", "aioesphomeapi")


def test_every_command_loads_without_the_modules_that_windows_or_an_intel_mac_lacks():
    program = (
        f"import sys; sys.modules.update(dict.fromkeys({NOT_EVERYWHERE})); "
        "from voicecaller.cli import main; sys.exit(main(['--help']))"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert (result.returncode, "deck" in result.stdout) == (0, True), result.stderr


def test_an_intel_mac_is_told_why_it_cannot_use_an_esphome_speaker(monkeypatch):
    monkeypatch.setitem(sys.modules, "aioesphomeapi", None)
    with pytest.raises(UserError, match=r"Intel Mac.*--satellite browser"):
        open_device("esphome://127.0.0.1", None, None)


@pytest.fixture
def home_of_jose(tmp_path):
    (tmp_path / "José").mkdir()
    (tmp_path / "JOS~1").symlink_to("José")
    return tmp_path / "José"


def be_windows(monkeypatch, has_short_names=True):
    def shorten(name, buffer, size):
        buffer.value = name.replace("José", "JOS~1") if has_short_names else name

    windll = SimpleNamespace(kernel32=SimpleNamespace(GetShortPathNameW=shorten))
    monkeypatch.setattr(ctypes, "windll", windll, raising=False)
    monkeypatch.setattr("voicecaller.c_paths.sys", SimpleNamespace(platform="win32"))


def test_on_windows_vosk_is_given_a_name_with_no_accent(home_of_jose, vosk_model, monkeypatch):
    names, open_model = [], vosk.Model
    monkeypatch.setenv("VOICECALLER_MODELS", str(home_of_jose))
    monkeypatch.setattr(vosk, "Model", lambda name: names.append(name) or open_model(name))
    be_windows(monkeypatch)
    assert models.load(vosk_model).vosk_model_find_word("bingo") > 0
    assert [name.isascii() for name in names] == [True]


def test_with_no_short_name_the_accent_is_blamed_and_not_the_model(
    home_of_jose, vosk_model, monkeypatch
):
    monkeypatch.setenv("VOICECALLER_MODELS", str(home_of_jose))
    be_windows(monkeypatch, has_short_names=False)
    with pytest.raises(UserError, match=r"José.*not plain ASCII. Set VOICECALLER_MODELS"):
        models.load(vosk_model)


@pytest.fixture
def espeak_opens(monkeypatch):
    """The name that a fresh eSpeak would be given for a folder. The process's own is left alone."""

    def name_for(folder):
        monkeypatch.setattr(espeak, "ESPEAK_DATA_DIR", folder)
        return espeak._phonemizer.__wrapped__()

    monkeypatch.setattr(espeak, "EspeakPhonemizer", str)
    return name_for


def test_on_windows_espeak_is_given_a_name_with_no_accent(home_of_jose, espeak_opens, monkeypatch):
    be_windows(monkeypatch)
    assert espeak_opens(home_of_jose) == str(home_of_jose.with_name("JOS~1"))


def test_on_a_mac_a_name_that_espeak_would_cut_short_gets_the_remedy(espeak_opens, monkeypatch):
    monkeypatch.setattr(espeak, "sys", SimpleNamespace(platform="darwin", maxsize=sys.maxsize))
    assert espeak_opens("/" + "é" * 79) == "/" + "é" * 79
    with pytest.raises(UserError, match=r"too long\. Install voicecaller in a folder with a short"):
        espeak_opens("/a" + "é" * 79)
