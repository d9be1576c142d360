"""The checks that every request passes before any route sees it."""

import secrets
from collections.abc import Collection, Mapping
from urllib.parse import urlsplit

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware

from voicecaller.display import access, limits
from voicecaller.display.access import ROLE, Role

_HEADERS = {
    # Older browsers do not count a page's own socket as 'self'.
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "font-src 'self'; "
        "connect-src 'self' ws: wss:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


def guard(keys: Mapping[Role, str], host_names: Collection[str]) -> Middleware:
    # Refusals are counted apart, so that an old link left open cannot lock out a good one.
    requests, refusals = limits.request_limit(), limits.refusal_limit()

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        is_proper = _is_for_us(request, host_names) and _is_ours(request)
        role = _role(request, keys) if is_proper else None
        if not (requests if role else refusals).allows(request.remote):
            raise web.HTTPTooManyRequests(
                text="Too many requests; wait a moment.", headers={hdrs.RETRY_AFTER: "1"}
            )
        if role is None:
            raise web.HTTPForbidden(text="Open the whole link that voicecaller printed.")
        if not access.may_use(role, request.match_info.handler):
            raise web.HTTPForbidden(text="That needs the host's link, which voicecaller printed.")
        request[ROLE] = role
        return await handler(_within_its_size(request))

    return check


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _role(request: web.Request, keys: Mapping[Role, str]) -> Role | None:
    offered = request.rel_url.raw_path.removeprefix("/").partition("/")[0]
    if not offered.isascii():
        return None
    return next((role for role, key in keys.items() if secrets.compare_digest(offered, key)), None)


def _within_its_size(request: web.Request) -> web.Request:
    """A body that does not declare its length is cut off as it is read."""
    if not request.body_exists:
        return request
    most = access.largest_upload(request.match_info.handler)
    if not most:
        raise web.HTTPRequestEntityTooLarge(0, 0, text="That takes no upload.")
    if (size := request.content_length or 0) > most:
        too_large = f"That is too large; the most is {most / 1e6:.3g} MB."
        raise web.HTTPRequestEntityTooLarge(most, size, text=too_large)
    return request.clone(client_max_size=most)


def _is_for_us(request: web.Request, host_names: Collection[str]) -> bool:
    """Whether Host names this machine. Another site's name, pointed here, does not."""
    try:
        host = urlsplit(f"//{request.headers.get(hdrs.HOST, '')}").hostname
    except ValueError:
        return False
    arrived_at, *_ = request.get_extra_info("sockname", ("",))
    return host in host_names or host == arrived_at.removeprefix("::ffff:")


def _is_ours(request: web.Request) -> bool:
    """Whether the request is from our own page. Only a plain fetch may leave Origin out."""
    origin = request.headers.get(hdrs.ORIGIN)
    if origin is None:
        return hdrs.UPGRADE not in request.headers
    return origin == f"{request.scheme}://{request.host}"
