"""The page's files."""

from pathlib import Path

import pymupdf_fonts
from aiohttp import web

from voicecaller.display.access import ROLE, Role, for_players

_PAGE = Path(__file__).with_name("page")
_CONTENT_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_FONTS = {"regular.ttf": "figo", "bold.ttf": "figbo"}
"""FiraGO, which is narrower than most devices' own type, so that names can be larger."""
_HOSTS_SCRIPT = '<script type="module" src="host.js"></script>'


class PageFiles:
    def __init__(self) -> None:
        self._files = {f.name: f for f in _PAGE.iterdir() if f.suffix in _CONTENT_TYPES}

    def table(self) -> list[web.RouteDef]:
        """The last of them matches any name, so other routes come first."""
        return [
            web.get("", self._add_slash),
            web.get("/", self._page),
            web.get("/{name}", self._file),
        ]

    @for_players
    async def _add_slash(self, request: web.Request) -> web.Response:
        raise web.HTTPFound(f"{request.path}/")

    @for_players
    async def _page(self, request: web.Request) -> web.Response:
        page = self._files["index.html"].read_text(encoding="utf-8")
        page = page.replace('data-role=""', f'data-role="{request[ROLE]}"', 1)
        if request[ROLE] is not Role.HOST:
            page = page.replace(_HOSTS_SCRIPT, "")
        return web.Response(text=page, content_type="text/html")

    @for_players
    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        if name in _FONTS:
            return web.Response(body=pymupdf_fonts.myfont(_FONTS[name]), content_type="font/ttf")
        file = self._files.get(name)
        if file is None:
            raise web.HTTPNotFound
        content_type = _CONTENT_TYPES[file.suffix]
        return web.Response(body=file.read_bytes(), content_type=content_type, charset="utf-8")
