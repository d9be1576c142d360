"""Whether the microphone is too far from the players, which matters more than any model."""

import math
import statistics
from collections import deque
from collections.abc import Sequence

from voicecaller.hearing.segment.front_end import SoundMoment
from voicecaller.hearing.segment.utterance import Utterance

_JUST_AFTER = slice(3, 11)  # Frames after the speech, in which the room's noise and ringing remain.
# On the tuning split, the middle half of answers stood out by 12 to 17 dB on the table, and by 9.4
# to 10.7 dB across the room.
_LEAST_DECIBELS = 11.2
_FEWEST_ANSWERS, _MOST_ANSWERS = 3, 7


class Distance:
    def __init__(self) -> None:
        self._decibels: deque[float] = deque(maxlen=_MOST_ANSWERS)

    @property
    def is_known(self) -> bool:
        return len(self._decibels) >= _FEWEST_ANSWERS

    @property
    def is_too_great(self) -> bool:
        return self.is_known and statistics.median(self._decibels) < _LEAST_DECIBELS

    def note(self, answer: Utterance) -> None:
        """One that is faint or echoing stands out little from what follows it."""
        after = answer.moments[len(answer.moments) - answer.quiet_frames :][_JUST_AFTER]
        if after and not answer.is_over_the_caller:
            self._decibels.append(10 * math.log10(_power(answer.spoken) / _power(after)))


def _power(moments: Sequence[SoundMoment]) -> float:
    return 1 + statistics.fmean(float(each.raw @ each.raw) for each in moments)
