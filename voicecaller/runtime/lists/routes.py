"""The routes, all the host's alone. The reader and the printer are imported when first used."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from aiohttp import hdrs, web

from voicecaller.decks.limits import MAX_BYTES
from voicecaller.dialogue.state import State
from voicecaller.display.access import takes_upload
from voicecaller.errors import FlagError, UserError
from voicecaller.rules.game import Game
from voicecaller.runtime.errands import in_turn
from voicecaller.runtime.inbox import Inbox
from voicecaller.runtime.lists import editing, fields
from voicecaller.runtime.lists.audition import Audition
from voicecaller.runtime.lists.shelving import Shelving
from voicecaller.runtime.lists.sound_routes import SoundRoutes

if TYPE_CHECKING:
    from voicecaller.runtime.lists.printer import Printer

_Result = TypeVar("_Result")
_MOST_BYTES = MAX_BYTES + 1
"""The page cuts a file off here, so that the reader can refuse it in its own words."""


class Lists:
    def __init__(self, home: Path, inbox: Inbox, state: Callable[[], State | None]) -> None:
        self.restock: Callable[[], None] = lambda: None
        """Called on the conversation's thread after the stored decks have changed."""
        self.audition = Audition()
        self._shelving = Shelving(home, self._game)
        self._sounds = SoundRoutes(home, self._work, self._change)
        self._inbox = inbox
        self._state = state
        self._turns = asyncio.Lock()

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/decks", self._decks),
            web.get("/decks/brands", self._brands),
            web.get("/decks/open", self._open),
            web.post("/decks/read", self._read),
            web.post("/decks/check", self._check),
            web.post("/decks/say", self._say),
            web.post("/decks/save", self._save),
            web.post("/decks/remove", self._remove),
            web.get("/cards", self._card_choices),
            web.get("/cards/preview", self._preview),
            web.get("/cards/picture", self._picture),
            web.get("/cards/file", self._file),
            *self._sounds.table(),
        ]

    async def _decks(self, _: web.Request) -> web.Response:
        return await self._json(self._shelving.listed)

    async def _brands(self, _: web.Request) -> web.Response:
        return await self._json(editing.brands)

    async def _open(self, request: web.Request) -> web.Response:
        return await self._json(lambda: self._shelving.opened(request.query.get("name", "")))

    @takes_upload(_MOST_BYTES)
    async def _read(self, request: web.Request) -> web.Response:
        data, query = await request.read(), request.query
        name, choices = query.get("file", ""), query.get("choices", "{}")
        return await self._json(
            lambda: editing.read(data, name, fields.choices(fields.parsed(choices)))
        )

    @takes_upload(_MOST_BYTES)
    async def _check(self, request: web.Request) -> web.Response:
        sent = await request.read()
        return await self._json(lambda: editing.checked(fields.lines(fields.parsed(sent))))

    @takes_upload(_MOST_BYTES)
    async def _say(self, request: web.Request) -> web.Response:
        sent = await request.read()
        wav = await self._work(lambda: self.audition.call(fields.token(fields.parsed(sent))))
        return web.Response(body=wav, content_type="audio/wav")

    @takes_upload(_MOST_BYTES)
    async def _save(self, request: web.Request) -> web.Response:
        sent = await request.read()
        return await self._change(lambda: self._shelving.save(fields.parsed(sent)))

    async def _remove(self, request: web.Request) -> web.Response:
        return await self._change(lambda: self._shelving.remove(request.query.get("name", "")))

    async def _card_choices(self, _: web.Request) -> web.Response:
        return await self._json(lambda: self._printer().choices())

    async def _preview(self, request: web.Request) -> web.Response:
        return await self._json(lambda: self._printer().preview(request.query))

    async def _picture(self, request: web.Request) -> web.Response:
        png = await self._work(lambda: self._printer().picture(request.query))
        return web.Response(body=png, content_type="image/png")

    async def _file(self, request: web.Request) -> web.Response:
        name, content = await self._work(lambda: self._printer().file(request.query))
        headers = {hdrs.CONTENT_DISPOSITION: f'attachment; filename="{name}"'}
        return web.Response(body=content, content_type="application/octet-stream", headers=headers)

    def _printer(self) -> "Printer":
        from voicecaller.runtime.lists.printer import Printer

        return Printer(self._shelving, self._game())

    def _game(self) -> Game | None:
        state = self._state()
        return state.game if state else None

    async def _change(self, job: Callable[[], object]) -> web.Response:
        """The page's next request may be to play with what changed, so the conversation is told."""
        response = await self._json(job)
        # It is stored either way. While models are still being fetched, nothing is taking steps.
        with suppress(web.HTTPServiceUnavailable):
            await in_turn(self._inbox, lambda: self.restock())
        return response

    async def _json(self, job: Callable[[], object]) -> web.Response:
        return web.json_response(await self._work(job))

    async def _work(self, job: Callable[[], _Result]) -> _Result:
        """One at a time, so that two saves cannot take one name and the game keeps its core."""
        try:
            async with self._turns:
                return await asyncio.to_thread(job)
        except UserError as error:
            words = error.without_flags if isinstance(error, FlagError) else str(error)
            raise web.HTTPBadRequest(text=words) from error
