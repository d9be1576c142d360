"""Steps of a game played aloud in real time. `say(game, words)` speaks into its microphone."""

import contextlib

from tests.support.running_game import typed
from tests.support.waiting import wait_until
from voicecaller import paths
from voicecaller.sound import HEARING_RATE
from voicecaller.storage.store import Store

LOGO = ("--game", "logo", "--players", "red,green", "--seed", "1")
MANUAL = ("--pace", "manual")


def remember(settings):
    with contextlib.closing(Store(paths.home())) as store:
        store.save_settings(settings)


def saved_calls(count):
    """Leave an unfinished game behind, which is quicker than listening to its calls."""
    events = typed(["ready", *["next"] * (count - 1)], *LOGO)
    return [event["token"] for event in events if event["event"] == "call"]


def resume(game, say):
    game.waiting_for("resume")
    say(game, "Yes.")
    game.waiting_for("play")


def claim_corners(game, say, tokens):
    """Answer whatever the caller asks, as red, until the verdict."""
    answers = {
        "player": "Red.",
        "claim_type": "Four corners.",
        "readback": ", ".join(tokens) + ".",
    }
    for _ in range(8):
        event = game.next("waiting", "verdict")
        if event["event"] == "verdict":
            return event
        if event["for"] == "confirm":
            say(game, "Yes." if set(event.get("tokens", ())) <= set(tokens) else "No.")
        else:
            say(game, answers[event["for"]])
    raise AssertionError("The caller never ran out of questions")


def until_quiet(recorded):
    wait_until(lambda: not recorded().samples[-HEARING_RATE // 2 :].any(), "quiet")
    return recorded().samples
