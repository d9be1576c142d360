import contextlib
import json
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from wyoming.audio import AudioChunk
from wyoming.event import read_event, write_event
from wyoming.ping import Ping

from tests.support import sound
from tests.support.satellite import RealSatellite
from tests.support.waiting import PATIENCE_SECONDS, wait_until
from voicecaller.audio.device import Lost, Restored
from voicecaller.audio.satellite import OUTPUT_RATE, Satellite
from voicecaller.errors import UserError

pytestmark = pytest.mark.real_time


class ScriptedPeer:
    """The far end of a Satellite's connection, for saying what the real program never would."""

    def __init__(self, connection):
        connection.settimeout(PATIENCE_SECONDS)
        self.socket = connection
        self.pipe = connection.makefile("rwb")

    def stream(self, audio=bytes(3200), rate=16_000, width=2, channels=1):
        write_event(AudioChunk(rate, width, channels, audio).event(), self.pipe)

    def send(self, data):
        with contextlib.suppress(ConnectionError):
            self.socket.sendall(data)

    def next_event(self):
        return read_event(self.pipe)


@contextlib.contextmanager
def connected(**shape):
    with socket.create_server(("127.0.0.1", 0)) as server, ThreadPoolExecutor() as pool:
        opening = pool.submit(Satellite, f"tcp://127.0.0.1:{server.getsockname()[1]}")
        with server.accept()[0] as connection:
            peer = ScriptedPeer(connection)
            assert peer.next_event().type == "run-satellite"
            peer.stream(bytes(4800), **shape)
            with contextlib.closing(opening.result()) as device, peer.pipe:
                yield device, peer


def header(**fields):
    return json.dumps({"type": "audio-chunk"} | fields).encode() + b"\n"


def chunk(size=640, **shape):
    data = {"rate": 16_000, "width": 2, "channels": 1} | shape
    return header(data=data, payload_length=size) + bytes(size)


def test_the_real_satellite_plays_listens_and_hushes(virtual_card):
    with (
        RealSatellite(virtual_card) as satellite,
        contextlib.closing(Satellite(satellite.uri)) as device,
        virtual_card.recording() as recorded,
    ):
        ticket = device.play(sound.tone(440, 30))
        virtual_card.speak(sound.tone(1000, 0.5))
        wait_until(lambda: sound.sounding_seconds(recorded().samples) > 0.3, "the tone")
        device.hush()
        frames = sound.frames_until(device, lambda frame: frame.finished == ticket)
        frames += sound.frames_for(device, 1)
        wait_until(lambda: not recorded().samples[-4000:].any(), "silence")
        played = recorded().samples
    assert sound.pitch(sound.microphone(frames)) == pytest.approx(1000, abs=10)
    assert sound.pitch(played) == pytest.approx(440, abs=10)
    reference = sound.sounding_seconds(sound.loudspeaker(frames))
    assert sound.sounding_seconds(played) == pytest.approx(reference, abs=0.2)
    assert reference < 10


def test_a_satellite_that_is_switched_on_late_is_waited_for(virtual_card):
    satellite = RealSatellite(virtual_card)
    with contextlib.closing(Satellite(satellite.uri)) as device:
        assert isinstance(device.read(0), Lost)
        with satellite:
            assert sound.until_link(device, Restored)
        assert sound.until_link(device, Lost)


@pytest.mark.parametrize(
    ("rate", "width", "channels"), [(44_100, 2, 2), (48_000, 3, 2), (48_000, 4, 1)]
)
def test_the_microphone_may_have_any_usual_format(rate, width, channels):
    wide = np.repeat(sound.tone(1000, 0.1, rate).samples.astype("<i4") << 16, channels)
    audio = wide.view(np.uint8).reshape(-1, 4)[:, -width:].tobytes()
    with connected(rate=rate, width=width, channels=channels) as (device, peer):
        for _ in range(5):
            peer.stream(audio, rate, width, channels)
        heard = sound.microphone(sound.frames_for(device, 0.3))
    assert sound.pitch(heard) == pytest.approx(1000, abs=5)
    assert heard.max() == pytest.approx(8000, rel=0.1)


def test_speech_is_sent_no_faster_than_the_satellite_records():
    with connected() as (device, peer):
        device.play(sound.tone(440, 30))
        for _ in range(5):
            peer.stream()
        write_event(Ping("over").event(), peer.pipe)
        start, *chunks, pong = [peer.next_event() for _ in range(7)]
    assert (start.type, pong.type, pong.data["text"]) == ("audio-start", "pong", "over")
    seconds = sum(len(event.payload) for event in chunks) / 2 / OUTPUT_RATE
    assert seconds == pytest.approx(0.5 + 0.1)


def test_after_a_network_hiccup_the_stream_is_ended_to_clear_its_backlog():
    with connected() as (device, peer):
        device.play(sound.tone(440, 0.1))
        peer.stream()
        assert peer.next_event().type == "audio-start"
        time.sleep(1)
        for _ in range(10):
            peer.stream()
        assert [peer.next_event().type for _ in range(7)][-2:] == ["audio-chunk", "audio-stop"]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (header(payload_length=10**12), "oversized"),
        (header(data_length=10**9), "oversized"),
        (b"x" * 300_000, "oversized"),
        (b"HTTP/1.1 400 Bad Request\r\n", "not speaking"),
        (b"[1, 2]\n", "not speaking"),
        (b"{}\n", "not speaking"),
        (b"[" * 100_000 + b"\n", "not speaking"),
        (header(payload_length="many"), "not speaking"),
        (header(payload_length=2) + b"ab", "without its format"),
        (chunk(rate=0), "not supported"),
        (chunk(rate="fast"), "not supported"),
        (chunk(width=0), "not supported"),
        (chunk(channels=10**6), "not supported"),
        (chunk(size=641), "not supported"),
        (chunk(size=100_000), "not supported"),
        (chunk(rate=8000), "changed rate"),
        (header(type="chatter") * 3000, "not streaming"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_peer_that_breaks_the_protocol_is_dropped(data, reason, caplog):
    with connected() as (device, peer):
        peer.send(data)
        assert sound.until_link(device, Lost)
    assert reason in caplog.text


def test_a_flood_of_sound_is_taken_in_at_about_real_time():
    with connected() as (device, peer):
        started = time.monotonic()
        peer.send(chunk(size=16_000) * 9)
        sound.frames_for(device, 4.2)
        assert time.monotonic() - started > 1


@pytest.mark.parametrize(
    "uri",
    [
        *("", "localhost:1", "tcp://localhost", "tcp://:1", "tcp://localhost:99999"),
        *("tcp://localhost:port", "http://localhost:1", "stdio://", "tcp://[::1", "tcp://a..b:1"),
    ],
)
def test_a_bad_address_is_refused_with_the_right_form(uri):
    with pytest.raises(UserError, match="tcp://HOST:PORT"):
        Satellite(uri)
