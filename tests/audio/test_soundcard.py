import contextlib
import os
import signal

import numpy as np
import pytest

from tests.support import sound
from tests.support.waiting import wait_until
from voicecaller.audio.device import Lost, Restored
from voicecaller.audio.driver import _IDLE_AFTER_SECONDS
from voicecaller.audio.soundcard import NoMicrophone, SoundCard, devices
from voicecaller.errors import UserError

SHAPES = [(rate, channels) for rate in (16_000, 44_100, 48_000) for channels in (1, 2)]
every_shape = pytest.mark.parametrize("virtual_card", SHAPES, indirect=True, ids=str)


@pytest.fixture
def device(default_card):
    with contextlib.closing(SoundCard(None, None)) as device:
        yield device


def assert_sound_goes_both_ways(default_card, device):
    with default_card.recording() as recorded:
        ticket = device.play(sound.tone(440, 0.3, rate=22_050))
        default_card.speak(sound.tone(1000, 0.3))
        frames = sound.frames_until(device, lambda frame: frame.finished == ticket)
        frames += sound.frames_for(device, 0.1)
        while sound.sounding_seconds(sound.microphone(frames)) < 0.2:
            frames += sound.frames_until(device, lambda frame: frame.microphone.any())
        wait_until(lambda: sound.sounding_seconds(recorded().samples) > 0.2, "the tone")
        assert sound.pitch(recorded().samples) == pytest.approx(440, abs=10)
    assert sound.pitch(sound.microphone(frames)) == pytest.approx(1000, abs=10)
    assert sound.pitch(sound.loudspeaker(frames)) == pytest.approx(440, abs=10)
    assert sound.sounding_seconds(sound.loudspeaker(frames)) == pytest.approx(0.3, abs=0.021)


@every_shape
def test_a_device_that_gives_only_zeros_is_kept_and_one_that_goes_or_freezes_is_reopened(
    default_card, device
):
    assert not sound.microphone(sound.frames_for(device, 0.5)).any()
    assert_sound_goes_both_ways(default_card, device)
    for break_it, mend_it in (
        (default_card.kill, default_card.start),
        (default_card.freeze, default_card.thaw),
    ):
        break_it()
        assert sound.until_link(device, Lost)
        mend_it()
        assert sound.until_link(device, Restored)
        assert_sound_goes_both_ways(default_card, device)


def test_sound_still_flows_once_blocks_are_passed_on_in_batches(default_card, device):
    sound.frames_for(device, _IDLE_AFTER_SECONDS + 1)
    assert_sound_goes_both_ways(default_card, device)


@pytest.mark.parametrize("rates", [(16_000, 16_000), (48_000, 48_000), (16_000, 48_000)], ids=str)
def test_devices_that_accept_one_rate_only_are_opened_at_it(
    default_card, rates, tmp_path, monkeypatch
):
    monkeypatch.setenv("PYTHONPATH", str(strict_hardware(tmp_path, *rates)))
    with contextlib.closing(SoundCard(None, None)) as device:
        assert f"in at {rates[0]} Hz" in device.description
        assert f"out at {rates[1]} Hz" in device.description
        assert_sound_goes_both_ways(default_card, device)


def strict_hardware(folder, input_rate, output_rate):
    """PulseAudio accepts any rate, so make sounddevice refuse as a USB speakerphone does."""
    (folder / "sitecustomize.py").write_text(f"""
import sounddevice

def strict(stream, *rates):
    def opened(**settings):
        if any(rate != settings["samplerate"] for rate in rates):
            raise sounddevice.PortAudioError("Invalid sample rate")
        return stream(**settings)
    return opened

query = sounddevice.query_devices
own_rate = {{"input": {input_rate}, "output": {output_rate}}}
sounddevice.query_devices = lambda name, kind=None: query(name, kind) | {{
    "default_samplerate": own_rate.get(kind)
}}
sounddevice.RawStream = strict(sounddevice.RawStream, {input_rate}, {output_rate})
sounddevice.RawInputStream = strict(sounddevice.RawInputStream, {input_rate})
sounddevice.RawOutputStream = strict(sounddevice.RawOutputStream, {output_rate})
""")
    return folder


def test_clips_follow_one_another_without_a_gap(device):
    tickets = [device.play(sound.tone(500, 0.13)) for _ in range(3)]
    played = sound.loudspeaker(sound.frames_until(device, lambda frame: frame.finished == 3))
    assert tickets == [1, 2, 3]
    assert np.ptp(np.flatnonzero(np.abs(played) > 500)) == pytest.approx(0.39 * 16_000, abs=20)


def test_hush_cuts_the_clip_and_drops_the_queue(device):
    device.play(sound.tone(440, 20))
    last = device.play(sound.tone(880, 20))
    sound.frames_until(device, lambda frame: frame.loudspeaker.any())
    device.hush()
    rest = sound.frames_until(device, lambda frame: frame.finished == last)
    assert sound.sounding_seconds(sound.loudspeaker(rest)) < 2
    assert sound.sounding_seconds(sound.loudspeaker(sound.frames_for(device, 0.2))) == 0


def test_clips_caught_by_a_loss_are_dropped_and_count_as_finished(default_card, device):
    device.play(sound.tone(440, 20))
    default_card.kill()
    assert sound.until_link(device, Lost)
    last = device.play(sound.tone(440, 20))
    default_card.start()
    assert sound.until_link(device, Restored)
    frames = sound.frames_for(device, 0.2)
    assert frames[0].finished == last
    assert not sound.loudspeaker(frames).any()


def test_a_crash_of_portaudio_is_only_a_lost_link(device):
    os.kill(device._connection._driver._process.pid, signal.SIGKILL)
    assert sound.until_link(device, Lost)
    assert sound.until_link(device, Restored)


def test_a_stream_that_portaudio_drops_is_restarted_unnoticed(default_card, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("""
import itertools, sounddevice

def faltering(callback, stream=sounddevice.RawStream, blocks=itertools.count(), **settings):
    def called(*arguments):
        if next(blocks) in (0, 10):
            raise sounddevice.CallbackAbort
        callback(*arguments)
    return stream(callback=called, **settings)

sounddevice.RawStream = faltering
""")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with contextlib.closing(SoundCard(None, None)) as device:
        assert_sound_goes_both_ways(default_card, device)


def test_closing_a_frozen_device_leaves_nothing_running(default_card, device):
    driver = device._connection._driver._process
    default_card.freeze()
    device.close()
    assert driver.poll() is not None


def test_a_device_is_chosen_by_name_or_number(default_card):
    (pulse,) = [device for device in devices() if device.name == "pulse"]
    with contextlib.closing(SoundCard("PULS", str(pulse.number))) as device:
        assert device.description.count("pulse") == 2


@pytest.mark.parametrize("name", ["teapot", "99", "9" * 30])
def test_an_unknown_device_is_refused_by_name(default_card, name):
    with pytest.raises(UserError, match=f"No output device matches '{name}'.*doctor"):
        SoundCard(None, name)


def test_with_no_microphone_typed_play_and_the_demo_are_offered(no_sound_devices):
    with pytest.raises(NoMicrophone, match=r"no microphone.*--text.*demo"):
        SoundCard(None, None)


def test_without_portaudio_the_command_to_install_it_is_named(tmp_path, monkeypatch):
    hide = "import ctypes.util\nctypes.util.find_library = lambda name: None\n"
    (tmp_path / "sitecustomize.py").write_text(hide)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    with pytest.raises(NoMicrophone, match="apt-get install libportaudio2"):
        SoundCard(None, None)
