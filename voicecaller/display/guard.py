"""The checks that every request passes before any route sees it."""

import secrets
from collections.abc import Collection
from urllib.parse import urlsplit

from aiohttp import hdrs, web
from aiohttp.typedefs import Handler, Middleware

from voicecaller.display import limits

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


def guard(key: str, host_names: Collection[str]) -> Middleware:
    # Refusals are counted apart, so that an old link left open cannot lock out a good one.
    requests, refusals = limits.request_limit(), limits.refusal_limit()

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        welcome = _has_key(request, key) and _is_for_us(request, host_names) and _is_ours(request)
        if not (requests if welcome else refusals).allows(request.remote):
            raise web.HTTPTooManyRequests(
                text="Too many requests; wait a moment.", headers={hdrs.RETRY_AFTER: "1"}
            )
        if not welcome:
            raise web.HTTPForbidden(text="Open the whole link that voicecaller printed.")
        if request.body_exists:
            raise web.HTTPRequestEntityTooLarge(0, 0, text="The display takes no uploads.")
        return await handler(request)

    return check


async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _has_key(request: web.Request, key: str) -> bool:
    offered = request.rel_url.raw_path.removeprefix("/").partition("/")[0]
    return offered.isascii() and secrets.compare_digest(offered, key)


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
