import re
import shutil
import sqlite3
import subprocess
import sys
from collections import deque
from contextlib import closing

import numpy as np
import pytest

from tests.support import sound
from tests.support.esphome import KEY, StandIn
from tests.support.phone import phones
from voicecaller import paths
from voicecaller.audio.resampling import resample
from voicecaller.audio.soundcheck import soundcheck
from voicecaller.cli import main
from voicecaller.cli.doctor import PHRASE, judge
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE, Frame
from voicecaller.storage.database import FILE_NAME, FORMAT
from voicecaller.storage.store import Store


class Room:
    """A device whose microphone hears noise, and the loudspeaker after a delay."""

    def __init__(self, gain=0.1, delay=0.2, noise=30, rattle=0):
        self._rattle = rattle
        self._gain = gain
        self._noise = iter(sound.hiss(20, noise).samples.reshape(-1, FRAME_SAMPLES))
        self._air = deque([0] * round(delay * HEARING_RATE))
        self._queued = deque()

    def play(self, clip):
        self._queued.extend(resample(clip, HEARING_RATE).samples.tolist())

    def read(self, timeout):
        played = [self._queued.popleft() if self._queued else 0 for _ in range(FRAME_SAMPLES)]
        self._air.extend(played)
        echo = np.array([self._air.popleft() for _ in played]) * self._gain
        echo += self._rattle * np.abs(echo)
        heard = (echo + next(self._noise)).clip(-32768, 32767)
        return Frame(heard.astype(np.int16), np.array(played, np.int16))


@pytest.fixture
def phrase(caller_voice):
    return caller_voice.render(PHRASE)


@pytest.fixture
def no_models(tmp_path, monkeypatch):
    """It also spares a test the seconds that they take to load."""
    monkeypatch.setenv("VOICECALLER_MODELS", str(tmp_path))
    monkeypatch.delenv("VOICECALLER_VOSK_MODEL")


def test_level_echo_and_delay_are_measured_truly(phrase):
    measured = soundcheck(Room(gain=0.1, delay=0.2, noise=33), phrase)
    assert measured.room_level == pytest.approx(-60, abs=0.5)
    assert measured.echo.gain == pytest.approx(-20, abs=0.5)
    assert measured.echo.delay == 0.2


def test_noise_is_not_taken_for_echo(phrase):
    assert soundcheck(Room(gain=0, noise=3000), phrase).echo is None


@pytest.mark.parametrize(
    ("room", "fixes"),
    [
        ({}, []),
        ({"gain": 0}, []),
        ({"gain": 0, "noise": 0}, ["Unmute it"]),
        ({"gain": 5}, ["Lower its gain"]),
        ({"noise": 3000}, ["Move away from the noise"]),
        ({"delay": 0.8}, ["Use a cable"]),
    ],
    ids=str,
)
def test_each_fault_of_the_room_gets_its_own_fix(phrase, room, fixes):
    findings = judge(soundcheck(Room(**room), phrase))
    problems = [finding.text for finding in findings if finding.is_problem]
    assert len(problems) == len(fixes)
    assert all(fix in problem for fix, problem in zip(fixes, problems, strict=True))


@pytest.mark.parametrize("rattle", [0, 2])
def test_an_echo_that_will_not_cancel_is_pointed_out(phrase, rattle):
    findings = judge(soundcheck(Room(rattle=rattle), phrase))
    assert any("take turns" in finding.text for finding in findings) == bool(rattle)


def test_a_supplied_model_that_will_not_load_is_a_problem(
    vosk_model, no_models, no_sound_devices, tmp_path, monkeypatch, capsys
):
    broken = shutil.copytree(vosk_model, tmp_path / "model")
    (broken / "am/final.mdl").write_bytes(b"cut short")
    monkeypatch.setenv("VOICECALLER_VOSK_MODEL", str(broken))
    assert main(["doctor"]) == 1
    assert "Problem: Vosk cannot load the model" in capsys.readouterr().out


@pytest.mark.parametrize(("is_newer", "fix"), [(True, "Upgrade"), (False, "will repair it")])
def test_a_save_that_will_not_open_is_a_problem_and_is_left_alone(
    no_models, no_sound_devices, is_newer, fix, capsys
):
    Store(paths.home())
    file = paths.home() / FILE_NAME
    with closing(sqlite3.connect(file)) as database:
        database.execute(f"PRAGMA user_version = {FORMAT + 1}")
    saved = file.read_bytes() if is_newer else b"junk" * 1000
    file.write_bytes(saved)
    main(["doctor"])
    assert re.match(f"Problem: .*{fix}", capsys.readouterr().out)
    assert file.read_bytes() == saved


def test_a_working_machine_is_declared_ready(default_card, vosk_model, capsys):
    default_card.add_echo()
    status = main(["doctor"])
    report = capsys.readouterr().out
    assert re.search(r"\d: pulse .*Level: .*Echo: [-+]\d+ dB.*Delay: \d+ ms", report, re.DOTALL)
    assert (status, report.splitlines()[-1]) == (0, "Ready to play.")


def test_an_esphome_speakers_missing_key_is_a_problem(no_models, capsys):
    with StandIn(KEY) as speaker:
        assert main(["doctor", "--satellite", speaker.uri]) == 1
    assert "Problem: The speaker needs its encryption key" in capsys.readouterr().out


@pytest.mark.real_time
def test_an_esphome_speaker_is_checked(vosk_model, monkeypatch, capsys):
    monkeypatch.setenv("VOICECALLER_ESPHOME_KEY", KEY)
    with StandIn(KEY) as speaker:
        assert main(["doctor", "--satellite", speaker.uri]) == 0
    assert "Echo: -6 dB" in capsys.readouterr().out


def test_a_browser_is_checked_once_its_page_is_tapped(virtual_card, vosk_model):
    flags = ("--satellite", "browser", "--display", "0")
    command = [sys.executable, "-m", "voicecaller", "doctor", *flags]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as doctor,
        phones(virtual_card) as open_phone,
    ):
        virtual_card.add_echo()
        link = next(line for line in doctor.stdout if line.startswith("Display: "))
        open_phone(link.split()[1]).tap()
        assert re.search(
            "Using a browser.\nLevel: .* dBFS during.*\nEcho: [-+]", doctor.stdout.read()
        )


def test_a_bare_machine_gets_every_fix_at_once(
    no_models, no_sound_devices, tmp_path, monkeypatch, capsys
):
    (tmp_path / "file").touch()
    monkeypatch.setenv("VOICECALLER_HOME", str(tmp_path / "file"))
    assert main(["doctor"]) == 1
    report = capsys.readouterr().out
    for fix in ("VOICECALLER_HOME", "en-us-0.15.zip as", "download --voice", "Plug in"):
        assert fix in report
    for model in ("Moonshine", "MiniLM"):
        assert f"{model} has not" in report
    assert report.endswith("Problems found: 6.\n")


def test_a_damaged_model_is_a_problem_and_is_left_alone(
    no_sound_devices, tmp_path, monkeypatch, capsys
):
    (tmp_path / "moonshine-base.onnx").write_bytes(b"cut short")
    monkeypatch.setenv("VOICECALLER_MODELS", str(tmp_path))
    assert main(["doctor"]) == 1
    report = capsys.readouterr().out
    assert re.search("Problem: Moonshine is damaged.*models download", report)
    assert (tmp_path / "moonshine-base.onnx").read_bytes() == b"cut short"


@pytest.mark.parametrize("flags", ["--satellite browser --input-device 1", "--display 0"])
def test_a_flag_that_would_do_nothing_is_refused(flags, capsys):
    assert main(["doctor", *flags.split()]) == 2
    assert "; leave " in capsys.readouterr().err


def test_an_unknown_device_is_bad_input_but_the_list_is_shown(no_models, default_card, capsys):
    assert main(["doctor", "--input-device", "teapot"]) == 2
    printed = capsys.readouterr()
    assert "teapot" in printed.err
    assert "pulse" in printed.out
