"""The speaker's socket, met by a client that is not the page."""

import asyncio
import contextlib

import aiohttp
import pytest

from tests.support import sound
from voicecaller.audio.browser import BrowserSpeaker
from voicecaller.audio.device import Lost, Restored
from voicecaller.display import limits
from voicecaller.display.server import Display

HELLO = '{"rate": 16000}'


@pytest.fixture
def secure(tmp_path):
    with contextlib.closing(Display("0", print, certificate_file=tmp_path / "pem")) as served:
        yield served


def origin_of(display):
    return "/".join(display.url.split("/")[:3])


def converse(url, origin, *messages):
    """Send the messages, and wait to be hung up on."""

    async def talk():
        async with (
            aiohttp.ClientSession() as session,
            session.ws_connect(url, origin=origin, ssl=False) as socket,
        ):
            for message in messages:
                await (socket.send_str if isinstance(message, str) else socket.send_bytes)(message)
            async for _ in socket:
                pass

    asyncio.run(talk())


def test_the_sound_needs_the_key_and_the_pages_own_origin(secure):
    ours = origin_of(secure)
    for url, origin in [
        (f"{ours}/{'k' * 22}/sound?take", ours),
        (f"{secure.url}sound?take", "https://elsewhere.example"),
        (f"{secure.url}sound?take", ours.replace("https:", "http:")),
        (f"{secure.url}sound?take", None),
    ]:
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            converse(url, origin)
    assert secure.seat.next_page() is None


def test_a_plain_display_takes_no_sound():
    with (
        contextlib.closing(Display("0", print)) as plain,
        pytest.raises(aiohttp.WSServerHandshakeError, match="404"),
    ):
        converse(f"{plain.url}sound?take", origin_of(plain))


@pytest.mark.parametrize(
    ("messages", "cause"),
    [
        (['{"rate": 1}'], "rate"),
        (["[" * 50_000], "rate"),
        ([bytes(1284)], "rate"),
        ([HELLO, bytes(1283)], "not supported"),
        ([HELLO, bytes(8)], "not supported"),
        ([HELLO, '{"trouble": ["my own words"]}'], "not supported"),
        ([HELLO, bytes(limits.LONGEST_SOUND + 4)], "dropped"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_page_that_breaks_the_rules_is_dropped_and_the_next_is_served(secure, messages, cause):
    with contextlib.closing(BrowserSpeaker(secure.seat.next_page)) as device:
        device.read(0)
        with contextlib.suppress(ConnectionError):
            converse(f"{secure.url}sound?take", origin_of(secure), *messages)
        assert cause in sound.until_link(device, Lost).cause
        converse(f"{secure.url}sound?take", origin_of(secure), HELLO, bytes(1284), "{}")
        sound.until_link(device, Restored)
        assert sound.frames_for(device, 0.02)
