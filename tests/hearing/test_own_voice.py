"""The listener is never told the caller's words here, so it has only their sound to go by."""

import numpy as np
import pytest

from tests.hearing.echoes import LINES, drifted, echo_of
from tests.hearing.scenery import book, listening, speech
from voicecaller.dialogue.expectation import Topic
from voicecaller.hearing.events import Heard, Stir
from voicecaller.simulation.clips import overhear
from voicecaller.sound import HEARING_RATE

ORDERS = {"Wait.": "pause", "Bingo!": "bingo", "Full house!": "full_house", "Next.": "next"}
# Each takes what was played and how often the echo has been upset, and gives the echo.
ECHOES = {
    "steady": lambda played, _: echo_of(played, "a", 0.3),
    "drifting": lambda played, _: drifted(echo_of(played, "a", 0.3), -250),
    "slipping": lambda played, upsets: echo_of(played, "a", 0.3 + 0.011 * upsets),
    "jumping": lambda played, upsets: echo_of(played, "a", 0.3 + 0.13 * upsets),
    "jumping, in no room": lambda played, upsets: np.roll(played, 4800 - 700 * upsets),
    "moved": lambda played, upsets: echo_of(played, "ab"[upsets % 2], 0.3),
    "turned up and down": lambda played, upsets: echo_of(played, "a", 0.3) / (3 - 2 * (upsets % 2)),
}


def upset_echo(kind, played, moments):
    echo = ECHOES[kind](played, 0)
    for upsets, moment in enumerate(moments, 1):
        echo[moment:] = ECHOES[kind](played, upsets)[moment:]
    return echo


def events_over(ears, microphone, played):
    listener = listening(ears, book(Topic.PLAY))
    return list(overhear(listener, microphone.astype(np.int16), played))


def acts(events):
    return [event.intent.act for event in events if isinstance(event, Heard) and event.intent]


def test_the_orders_would_be_obeyed_if_they_were_not_its_own(ears):
    said = speech(*(part for order in ORDERS for part in (order, 1.5)), voice="slt")
    assert acts(events_over(ears, echo_of(said, "a", 0.3), 0 * said)) == [*ORDERS.values()]


@pytest.mark.parametrize("kind", ECHOES)
@pytest.mark.parametrize("seconds_in", [0, 0.4])
def test_its_own_orders_never_pause_or_stop_it(ears, kind, seconds_in):
    """The echo is upset just before each order comes back, or in the middle of it."""
    lines = [speech("Wait.", 1, *LINES, 1.5, voice="slt")]
    lines += [speech(order, 1.5, voice="slt") for order in ORDERS]
    played = np.concatenate(lines)
    moments = np.cumsum([len(line) for line in lines[:-1]]) + int(seconds_in * HEARING_RATE)
    events = events_over(ears, upset_echo(kind, played, moments), played)
    assert acts(events) == []
    assert Stir() not in events


@pytest.mark.parametrize("kind", ["steady", "drifting", "slipping"])
def test_a_players_wait_over_its_voice_pauses_it(ears, kind):
    played = speech(*LINES * 2, 1, voice="slt")
    player = speech(6, "Wait!", 9, gain=0.3)[: len(played)]
    echo = upset_echo(kind, played, [5 * HEARING_RATE])
    assert acts(events_over(ears, echo + player, played)) == ["pause"]


@pytest.mark.parametrize("rattle", [0, 1])
def test_it_takes_turns_only_when_cancelling_is_poor(ears, rattle):
    played = speech(*LINES * 2, voice="slt")
    shaken = played * np.random.default_rng(0).normal(1, rattle, len(played))
    listener = listening(ears, book(Topic.PLAY))
    events = list(overhear(listener, echo_of(shaken, "a", 0.1).astype(np.int16), played))
    assert (listener.taking_turns, acts(events)) == (rattle, [])


@pytest.mark.parametrize("question", ["Pick up your game of Logo Bingo?", "Was that Twix?"])
@pytest.mark.parametrize(("voice", "gap"), [("john", 0.1), ("slt", 0.3), ("rms", 0.6)])
def test_a_prompt_answer_on_a_speakerphone_is_not_taken_for_an_echo(ears, question, voice, gap):
    played = speech(question, voice="ljspeech")
    for word, act in (("Yes.", "yes"), ("No.", "no")):
        microphone = speech(len(played) / HEARING_RATE + gap, word, 1, voice=voice)
        assert acts(overhear(listening(ears, book(Topic.CONFIRM)), microphone, played)) == [act]
