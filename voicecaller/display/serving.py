"""Taking connections: HTTP, and HTTPS on the same port, so that an old link keeps working."""

import asyncio
import logging
import socket
from contextlib import suppress
from typing import TYPE_CHECKING

from aiohttp import web

from voicecaller.display import limits

if TYPE_CHECKING:
    from voicecaller.display.certificate import Certificate

_IDLE_CONNECTION_SECONDS = 5
_LAST_WORDS_SECONDS = 0.05
"""Time for the final view and caption to go out before the connections are cut."""
_OUT_OF_FILES_SECONDS = 0.1
_TLS_HANDSHAKE = b"\x16"

# A stray request must not print a traceback in the middle of a typed game.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


async def serve(app: web.Application, listener: socket.socket, tls: "Certificate | None") -> None:
    """Until it is cancelled."""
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
    try:
        with listener:
            await _accept(listener, http, tls)
    finally:
        await asyncio.sleep(_LAST_WORDS_SECONDS)
        for connection in http.connections:
            if connection.transport:
                connection.transport.abort()
        await runner.cleanup()


def cut_if_stalled(request: web.Request) -> None:
    """Closing a socket politely would wait for ever on a page that has stopped reading."""
    if request.transport and request.transport.get_write_buffer_size():
        request.transport.abort()


async def _accept(listener: socket.socket, http: web.Server, tls: "Certificate | None") -> None:
    listener.setblocking(False)
    arriving: set[asyncio.Task[None]] = set()
    while True:
        await _readable(listener)
        try:
            connection, _ = listener.accept()
        except OSError:
            await asyncio.sleep(_OUT_OF_FILES_SECONDS)
            continue
        if len(http.connections) + len(arriving) >= limits.MOST_CONNECTIONS:
            connection.close()
        else:
            arriving.add(task := asyncio.create_task(_admit(connection, http, tls)))
            task.add_done_callback(arriving.discard)


async def _admit(connection: socket.socket, http: web.Server, tls: "Certificate | None") -> None:
    # A browser that distrusts the certificate hangs up in the handshake, which is no fault here.
    with connection, suppress(OSError):
        async with asyncio.timeout(_IDLE_CONNECTION_SECONDS):
            context = None
            if tls:
                await _readable(connection)
                if connection.recv(1, socket.MSG_PEEK) == _TLS_HANDSHAKE:
                    context = tls.context()
            handed_over = socket.socket(fileno=connection.detach())
            await asyncio.get_running_loop().connect_accepted_socket(http, handed_over, ssl=context)


async def _readable(connection: socket.socket) -> None:
    loop, is_ready = asyncio.get_running_loop(), asyncio.Event()
    loop.add_reader(connection, is_ready.set)
    try:
        await is_ready.wait()
    finally:
        loop.remove_reader(connection)
