"""Which page is the speaker, and the socket that carries its sound."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from aiohttp import WSMsgType, web

from voicecaller.background import Mailbox
from voicecaller.display import limits
from voicecaller.display.access import ROLE, Role, for_players
from voicecaller.display.serving import cut_if_stalled

if TYPE_CHECKING:
    from voicecaller.display.certificate import Certificate

_PULSE_SECONDS = 1
_LAST_WORD_SECONDS = 1
_TAKEN = "taken"


class PageChannel:
    """One page's socket. Other threads use `receive`, `send` and `close`."""

    def __init__(self, page: str) -> None:
        self.page = page
        self._loop = asyncio.get_running_loop()
        self._inward = Mailbox[bytes | str]()
        self._outward = asyncio.Queue[bytes | str | None]()
        self._closed = asyncio.Event()

    @property
    def is_open(self) -> bool:
        return not self._closed.is_set()

    def receive(self, patience: float) -> bytes | str:
        return self._inward.take(patience)

    def send(self, message: bytes | str | None) -> None:
        self._soon(lambda: self._outward.put_nowait(message))

    def close(self) -> None:
        self._inward.end(ConnectionResetError())
        self.send(None)
        self._soon(self._closed.set)

    def give_way(self) -> None:
        self._inward.end(ConnectionAbortedError())
        self.send(_TAKEN)
        self.close()

    async def carry(self, socket: web.WebSocketResponse) -> None:
        """Until either end closes it."""
        sending = asyncio.create_task(self._send_all(socket))
        receiving = asyncio.create_task(self._receive_all(socket))
        try:
            await self._closed.wait()
            await asyncio.wait([sending], timeout=_LAST_WORD_SECONDS)
        finally:
            sending.cancel()
            receiving.cancel()

    def _soon(self, action: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # The display has closed.
            self._loop.call_soon_threadsafe(action)

    async def _receive_all(self, socket: web.WebSocketResponse) -> None:
        try:
            while (message := await socket.receive()).type in (WSMsgType.TEXT, WSMsgType.BINARY):
                self._inward.put(message.data)
        finally:
            self.close()

    async def _send_all(self, socket: web.WebSocketResponse) -> None:
        with suppress(ConnectionError):
            while (message := await self._next_outward()) is not None:
                if isinstance(message, str):
                    await socket.send_str(message)
                else:
                    await socket.send_bytes(message)

    async def _next_outward(self) -> bytes | str | None:
        """Lost Wi-Fi closes nothing, so the page listens for a pulse."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_PULSE_SECONDS):
                return await self._outward.get()
        return "pulse"


class SpeakerSeat:
    """One page holds it at a time. A tap takes it; a page that only reconnects does not."""

    def __init__(self, tls: "Certificate | None") -> None:
        """With no certificate, no page is asked to be the speaker."""
        self._tls = tls
        self._holder: PageChannel | None = None
        self._unmet: deque[PageChannel] = deque(maxlen=1)

    def next_page(self) -> PageChannel | None:
        """The page that has taken the seat since this was last asked, from any one thread."""
        return self._unmet.popleft() if self._unmet else None

    def table(self) -> list[web.RouteDef]:
        offer = web.get("/speaker.json", self._offer)
        sound = web.get("/sound", self._sound)
        authority = web.get("/voicecaller.crt", self._authority)
        return [offer, sound, authority] if self._tls else [offer]

    @for_players
    async def _offer(self, request: web.Request) -> web.Response:
        """A microphone can give any command, so only the host's page may be one."""
        return web.json_response({"wanted": bool(self._tls) and request[ROLE] is Role.HOST})

    async def _authority(self, _: web.Request) -> web.Response:
        assert self._tls
        return web.Response(body=self._tls.authority, content_type="application/x-x509-ca-cert")

    async def _sound(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(
            timeout=_LAST_WORD_SECONDS, compress=False, max_msg_size=limits.LONGEST_SOUND
        )
        await socket.prepare(request)
        channel = PageChannel(request.query.get("page", ""))
        self._seat(channel, is_tapped="take" in request.query)
        try:
            await channel.carry(socket)
        finally:
            cut_if_stalled(request)
        return socket

    def _seat(self, channel: PageChannel, is_tapped: bool) -> None:
        holder = self._holder
        if holder and holder.is_open and holder.page != channel.page:
            if not is_tapped:
                channel.give_way()
                return
            holder.give_way()
        elif holder:
            holder.close()
        self._holder = channel
        self._unmet.append(channel)
