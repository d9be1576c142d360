"""The big display: a web server on a thread of its own, which never holds up the game."""

import io
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import segno
from aiohttp import web

from voicecaller.background import LoopThread
from voicecaller.display.access import Role
from voicecaller.display.address import Address
from voicecaller.display.feed import Feed
from voicecaller.display.files import PageFiles
from voicecaller.display.guard import add_headers, guard
from voicecaller.display.joining import Joining
from voicecaller.display.key import link_key, players_key
from voicecaller.display.live import Live
from voicecaller.display.moment import Moment
from voicecaller.display.naming import Json
from voicecaller.display.presses import Press
from voicecaller.display.seat import SpeakerSeat
from voicecaller.display.serving import serve
from voicecaller.display.view import views


class Display:
    """Serves the page at `url`, and `players_url`, until closed. Any thread may call its methods.

    `on_line` gets each typed line and each press. It is called on the server's thread, so it
    should only queue them. With a `key_file`, the link stays the same between runs.
    With a `certificate_file`, the link is to HTTPS, and a page may take the speaker's `seat`.
    `routes` are served too, with paths such as "/decks". See `access` for who may use them.
    """

    def __init__(
        self,
        address: str,
        on_line: Callable[[str | Press], None],
        key_file: Path | None = None,
        certificate_file: Path | None = None,
        routes: Iterable[web.RouteDef] = (),
    ) -> None:
        where = Address.parse(address)
        listener = where.listen()
        bound_to, port, *_ = listener.getsockname()
        key, tls = link_key(key_file), None
        if certificate_file:
            from voicecaller.display.certificate import Certificate

            tls = Certificate(certificate_file, where.certified_names(bound_to))
        keys = {Role.HOST: key, Role.PLAYERS: players_key(key)}
        site = f"{where.link_host(bound_to)}:{port}"
        self.url = f"{'https' if tls else 'http'}://{site}/{key}/"
        # Players need no microphone, so their phones are spared the certificate's warning.
        self.players_url = f"http://{site}/{keys[Role.PLAYERS]}/"
        self.seat = SpeakerSeat(tls)

        self._feed = Feed(views(Moment()))
        app = web.Application(middlewares=[guard(keys, where.names())])
        joining, live = Joining(self.players_url, where.is_loopback), Live(self._feed, on_line)
        own = (self.seat, joining, live, PageFiles())
        self.routes = [*routes, *(route for each in own for route in each.table())]
        app.add_routes(map(_behind_a_key, self.routes))
        app.on_response_prepare.append(add_headers)

        self._loop = LoopThread("display", partial(serve, app, listener, tls))
        self._loop.start()

    def qr_code(self) -> str:
        """The link, drawn in block characters for a terminal."""
        drawing = io.StringIO()
        segno.make_qr(self.url).terminal(drawing, compact=True)
        return drawing.getvalue().rstrip("\n")

    def show(self, moment: Moment) -> None:
        self._loop.soon(lambda: self._feed.show(views(moment)))

    def caption(self, caption: Json) -> None:
        self._loop.soon(lambda: self._feed.caption(caption))

    def close(self) -> None:
        self._loop.close()


def _behind_a_key(route: web.RouteDef) -> web.RouteDef:
    return web.RouteDef(route.method, f"/{{key}}{route.path}", route.handler, route.kwargs)
