"""The routes for recordings, all the host's alone."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any

from aiohttp import web

from voicecaller.decks.limits import MAX_BYTES
from voicecaller.decks.sounds.files import MOST_BYTES
from voicecaller.display.access import takes_upload
from voicecaller.display.naming import Json
from voicecaller.runtime.lists import fields, sounds


class SoundRoutes:
    def __init__(
        self,
        home: Path,
        work: Callable[[Callable[[], Any]], Awaitable[Any]],
        change: Callable[[Callable[[], Json]], Awaitable[web.Response]],
    ) -> None:
        """`work` runs a job in its turn, off the server's thread. `change` then tells the game."""
        self._home = home
        self._work = work
        self._change = change

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/sounds/limits", self._limits),
            web.post("/sounds/cut", self._cut),
            web.post("/sounds/read", self._read),
            web.get("/sounds/play", self._play),
            web.get("/sounds/numbers", self._numbers),
            web.post("/sounds/numbers/add", self._add_numbers),
            web.post("/sounds/numbers/remove", self._remove_numbers),
        ]

    async def _limits(self, _: web.Request) -> web.Response:
        return web.json_response(sounds.limits())

    @takes_upload(MOST_BYTES)
    async def _cut(self, request: web.Request) -> web.Response:
        content = None if "is_too_large" in request.query else await request.read()
        file, start = request.query.get("file", ""), request.query.get("start", "")
        return await self._json(lambda: sounds.received(self._home, content, file, start))

    @takes_upload(2 * MAX_BYTES)
    async def _read(self, request: web.Request) -> web.Response:
        """The body is the uploads, as one line of JSON, and then the list."""
        uploads, _, data = (await request.read()).partition(b"\n")
        file, choices = request.query.get("file", ""), request.query.get("choices", "{}")

        def read() -> Json:
            chosen = fields.choices(fields.parsed(choices))
            return sounds.read(fields.parsed(uploads), data, file, chosen)

        return await self._json(read)

    async def _play(self, request: web.Request) -> web.Response:
        wav = await self._work(lambda: sounds.wav(self._home, request.query.get("copy", "")))
        return web.Response(body=wav, content_type="audio/wav")

    async def _numbers(self, request: web.Request) -> web.Response:
        return await self._json(lambda: sounds.numbers(self._home, request.query.get("game", "")))

    @takes_upload(MAX_BYTES)
    async def _add_numbers(self, request: web.Request) -> web.Response:
        game, sent = request.query.get("game", ""), await request.read()
        return await self._change(lambda: sounds.add_numbers(self._home, game, fields.parsed(sent)))

    async def _remove_numbers(self, request: web.Request) -> web.Response:
        game, token = request.query.get("game", ""), request.query.get("token", "")
        return await self._change(lambda: sounds.remove_numbers(self._home, game, token))

    async def _json(self, job: Callable[[], Json]) -> web.Response:
        return web.json_response(await self._work(job))
