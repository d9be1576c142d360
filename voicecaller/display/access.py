"""Who may use a route. It is the host's alone, and takes no upload, unless it says otherwise."""

from collections.abc import Callable
from enum import StrEnum
from typing import TypeVar

from aiohttp import web

_Handler = TypeVar("_Handler", bound=Callable[..., object])


class Role(StrEnum):
    """Whose link a request came by."""

    HOST = "host"
    PLAYERS = "players"


ROLE = web.RequestKey("role", Role)


def for_players(handler: _Handler) -> _Handler:
    """Opens a route to the players' link. `request[ROLE]` tells the two apart."""
    vars(handler)["is_for_players"] = True
    return handler


def takes_upload(most_bytes: int) -> Callable[[_Handler], _Handler]:
    """Lets a route be sent a body of up to this size."""

    def mark(handler: _Handler) -> _Handler:
        vars(handler)["most_bytes"] = most_bytes
        return handler

    return mark


def may_use(role: Role, handler: object) -> bool:
    return role is Role.HOST or getattr(handler, "is_for_players", False)


def largest_upload(handler: object) -> int:
    return getattr(handler, "most_bytes", 0)
