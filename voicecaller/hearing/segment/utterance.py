"""One stretch of speech, as it grows."""

from collections.abc import Iterable

import numpy as np

from voicecaller.hearing.segment.enhancer import SPEAKING
from voicecaller.hearing.segment.front_end import SoundMoment
from voicecaller.hearing.segment.spectra import Floats
from voicecaller.sound import FRAME_SAMPLES, FRAME_SECONDS

_FAINT = 10**-2.0  # Of the loudest frame's power: anything fainter is someone else, or the room.
# At 0.9 and 6 frames, one word in ten was lost in a measured kitchen.
_CLEARLY, _LEAST_CLEAR_FRAMES = 0.75, 5
_OVER_BACKGROUND = 2.0  # In power. A kitchen's speech peaks at about 25 times its noise.


class Utterance:
    def __init__(self, lead_in: Iterable[SoundMoment], began: float) -> None:
        self.began = self.ended = began
        self.quiet_frames = 0
        self.loudest = 1.0
        self.spoken: list[SoundMoment] = []
        self.moments = list(lead_in)
        self.lead_in = len(self.moments)

    @property
    def seconds(self) -> float:
        return self.ended - self.began

    @property
    def quiet_for(self) -> float:
        return self.quiet_frames * FRAME_SECONDS

    @property
    def is_speech(self) -> bool:
        """Whether it is clear enough, and loud enough, to be a player and not a clatter."""
        clear = sum(moment.speech > _CLEARLY for moment in self.spoken)
        background = self.moments[-1].background
        return clear >= _LEAST_CLEAR_FRAMES and self.loudest > _OVER_BACKGROUND * background

    @property
    def is_over_the_caller(self) -> bool:
        """Whether an echo was due for most of it."""
        return 2 * sum(moment.echo_power is not None for moment in self.spoken) > len(self.spoken)

    def add(self, moment: SoundMoment, now: float) -> None:
        if moment.speech > SPEAKING and moment.power > self.loudest * _FAINT:
            self.spoken.append(moment)
            self.loudest = max(self.loudest, moment.power)
            self.ended, self.quiet_frames = now, 0
        else:
            self.quiet_frames += 1
        self.moments.append(moment)

    def sound(self, frames: int) -> Floats:
        """Its last frames, with silence in front if it is very short."""
        heard = [moment.sound for moment in self.moments[-frames:]]
        return np.pad(np.concatenate(heard), (max(0, 6 - len(heard)) * FRAME_SAMPLES, 0))
