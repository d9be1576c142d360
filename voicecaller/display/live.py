"""The socket that carries the game out, and lines, presses and choices of seat in."""

import asyncio
import json
import secrets
import time
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from aiohttp import WSCloseCode, WSMsgType, web

from voicecaller.display import limits
from voicecaller.display.access import ROLE, Role, for_players
from voicecaller.display.feed import Feed
from voicecaller.display.forms import RefusedError
from voicecaller.display.presses import Press
from voicecaller.display.serving import cut_if_stalled
from voicecaller.display.sitting import Viewer
from voicecaller.rules.players import LONGEST_NAME

_PING_SECONDS = 20
"""A viewer that leaves a ping unanswered for half as long again is dropped."""


class Live:
    def __init__(self, feed: Feed, on_line: Callable[[str | Press], None]) -> None:
        self._feed = feed
        self._on_line = on_line
        self._lines = limits.line_limit()

    def table(self) -> list[web.RouteDef]:
        return [web.get("/live", self._live)]

    @for_players
    async def _live(self, request: web.Request) -> web.WebSocketResponse:
        """A page that reconnects asks for its seat in the address, so as never to be without it."""
        seats = self._feed.seats
        kept = 0 if request[ROLE] is Role.HOST else limits.KEPT_FOR_THE_HOST
        if len(seats) + kept >= limits.MOST_VIEWERS:
            raise web.HTTPServiceUnavailable(text="The display has too many viewers; close one.")
        socket = web.WebSocketResponse(
            heartbeat=_PING_SECONDS, compress=False, max_msg_size=limits.LONGEST_PRESS
        )
        screen = request.query.get("screen") or secrets.token_hex()
        viewer = Viewer(request[ROLE], screen, request.remote)
        try:
            with seats.visit(viewer):
                await socket.prepare(request)
                if player := request.query.get("seat"):
                    seats.sit(viewer, player[:LONGEST_NAME])
                await self._converse(socket, viewer)
        finally:
            cut_if_stalled(request)
        return socket

    async def _converse(self, socket: web.WebSocketResponse, viewer: Viewer) -> None:
        sending = asyncio.create_task(self._send(socket, viewer))
        try:
            async for message in socket:
                if not self._lines.allows(viewer.address):
                    await _hang_up(socket, "Too many presses at once, so some were left out.")
                elif message.type is WSMsgType.TEXT:
                    await self._take_line(socket, viewer, message.data)
                elif message.type is WSMsgType.BINARY and self._take(viewer, message.data):
                    await socket.send_str("{}")  # One that is dropped gets no other reply.
                else:
                    break
        finally:
            sending.cancel()

    async def _take_line(self, socket: web.WebSocketResponse, viewer: Viewer, text: str) -> None:
        if viewer.role is not Role.HOST:
            await _hang_up(socket, "Only the host can type to the caller.")
        elif len(text) > limits.LONGEST_LINE:
            await _hang_up(socket, "That line was too long, so it was left out.")
        elif line := _one_line(text):
            self._on_line(line)

    def _take(self, viewer: Viewer, message: bytes) -> bool:
        """False if it is nothing that the page sends."""
        try:
            fields = json.loads(message)
        except (ValueError, RecursionError):
            return False
        match fields:
            case {"sit": str(player)}:
                self._feed.seats.sit(viewer, player[:LONGEST_NAME] or None)
            case {"free": str(player)}:
                self._feed.seats.free(viewer, player)
            case _ if press := Press.parse(fields):
                if viewer.role is Role.HOST or (viewer.player and press.player == viewer.player):
                    self._pass_on(viewer, press, is_form="values" in fields)
            case _:
                return False
        return True

    def _pass_on(self, viewer: Viewer, press: Press, is_form: bool) -> None:
        if is_form:
            tell = partial(self._tell, asyncio.get_running_loop(), viewer)
            press = replace(press, tell=tell)
        self._on_line(replace(press, role=viewer.role, arrived=time.monotonic()))

    def _tell(
        self, loop: asyncio.AbstractEventLoop, viewer: Viewer, refusal: RefusedError | None
    ) -> None:
        """From the conversation's thread."""
        outcome = vars(refusal) if refusal else {}
        with suppress(RuntimeError):  # The display has closed.
            loop.call_soon_threadsafe(self._feed.tell, viewer, outcome)

    async def _send(self, socket: web.WebSocketResponse, viewer: Viewer) -> None:
        with suppress(ConnectionError):
            async for message in self._feed.messages(viewer):
                await socket.send_str(message)


async def _hang_up(socket: web.WebSocketResponse, reason: str) -> None:
    """Drop whatever else this viewer has queued. The page shows the reason and reconnects."""
    await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=reason.encode(), drain=False)


def _one_line(text: str) -> str:
    """Control characters would let a viewer write to the terminal."""
    return " ".join("".join(" " if unicodedata.category(c) == "Cc" else c for c in text).split())
