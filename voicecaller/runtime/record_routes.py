"""The record, for the host's page: winners, the league, exports, a group's list, and deleting."""

import asyncio
import re
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from aiohttp import hdrs, web

from voicecaller.dialogue.command import Command
from voicecaller.dialogue.erasing import Delete
from voicecaller.dialogue.grouping import ListMembers
from voicecaller.dialogue.intents import Intent
from voicecaller.display import record as shown
from voicecaller.display.access import takes_upload
from voicecaller.display.forms import RefusedError
from voicecaller.display.player_fields import Names
from voicecaller.errors import UserError
from voicecaller.language.sheets import league_sheet, winners_sheet
from voicecaller.rules.groups import Group, group_named
from voicecaller.rules.record import Scope, month_numbered
from voicecaller.rules.variants import NUMBERS
from voicecaller.runtime.errands import in_turn
from voicecaller.runtime.inbox import Inbox, Pressed
from voicecaller.storage.history import Record
from voicecaller.storage.store import peek_record

_Result = TypeVar("_Result")
_GAMES_AT_A_TIME = 20
_MOST_BYTES_OF_NAMES = 64 * 1024


class RecordRoutes:
    """It reads the save itself. Changes go through the conversation, which holds games too."""

    def __init__(self, home: Path, inbox: Inbox) -> None:
        self._home, self._inbox = home, inbox

    def table(self) -> list[web.RouteDef]:
        return [
            web.get("/record", self._page),
            web.get("/record/league.csv", self._league),
            web.get("/record/winners.csv", self._winners),
            web.post("/record/members", self._list_members),
            web.post("/record/delete", self._delete),
        ]

    async def _page(self, request: web.Request) -> web.Response:
        scope, skip = _scope(request), request.query.get("skip", "0")
        if not re.fullmatch("[0-9]{1,9}", skip):
            raise web.HTTPBadRequest(text="Give skip as a number of games.")

        def read(record: Record) -> object:
            found = record.find(scope, _GAMES_AT_A_TIME, int(skip))
            return shown.page(found, record.groups(), record.months(scope.group), record.damaged)

        return web.json_response(await self._read(read))

    async def _league(self, request: web.Request) -> web.Response:
        scope = _scope(request)
        return _download("league", scope, league_sheet(await self._read(lambda r: r.league(scope))))

    async def _winners(self, request: web.Request) -> web.Response:
        scope = _scope(request)
        entries = await self._read(lambda record: record.entries(scope))
        return _download("winners", scope, await asyncio.to_thread(winners_sheet, entries))

    @takes_upload(_MOST_BYTES_OF_NAMES)
    async def _list_members(self, request: web.Request) -> web.Response:
        name = (await self._group(request)).name
        lines = (await request.read()).decode(errors="replace").splitlines()
        try:
            players = Names("names", "Players", NUMBERS).read(lines).players
        except RefusedError as refusal:
            raise web.HTTPBadRequest(text="\n".join(refusal.reasons)) from refusal
        if not players:
            raise web.HTTPBadRequest(text="Give at least one name, or delete the group.")
        await self._have_done(f"players of {name}", ListMembers(name, players))
        if (await self._group(request)).players != players:
            raise web.HTTPInternalServerError(text="The list could not be saved. Check the disk.")
        return web.Response()

    async def _delete(self, request: web.Request) -> web.Response:
        key = request.query.get("game")
        group = None if key else (await self._group(request)).name
        await self._have_done(f"delete {group or 'a game'}", Delete(group=group, key=key))
        scope = Scope(group, key=key)
        if await self._read(lambda r: r.keys(scope) or group_named(group, r.groups())):
            raise web.HTTPConflict(
                text="Nothing was deleted. If that game is in play, end it first."
            )
        return web.Response()

    async def _group(self, request: web.Request) -> Group:
        if group := group_named(request.query.get("group"), await self._read(Record.groups)):
            return group
        raise web.HTTPNotFound(text="There is no such group any more.")

    async def _have_done(self, words: str, command: Command) -> None:
        """The inbox is taken in order, so what follows the command shows that it is over."""
        self._inbox.offer(lambda: Pressed(words, Intent.of(command), 0))
        await in_turn(self._inbox, lambda: None)

    async def _read(self, job: Callable[[Record], _Result]) -> _Result:
        def read() -> _Result:
            with peek_record(self._home) as record:
                return job(record)

        try:
            return await asyncio.to_thread(read)
        except UserError as error:
            raise web.HTTPInternalServerError(text=str(error)) from error


def _scope(request: web.Request) -> Scope:
    month = request.query.get("month")
    try:
        return Scope(request.query.get("group") or None, month_numbered(month) if month else None)
    except ValueError:
        raise web.HTTPBadRequest(text="Give a month as in 2026-12.") from None


def _download(what: str, scope: Scope, text: str) -> web.Response:
    """With a byte order mark, without which Excel garbles a name such as Zoë."""
    about = " ".join(filter(None, (scope.group, what, scope.period and scope.period.name)))
    name = "-".join(re.findall("[a-z0-9]+", about.lower()))
    headers = {hdrs.CONTENT_DISPOSITION: f'attachment; filename="{name}.csv"'}
    body = text.encode("utf-8-sig")
    return web.Response(body=body, content_type="text/csv", charset="utf-8", headers=headers)
