"""What the service's own process does when it cannot play."""

import signal
import subprocess
import sys
from contextlib import contextmanager

import launch
import pytest

from tests.support.waiting import wait_until
from voicecaller import paths
from voicecaller.storage.lock import only_copy


@contextmanager
def service(journal, *flags):
    command = [sys.executable, launch.__file__, "--as-service", *flags]
    with journal.open("w") as out, subprocess.Popen(command, stdout=out, stderr=out) as process:
        try:
            yield process
        finally:
            process.kill()


def test_it_waits_for_the_device_in_silence_and_then_has_itself_restarted(
    default_card, monkeypatch, capfd
):
    waits = []

    def sleep(seconds):
        waits.append(seconds)
        if len(waits) == 3:
            default_card.start()

    default_card.kill()
    monkeypatch.setattr(launch, "sleep", sleep)
    assert launch.serve(["--input-device", "pulse", "--output-device", "pulse"]) == 2
    assert waits == [3, 3, 3]
    cause, notice = capfd.readouterr().err.splitlines()
    assert ("'pulse'" in cause, notice) == (True, "Waiting for the sound device.")


@pytest.mark.parametrize(
    ("flags", "notice"), [((), "Waiting for"), (("--pace", "1"), "Trying again in 25 s")]
)
def test_no_wait_holds_up_a_stop(no_sound_devices, tmp_path, flags, notice):
    with service(journal := tmp_path / "journal", *flags) as process:
        wait_until(lambda: notice in journal.read_text(), "the wait to begin")
        process.terminate()
        assert process.wait(10) == -signal.SIGTERM  # systemd counts this as a clean stop.


def test_a_refusal_that_is_spoken_aloud_is_not_soon_repeated(no_sound_devices, monkeypatch):
    waits = []
    monkeypatch.setattr(launch, "sleep", waits.append)
    with only_copy(paths.home()):
        assert launch.serve([]) == 2
    assert waits == [300]
