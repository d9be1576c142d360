"""Decides where utterances begin and end."""

from collections import deque

from voicecaller.hearing.segment.enhancer import DELAY_SECONDS, SPEAKING
from voicecaller.hearing.segment.front_end import FrontEnd, SoundMoment
from voicecaller.hearing.segment.utterance import Utterance
from voicecaller.sound import FRAME_SECONDS, Frame

_ONSET_FRAMES = 3
_LEAD_IN_FRAMES = 12
_AFTER_MONOLOGUE = 0.1  # Seconds of quiet.
_MONOLOGUE_SECONDS = 12.0
_LONGEST_SECONDS = 25.0
_OVER_TALK = 10.0  # A shout has this many times the power of the talk that it breaks into.


class Segmenter:
    def __init__(self) -> None:
        self.front_end = FrontEnd()
        self.utterance: Utterance | None = None
        """The one under way."""
        self._recent: deque[SoundMoment] = deque(maxlen=_LEAD_IN_FRAMES + _ONSET_FRAMES)
        self._speech_frames = 0

    def hear(self, frame: Frame, now: float, last_pause: float, is_talk: bool) -> Utterance | None:
        """The utterance that has just ended, if one has.

        `last_pause` seconds of quiet end it. So does a much louder voice, if it `is_talk`.
        """
        moment, then = self.front_end.clean(frame), now - DELAY_SECONDS
        self._recent.append(moment)
        self._speech_frames = self._speech_frames + 1 if moment.speech > SPEAKING else 0
        utterance = self.utterance
        if utterance is None:
            if self._speech_frames >= _ONSET_FRAMES:
                self._begin(then)
            return None
        if is_talk and _is_shouted_down(utterance, moment):
            self._begin(then)
            return utterance
        utterance.add(moment, then)
        if not _is_over(utterance, now - utterance.began, last_pause):
            return None
        self.utterance, self._speech_frames = None, 0
        return utterance

    def _begin(self, now: float) -> None:
        recent, began = list(self._recent), max(0.0, now - _ONSET_FRAMES * FRAME_SECONDS)
        self.utterance = Utterance(recent[:-_ONSET_FRAMES], began)
        for moment in recent[-_ONSET_FRAMES:]:
            self.utterance.add(moment, now)


def _is_shouted_down(utterance: Utterance, moment: SoundMoment) -> bool:
    earlier = utterance.spoken[:-_LEAD_IN_FRAMES]
    return (
        len(earlier) >= _LEAD_IN_FRAMES
        and moment.power > utterance.loudest
        and moment.power > _OVER_TALK * max(before.power for before in earlier)
    )


def _is_over(utterance: Utterance, seconds: float, last_pause: float) -> bool:
    enough = _AFTER_MONOLOGUE if seconds > _MONOLOGUE_SECONDS else last_pause
    return utterance.quiet_for >= enough or seconds > _LONGEST_SECONDS
