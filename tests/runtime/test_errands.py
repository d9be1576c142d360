import asyncio

import pytest
from aiohttp import web

from voicecaller.runtime import errands
from voicecaller.runtime.inbox import Inbox


def test_a_job_that_the_page_gave_up_on_is_still_done_in_its_turn(monkeypatch):
    monkeypatch.setattr(errands, "LATE_SECONDS", 0)
    inbox, done = Inbox(), []
    inbox.offer("next")
    with pytest.raises(web.HTTPServiceUnavailable):
        asyncio.run(errands.in_turn(inbox, lambda: done.append("job")))
    assert (inbox.take(), done) == ("next", [])
    assert (inbox.take(), done) == (None, ["job"])
