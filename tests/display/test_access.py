"""What the players' link is refused by the server."""

from contextlib import closing
from urllib.parse import urlsplit

import pytest
from aiohttp import web

from tests.display.test_server import fetch
from voicecaller.display.access import takes_upload
from voicecaller.display.server import Display


async def _secret(_):
    return web.Response(text="secret")


@takes_upload(10)
async def _upload(request):
    return web.Response(body=await request.read())


@pytest.fixture
def served():
    routes = [web.get("/secret", _secret), web.post("/upload", _upload)]
    with closing(Display("0", print, routes=routes)) as display:
        yield display


def status(display, link, route, method="GET", body=None):
    return fetch(display, urlsplit(link).path + route, method, body).status


@pytest.mark.parametrize(("route", "method"), [("secret", "GET"), ("upload", "POST")])
def test_a_route_is_the_hosts_unless_it_says_otherwise(served, route, method):
    assert status(served, served.url, route, method) == 200
    assert status(served, served.players_url, route, method) == 403
    assert status(served, served.players_url, "") == 200


@pytest.mark.parametrize(("size", "expected"), [(10, 200), (11, 413)])
@pytest.mark.parametrize("is_declared", [True, False])
def test_an_upload_is_held_to_its_routes_size(served, size, expected, is_declared):
    body = bytes(size) if is_declared else iter([bytes(size)])
    assert status(served, served.url, "upload", "POST", body) == expected
