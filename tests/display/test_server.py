"""The real server on loopback, with plain HTTP and WebSocket clients."""

import asyncio
import http.client
import socket
from contextlib import ExitStack, asynccontextmanager, closing
from dataclasses import replace
from urllib.parse import urlsplit

import aiohttp
import pytest
import zxingcpp
from PIL import Image

from tests.display.games import moment_after
from tests.support.waiting import PATIENCE_SECONDS, wait_until
from voicecaller.display import feed, limits, live
from voicecaller.display.moment import Moment
from voicecaller.display.presses import Press
from voicecaller.display.server import Display

ROUTES = ("", "live", "main.js", "theme.css", "icon.svg", "bold.ttf", "missing")
_PRESS = b'{"button": "picked", "moment": "1.4", "made": 2.5, "picked": [2]}'
_SLIPS = ((b"[2]", b'["2"]'), (b"2.5", b"NaN"), (b"2.5", b"9" * 400))


def fetch(display, path=None, method="GET", body=None, **headers):
    link = urlsplit(display.url)
    with closing(http.client.HTTPConnection(link.netloc, timeout=PATIENCE_SECONDS)) as connection:
        connection.request(method, path or link.path, body, headers)
        response = connection.getresponse()
        response.body = response.read()
        return response


def origin(display):
    return f"http://{urlsplit(display.url).netloc}"


@asynccontextmanager
async def viewers(display, count=1, **options):
    options.setdefault("origin", origin(display))
    session = aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0))
    async with asyncio.timeout(PATIENCE_SECONDS), session:
        yield [await session.ws_connect(f"{display.url}live", **options) for _ in range(count)]


async def receive(viewer, part):
    while part not in (message := await viewer.receive_json()):
        pass
    return message[part]


def stalled_viewer(display):
    """Connects, and then never reads again: a tablet that has gone to sleep."""
    link = urlsplit(display.url)
    tablet = socket.create_connection((link.hostname, link.port), PATIENCE_SECONDS)
    tablet.sendall(
        f"GET {link.path}live HTTP/1.1\r\nHost: {link.netloc}\r\nOrigin: {origin(display)}\r\n"
        "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
        f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
    )
    assert tablet.recv(12) == b"HTTP/1.1 101"
    return tablet


def send_until_closed(display, texts):
    """The code that the server hangs up with."""

    async def scene():
        async with viewers(display) as (viewer,):
            for text in texts:
                await (viewer.send_str if isinstance(text, str) else viewer.send_bytes)(text)
            while not viewer.closed:
                await viewer.receive()
            return viewer.close_code

    return asyncio.run(scene())


def test_without_a_host_it_listens_on_loopback(display):
    assert urlsplit(display.url).hostname == "127.0.0.1"
    assert fetch(display).status == 200


def test_the_qr_code_scans_as_the_link(display):
    rows = display.qr_code().splitlines()
    light = [[c in lit for c in row] for row in rows for lit in ("█▀", "█▄")]
    picture = Image.frombytes(
        "L", (len(rows[0]), len(light)), bytes(255 * p for r in light for p in r)
    )
    enlarged = picture.resize([side * 4 for side in picture.size], Image.Resampling.NEAREST)
    assert zxingcpp.read_barcode(enlarged).text == display.url


@pytest.mark.parametrize("route", ROUTES)
def test_every_route_needs_the_whole_key(display, route):
    key = urlsplit(display.url).path.strip("/")
    for start in ("/", f"/{key[:-1]}/", f"/{key}x/", "/caf%C3%A9/"):
        assert fetch(display, start + route).status == 403


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize(
    "header",
    [
        {"Host": "other.example"},
        {"Host": "["},
        {"Origin": "http://other.example"},
        {"Origin": "null"},
    ],
)
def test_every_route_refuses_another_sites_host_or_origin(display, route, header):
    assert fetch(display, urlsplit(display.url).path + route, **header).status == 403


@pytest.mark.parametrize("stranger", [None, "http://other.example", "http://127.0.0.1:1"])
def test_the_socket_opens_only_for_the_displays_own_page(display, stranger):
    async def scene():
        async with viewers(display, origin=stranger):
            pass

    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        asyncio.run(scene())


def test_the_link_works_by_the_machines_name_and_without_its_last_stroke(display):
    link = urlsplit(display.url)
    assert fetch(display, Host=f"localhost:{link.port}").status == 200
    assert fetch(display, link.path[:-1]).getheader("Location") == link.path


def test_only_the_pages_own_files_are_served(display):
    for name in ("server.py", "../server.py", "..%2Fserver.py"):
        assert fetch(display, urlsplit(display.url).path + name).status == 404


def test_the_page_may_not_be_framed_or_pass_on_its_link(display):
    response = fetch(display)
    assert "frame-ancestors 'none'" in response.getheader("Content-Security-Policy")
    assert response.getheader("Referrer-Policy") == "no-referrer"


def test_uploads_and_long_headers_are_refused_without_a_word_on_the_terminal(display, capfd):
    assert fetch(display, method="POST", body="next").status == 413
    assert fetch(display, Cookie="x" * (limits.LONGEST_HEADER + 1)).status == 400
    assert capfd.readouterr() == ("", "")


def test_requests_are_rate_limited(lines, monkeypatch):
    limit = replace(limits.request_limit(), clock=lambda: 0)
    monkeypatch.setattr(limits, "request_limit", lambda: limit)
    with closing(Display("0", lines.put)) as display:
        statuses = [fetch(display).status for _ in range(limit.burst + 1)]
    assert statuses == [200] * limit.burst + [429]


def test_an_old_link_is_rate_limited_without_locking_out_the_right_one(display):
    assert {fetch(display, "/old/").status for _ in range(100)} == {403, 429}
    assert fetch(display).status == 200


def test_a_line_arrives_as_one_plain_line(display, lines):
    send_until_closed(display, [" \n", " Nescafé,\r\n\x1bTwix ", b"not text"])
    assert lines.get_nowait() == "Nescafé, Twix"
    assert lines.empty()


@pytest.mark.parametrize(
    "malformed",
    [b"[]", b"\xff", b"[" * 4000, b'{"button": 1}', *(_PRESS.replace(*slip) for slip in _SLIPS)],
    ids=range(7),
)
def test_a_press_arrives_as_a_press_and_anything_else_ends_the_connection(
    display, lines, malformed
):
    send_until_closed(display, [_PRESS, malformed])
    assert lines.get_nowait() == Press("picked", "1.4", 2.5, picked=(2,))
    assert lines.empty()


@pytest.mark.parametrize("excess", [1, 40_000])
def test_a_line_that_is_too_long_is_refused_whole(display, lines, excess):
    longest = "é" * limits.LONGEST_LINE
    send_until_closed(display, [longest, longest + "x" * excess])
    assert lines.get_nowait() == longest
    assert lines.empty()


def test_a_stuck_key_is_cut_off(display, lines):
    assert send_until_closed(display, ["next"] * 500) == aiohttp.WSCloseCode.POLICY_VIOLATION
    assert limits.line_limit().burst <= lines.qsize() < 250


def test_a_late_viewer_gets_the_game_and_the_latest_captions(display):
    moment = moment_after(3)
    display.show(moment)
    for number in range(feed.KEPT_CAPTIONS + 5):
        display.caption({"who": "caller", "text": str(number)})

    async def scene():
        async with viewers(display) as (viewer,):
            return await receive(viewer, "history"), await receive(viewer, "view")

    history, view = asyncio.run(scene())
    assert [int(line["text"]) for line in history] == list(range(5, feed.KEPT_CAPTIONS + 5))
    assert view["stage"]["headline"] == moment.game.called[-1]


def test_a_quiet_game_still_has_a_pulse(display, monkeypatch):
    monkeypatch.setattr(feed, "PULSE_SECONDS", 0.01)

    async def scene():
        async with viewers(display) as (viewer,):
            await receive(viewer, "view")
            return await viewer.receive_json()

    assert list(asyncio.run(scene())) == ["clock"]


def test_a_full_room_sees_a_call_and_one_more_is_turned_away(display):
    moment = moment_after(1)

    async def scene():
        async with viewers(display, limits.MOST_VIEWERS) as room:
            for viewer in room:
                await receive(viewer, "view")
            display.show(moment)
            seen = {(await receive(viewer, "view"))["stage"]["headline"] for viewer in room}
            with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
                async with viewers(display):
                    pass
            return seen

    assert asyncio.run(scene()) == set(moment.game.called)


def test_a_stalled_viewer_holds_up_neither_the_game_nor_others_nor_closing(display):
    async def scene():
        async with viewers(display) as (viewer,):
            await receive(viewer, "view")
            # 20 MB in all: more than the system will buffer for the stalled one.
            for number in range(200):
                caption = {"who": "caller", "text": f"{number:>100000}"}
                display.caption(caption)
                assert await receive(viewer, "captions") == [caption]

    with stalled_viewer(display):
        asyncio.run(scene())
        display.close()


def test_a_stalled_viewer_gives_up_its_place(display, monkeypatch):
    monkeypatch.setattr(live, "_PING_SECONDS", 0.2)
    monkeypatch.setattr(limits, "MOST_VIEWERS", 1)
    socket_route = f"{urlsplit(display.url).path}live"
    with stalled_viewer(display):
        for _ in range(200):
            display.caption({"who": "caller", "text": "x" * 100_000})
        # With a place free, a request that is not for a socket gets as far as being told so.
        wait_until(lambda: fetch(display, socket_route).status == 400, "a free place")


def test_connections_beyond_the_limit_are_closed_at_once(display, monkeypatch):
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 3)
    with ExitStack() as room:
        for _ in range(3):
            room.enter_context(stalled_viewer(display))
        with pytest.raises(ConnectionError):
            fetch(display)
    wait_until(lambda: _answers(display), "room to connect")


def _answers(display):
    try:
        return fetch(display).status == 200
    except ConnectionError:
        return False


def test_closing_frees_the_port_and_later_calls_are_harmless(display, lines):
    fetch(display)
    display.close()
    display.show(Moment())
    with closing(Display(str(urlsplit(display.url).port), lines.put)) as successor:
        assert fetch(successor).status == 200
        assert fetch(display).status == 403
