"""Listening to a recording as if it were the room."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np

from voicecaller.dialogue.answers import Tokens
from voicecaller.hearing.events import Event, Heard
from voicecaller.hearing.listener import Listener
from voicecaller.sound import FRAME_SAMPLES, Frame, Samples

_SILENCE = np.zeros(FRAME_SAMPLES, np.int16)
_FLUSH_FRAMES = 8  # More than the front end holds back.
_HESITATION_SECONDS = 2.5


def overhear(listener: Listener, samples: Samples, played: Samples = _SILENCE) -> Iterator[Event]:
    """The events of a recording at HEARING_RATE, and of the silence after it.

    `played` is what the loudspeaker was sent from the same moment, and may be of any length.
    """
    frames = math.ceil(len(samples) / FRAME_SAMPLES) + _FLUSH_FRAMES
    sides = np.zeros((2, frames * FRAME_SAMPLES), np.int16)
    for side, sound in zip(sides, (samples, played[: len(samples)]), strict=True):
        side[: len(sound)] = sound
    for frame in map(Frame, *sides.reshape(2, frames, FRAME_SAMPLES)):
        yield from listener.hear(frame)
    while listener.in_speech:
        yield from listener.hear(Frame(_SILENCE, _SILENCE))


def first_acted_on(events: Iterable[Event]) -> Heard | None:
    """The first utterance that would be acted on, with any pieces of its read-back that follow.

    Failing that, the first that was heard at all.
    """
    heard = [event for event in events if isinstance(event, Heard)]
    acted_on = [each for each in heard if _is_acted_on(each)]
    if not acted_on:
        return replace(heard[0], intent=None) if heard else None
    whole = acted_on[0]
    for piece in heard[heard.index(whole) + 1 :]:
        so_far, more = whole.intent, piece.intent
        if not (so_far and more and more.sure) or piece.began > whole.ended + _HESITATION_SECONDS:
            continue
        read, added = so_far.first, more.first
        if not (isinstance(read, Tokens) and isinstance(added, Tokens)):
            break
        kept = read.tokens[: -1 if added.corrects else None]
        tokens = tuple(m for m in (*kept, *added.tokens) if m.token not in added.wrong)
        joined = replace(so_far, commands=(replace(read, tokens=tokens),))
        whole = Heard(f"{whole.text} {piece.text}", joined, whole.began, piece.ended)
    return whole


def _is_acted_on(heard: Heard) -> bool:
    intent = heard.intent
    if intent is None or not intent.sure:
        return False
    is_a_list = isinstance(intent.first, Tokens) and intent.tokens
    return not is_a_list or any(mention.sure for mention in intent.tokens)
