import threading

import pytest

from tests.support.table import Table
from voicecaller import paths
from voicecaller.runtime.caller import Caller
from voicecaller.runtime.event_log import EventLog, Replies
from voicecaller.runtime.inbox import Inbox
from voicecaller.runtime.keeper import Keeper
from voicecaller.runtime.typed import TypedPlay


@pytest.mark.parametrize(
    ("said", "printed"),
    [([], ["(Not understood. Type help for choices.)"]), (["I can't."], ["I can't."])],
)
def test_a_line_is_marked_as_not_understood_only_if_it_got_no_reply(said, printed):
    events = [
        {"event": "heard", "text": "sing", "intent": None},
        *({"event": "said", "text": text} for text in said),
        *[{"event": "waiting"}] * 2,
    ]
    assert list(filter(None, map(Replies(), events))) == printed


def test_the_model_loads_unasked_and_listed_lines_do_not_wait_for_it():
    inbox, answered, waits = Inbox(), threading.Event(), []

    def load():
        inbox.offer("help")
        waits.append(answered.wait(10))
        inbox.is_closed = True

    log = EventLog(lambda event: event["event"] == "heard" and answered.set())
    caller = Caller(Table().state, Keeper(paths.home()), log)
    caller.understanding.load = load
    TypedPlay(caller, inbox).run()
    assert waits == [True]
