"""One stretch of speech on its way through a decoder."""

from collections.abc import Iterable

import numpy as np

from voicecaller.hearing.enhancer import SPEAKING, SPEECH_RMS
from voicecaller.hearing.front_end import Moment
from voicecaller.hearing.recogniser import Decoder, Guess, Terms
from voicecaller.hearing.spectra import Floats
from voicecaller.sound import FRAME_SAMPLES, FRAME_SECONDS

_FAINT = 10**-2.0  # Of the loudest frame's power: anything fainter is someone else, or the room.
# The shortest of 440 words in a kitchen had 7 such frames; synthetic clatter had none.
_CLEARLY, _LEAST_CLEAR_FRAMES = 0.9, 6
_OVER_BACKGROUND = 2.5  # In power. A kitchen's speech peaks at about 25 times its noise.
_LEVEL_FRAMES = 14  # Decoding waits this long, to learn how loud the speaker is.
_BATCH_FRAMES = 3
_CREST = 2.0  # The loudest frame of speech, over its RMS.
_HISS = np.random.default_rng(0).normal(0, 3, (50, FRAME_SAMPLES)).astype(np.float32)


class Utterance:
    def __init__(self, lead_in: Iterable[Moment], began: float, decoder: Decoder) -> None:
        self.began = self.ended = began
        self.quiet_frames = 0
        self.loudest = 1.0
        self.spoken: list[Moment] = []
        self._moments = list(lead_in)
        self._lead_in = len(self._moments)
        self._decoder = decoder
        self._fed = 0

    @property
    def quiet_for(self) -> float:
        return self.quiet_frames * FRAME_SECONDS

    @property
    def is_speech(self) -> bool:
        """Whether it is clear enough, and loud enough, to be a player and not a clatter."""
        clear = sum(moment.speech > _CLEARLY for moment in self.spoken)
        background = self._moments[-1].background
        return clear >= _LEAST_CLEAR_FRAMES and self.loudest > _OVER_BACKGROUND * background

    def add(self, moment: Moment, now: float) -> bool:
        """Returns whether the decoder has had more to go on."""
        if moment.speech > SPEAKING and moment.power > self.loudest * _FAINT:
            self.spoken.append(moment)
            self.loudest = max(self.loudest, moment.power)
            self.ended, self.quiet_frames = now, 0
        else:
            self.quiet_frames += 1
        self._moments.append(moment)
        due = max(self._lead_in + _LEVEL_FRAMES, self._fed + _BATCH_FRAMES)
        if len(self._moments) < due or not (self._fed or self.is_speech):
            return False
        self._feed()
        return True

    def sound(self, frames: int) -> Floats:
        """Its last frames, with silence in front if it is very short."""
        heard = [moment.sound for moment in self._moments[-frames:]]
        return np.pad(np.concatenate(heard), (max(0, 6 - len(heard)) * FRAME_SAMPLES, 0))

    def partial(self) -> Terms:
        return self._decoder.partial()

    def finish(self) -> list[Guess]:
        """There are no guesses at what was not speech."""
        if not self.is_speech:
            self.abandon()
            return []
        self._feed()
        return self._decoder.finish()

    def abandon(self) -> None:
        if self._fed:
            self._decoder.finish()

    def move_to(self, decoder: Decoder) -> None:
        """Hear it again from the start, against another vocabulary."""
        self.abandon()
        self._decoder, self._fed = decoder, 0

    def _feed(self) -> None:
        fresh = range(self._fed, len(self._moments))
        if fresh:
            gain = SPEECH_RMS * _CREST / self.loudest**0.5
            frames = [self._moments[i].sound * gain + _HISS[i % len(_HISS)] for i in fresh]
            self._decoder.feed(np.concatenate(frames).clip(-32768, 32767).astype(np.int16))
            self._fed = fresh.stop
