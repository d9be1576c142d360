"""The unit that scripts/install-service writes."""

import configparser
import getpass
import subprocess
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "scripts" / "install-service"


def unit(*flags, **options):
    return subprocess.run([SCRIPT, "--print", *flags], capture_output=True, text=True, **options)


def settings(*flags):
    parser = configparser.ConfigParser(interpolation=None)
    parser.read_string(unit(*flags).stdout)
    return parser


@pytest.mark.parametrize("flags", [(), ("--input-device", 'Jabra "510" 100% $HOME \\ ;')])
def test_systemd_finds_no_fault_in_the_unit(tmp_path, flags):
    file = tmp_path / "voicecaller.service"
    file.write_text(unit(*flags).stdout)
    verdict = subprocess.run(["systemd-analyze", "verify", file], capture_output=True, text=True)
    assert verdict.returncode == 0, verdict.stderr
    assert file.name not in verdict.stderr


def test_it_starts_at_boot_as_the_installer_and_never_stops_restarting():
    written = settings()
    assert written["Install"]["WantedBy"] == "multi-user.target"
    assert written["Service"]["User"] == getpass.getuser()
    assert written["Service"]["Restart"] == "always"
    assert written["Unit"]["StartLimitIntervalSec"] == "0"


def test_flags_and_folders_reach_the_program_as_they_were_typed(monkeypatch):
    monkeypatch.setenv("VOICECALLER_HOME", "/srv/my games")
    service = settings("--deck", '50% "off" $5')["Service"]
    assert service["ExecStart"].endswith(r'.py" "--as-service" "--deck" "50%% \"off\" $$5"')
    assert '"VOICECALLER_HOME=/srv/my games"' in service["Environment"]


def test_a_flag_cannot_add_a_line_to_the_unit():
    result = unit("--deck", "a\nUser=root")
    assert (result.returncode, result.stdout) == (2, "")


def test_nor_can_the_folder_that_it_is_run_from(tmp_path):
    (folder := tmp_path / "a\nUser=root").mkdir()
    result = unit(cwd=folder)
    assert (result.returncode, result.stdout) == (2, "")


@pytest.mark.parametrize("flag", ["--new", "--text"])
def test_a_flag_that_a_service_cannot_use_is_refused_but_not_inside_a_value(flag):
    refused = unit("--game", "logo", flag)
    assert (refused.returncode, refused.stdout, flag in refused.stderr) == (2, "", True)
    assert unit("--deck", f"my {flag} box").returncode == 0
