"""The players' link, for the page to show as a QR code and in writing."""

import io

import segno
from aiohttp import web

from voicecaller.display.access import for_players


class Joining:
    def __init__(self, link: str, is_local: bool) -> None:
        """`is_local` if no other device can open it."""
        self._link, self._is_local = link, is_local

    def table(self) -> list[web.RouteDef]:
        return [web.get("/joining.json", self._in_writing), web.get("/joining.svg", self._code)]

    @for_players
    async def _in_writing(self, _: web.Request) -> web.Response:
        return web.json_response({"link": self._link, "is_local": self._is_local})

    @for_players
    async def _code(self, _: web.Request) -> web.Response:
        drawing = io.BytesIO()
        segno.make_qr(self._link).save(drawing, kind="svg", light="white", omitsize=True)
        return web.Response(body=drawing.getvalue(), content_type="image/svg+xml")
