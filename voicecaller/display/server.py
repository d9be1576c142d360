"""The big display: a web server on a thread of its own, which never holds up the game."""

import io
from collections.abc import Callable
from functools import partial
from pathlib import Path

import segno
from aiohttp import web

from voicecaller.background import LoopThread
from voicecaller.display.address import Address
from voicecaller.display.feed import Feed
from voicecaller.display.guard import add_headers, guard
from voicecaller.display.key import link_key
from voicecaller.display.moment import Moment
from voicecaller.display.naming import Json
from voicecaller.display.presses import Press
from voicecaller.display.routes import Routes
from voicecaller.display.seat import SpeakerSeat
from voicecaller.display.serving import serve
from voicecaller.display.view import view


class Display:
    """Serves the page at `url` until closed. Its methods may be called from any thread.

    `on_line` gets each typed line and each press. It is called on the server's thread, so it
    should only queue them. With a `key_file`, the link stays the same between runs.
    With a `certificate_file`, the link is to HTTPS, and a page may take the speaker's `seat`.
    """

    def __init__(
        self,
        address: str,
        on_line: Callable[[str | Press], None],
        key_file: Path | None = None,
        certificate_file: Path | None = None,
    ) -> None:
        where = Address.parse(address)
        listener = where.listen()
        bound_to, port, *_ = listener.getsockname()
        key, tls = link_key(key_file), None
        if certificate_file:
            from voicecaller.display.certificate import Certificate

            tls = Certificate(certificate_file, where.certified_names(bound_to))
        self.url = f"{'https' if tls else 'http'}://{where.link_host(bound_to)}:{port}/{key}/"
        self.seat = SpeakerSeat(tls)

        self._feed = Feed(view(Moment()))
        app = web.Application(middlewares=[guard(key, where.names())])
        app.add_routes([*self.seat.table(key), *Routes(self._feed, on_line).table(key)])
        app.on_response_prepare.append(add_headers)

        self._loop = LoopThread("display", partial(serve, app, listener, tls))
        self._loop.start()

    def qr_code(self) -> str:
        """The link, drawn in block characters for a terminal."""
        drawing = io.StringIO()
        segno.make_qr(self.url).terminal(drawing, compact=True)
        return drawing.getvalue().rstrip("\n")

    def show(self, moment: Moment) -> None:
        self._loop.soon(lambda: self._feed.show(view(moment)))

    def caption(self, caption: Json) -> None:
        self._loop.soon(lambda: self._feed.caption(caption))

    def close(self) -> None:
        self._loop.close()
