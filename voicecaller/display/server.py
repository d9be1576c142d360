"""The big display: a web server on a thread of its own, which never holds up the game."""

import asyncio
import io
import logging
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import segno
from aiohttp import web

from voicecaller.dialogue.expectation import Topic
from voicecaller.display import limits
from voicecaller.display.address import Address
from voicecaller.display.feed import Feed, Speaker
from voicecaller.display.guard import add_headers, guard
from voicecaller.display.key import link_key
from voicecaller.display.routes import Routes
from voicecaller.display.view import view
from voicecaller.rules.game import Game

_IDLE_CONNECTION_SECONDS = 5
_LAST_WORDS_SECONDS = 0.05
"""Time for the final view and caption to go out before the connections are cut."""

# A stray request must not print a traceback in the middle of a typed game.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class Display:
    """Serves the page at `url` until closed. Its methods may be called from any thread.

    `on_line` gets each line that a viewer types or presses. It is called on the server's thread,
    so it should only queue the line. With a `key_file`, the link stays the same between runs.
    """

    def __init__(
        self, address: str, on_line: Callable[[str], None], key_file: Path | None = None
    ) -> None:
        where = Address.parse(address)
        listener = where.listen()
        bound_to, port, *_ = listener.getsockname()
        key = link_key(key_file)
        self.url = f"http://{where.link_host(bound_to)}:{port}/{key}/"

        self._feed = Feed(view(None, Topic.IDLE, None))
        app = web.Application(middlewares=[guard(key, where.names())])
        app.add_routes(Routes(self._feed, on_line).table(key))
        app.on_response_prepare.append(add_headers)

        self._closing = asyncio.Event()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(
            target=self._run, args=(app, listener), name="display", daemon=True
        )
        self._thread.start()

    def qr_code(self) -> str:
        """The link, drawn in block characters for a terminal."""
        drawing = io.StringIO()
        segno.make_qr(self.url).terminal(drawing, compact=True)
        return drawing.getvalue().rstrip("\n")

    def show(self, game: Game | None, waiting_for: Topic, tagline: str | None) -> None:
        self._soon(lambda: self._feed.show(view(game, waiting_for, tagline)))

    def caption(self, who: Speaker, text: str) -> None:
        self._soon(lambda: self._feed.caption(who, text))

    def close(self) -> None:
        self._soon(self._closing.set)
        self._thread.join()

    def _soon(self, work: Callable[[], None]) -> None:
        with suppress(RuntimeError):  # Already closed.
            self._loop.call_soon_threadsafe(work)

    def _run(self, app: web.Application, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(_serve(app, listener, until=self._closing))


async def _serve(app: web.Application, listener: socket.socket, until: asyncio.Event) -> None:
    runner = web.AppRunner(
        app,
        logger=_log,
        access_log=None,
        keepalive_timeout=_IDLE_CONNECTION_SECONDS,
        max_line_size=limits.LONGEST_HEADER,
        max_field_size=limits.LONGEST_HEADER,
        lingering_time=0,
    )
    await runner.setup()
    http = runner.server
    assert http is not None

    def admit() -> asyncio.BaseProtocol:
        return http() if len(http.connections) < limits.MOST_CONNECTIONS else _TurnAway()

    server = await asyncio.get_running_loop().create_server(admit, sock=listener)
    await until.wait()
    server.close()
    await asyncio.sleep(_LAST_WORDS_SECONDS)
    for connection in http.connections:
        if connection.transport:
            connection.transport.abort()
    await runner.cleanup()


class _TurnAway(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()
