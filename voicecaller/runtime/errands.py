"""Handing a job from the display's server to the conversation, which alone may touch the game."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from aiohttp import web

from voicecaller.display.presses import LATE_SECONDS
from voicecaller.runtime.inbox import Inbox

_Result = TypeVar("_Result")


async def in_turn(inbox: Inbox, job: Callable[[], _Result]) -> _Result:
    """Run `job` on the conversation's thread, after whatever is already in its inbox.

    If that takes too long, the page is told so, and the job is still done when its turn comes.
    """
    answer = Future[_Result]()
    answer.set_running_or_notify_cancel()  # So that giving up the wait cannot cancel it.
    inbox.offer(lambda: answer.set_result(job()))
    try:
        return await asyncio.wait_for(asyncio.wrap_future(answer), LATE_SECONDS)
    except TimeoutError:
        raise web.HTTPServiceUnavailable(text="The caller is not answering. Try again.") from None
