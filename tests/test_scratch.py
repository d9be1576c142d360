import subprocess
import sys

import pytest

from voicecaller import paths
from voicecaller.scratch import scratch_folder


@pytest.fixture(autouse=True)
def _own_models(tmp_path, monkeypatch):
    monkeypatch.setenv("VOICECALLER_MODELS", str(tmp_path / "models"))


def test_folders_in_use_together_are_separate_and_are_deleted_afterwards():
    with scratch_folder() as first:
        (first / "mine").touch()
        with scratch_folder() as second:
            assert (list(second.iterdir()), (first / "mine").exists()) == ([], True)
    assert first.is_relative_to(paths.models())
    assert (first.exists(), second.exists()) == (False, False)


def test_what_kills_leave_does_not_pile_up():
    program = (
        "import os; from voicecaller.scratch import scratch_folder\n"
        "with scratch_folder() as folder: (folder / 'left').touch(); os.kill(os.getpid(), 9)"
    )
    for _ in range(3):
        subprocess.run([sys.executable, "-c", program])
        assert len(list(paths.models().rglob("left"))) == 1
    with scratch_folder():
        assert not list(paths.models().rglob("left"))


def test_a_models_folder_that_cannot_be_written_gives_way_to_the_home_folder():
    paths.models().touch()
    with scratch_folder() as folder:
        assert folder.is_relative_to(paths.home())
