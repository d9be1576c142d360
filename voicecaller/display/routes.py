"""The page's files, and the socket that carries the game out and lines and presses in."""

import asyncio
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pymupdf_fonts
from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from voicecaller.display import limits
from voicecaller.display.access import ROLE, Role, for_players
from voicecaller.display.feed import Feed
from voicecaller.display.presses import Press
from voicecaller.display.serving import cut_if_stalled

_PAGE = Path(__file__).with_name("page")
_CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_FONTS = {"regular.ttf": "figo", "bold.ttf": "figbo"}
"""FiraGO, which is narrower than most devices' own type, so that names can be larger."""
_MOST_BYTES_A_CHARACTER = 4
_PING_SECONDS = 20
"""A viewer that leaves a ping unanswered for half as long again is dropped."""


class Routes:
    def __init__(self, feed: Feed, on_line: Callable[[str | Press], None]) -> None:
        self._feed = feed
        self._on_line = on_line
        self._files = {f.name: f for f in _PAGE.iterdir() if f.suffix in _CONTENT_TYPES}
        self._lines = limits.line_limit()
        self._viewers = 0

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("", self._add_slash),
            web.get("/", self._file),
            web.get("/live", self._live),
            web.get("/{name}", self._file),
        ]

    @for_players
    async def _add_slash(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"{request.path}/")

    @for_players
    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info.get("name", "index.html")
        if name in _FONTS:
            return web.Response(body=pymupdf_fonts.myfont(_FONTS[name]), content_type="font/ttf")
        file = self._files.get(name)
        if file is None:
            raise web.HTTPNotFound
        content_type = _CONTENT_TYPES[file.suffix]
        return web.Response(body=file.read_bytes(), content_type=content_type, charset="utf-8")

    @for_players
    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        if self._viewers >= limits.MOST_VIEWERS:
            raise web.HTTPServiceUnavailable(text="The display has too many viewers; close one.")
        socket = web.WebSocketResponse(
            heartbeat=_PING_SECONDS,
            compress=False,
            max_msg_size=limits.LONGEST_LINE * _MOST_BYTES_A_CHARACTER + 1,
        )
        self._viewers += 1
        try:
            await socket.prepare(request)
            await self._converse(socket, request[ROLE], request.remote)
        finally:
            self._viewers -= 1
            cut_if_stalled(request)
        return socket

    async def _converse(
        self, socket: web.WebSocketResponse, role: Role, device: str | None
    ) -> None:
        sending = asyncio.create_task(self._send(socket, role))
        try:
            async for message in socket:
                if (sent := _line_or_press(message)) is None:
                    break
                if not self._lines.allows(device):
                    await _hang_up(socket, "Too many presses at once, so some were left out.")
                elif len(message.data) > limits.LONGEST_LINE:
                    await _hang_up(socket, "That line was too long, so it was left out.")
                elif isinstance(sent, Press):
                    self._on_line(replace(sent, role=role))
                    await socket.send_str("{}")  # One that is dropped gets no other reply.
                elif role is not Role.HOST:
                    await _hang_up(socket, "Only the host can type to the caller.")
                elif sent:
                    self._on_line(sent)
        finally:
            sending.cancel()

    async def _send(self, socket: web.WebSocketResponse, role: Role) -> None:
        with suppress(ConnectionError):
            async for message in self._feed.messages(role):
                await socket.send_str(message)


async def _hang_up(socket: web.WebSocketResponse, reason: str) -> None:
    """Drop whatever else this viewer has queued. The page shows the reason and reconnects."""
    await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=reason.encode(), drain=False)


def _line_or_press(message: WSMessage) -> str | Press | None:
    if message.type is WSMsgType.BINARY:
        return Press.parse(message.data)
    return _one_line(message.data) if message.type is WSMsgType.TEXT else None


def _one_line(text: str) -> str:
    """Control characters would let a viewer write to the terminal."""
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())
