"""Feeds an utterance to Vosk as it grows, at the level that Vosk hears best."""

import numpy as np

from voicecaller.hearing.propose.vosk import Decoder
from voicecaller.hearing.segment.enhancer import SPEECH_RMS
from voicecaller.hearing.segment.utterance import Utterance
from voicecaller.hearing.terms import Guess, Terms
from voicecaller.sound import FRAME_SAMPLES

_LEVEL_FRAMES = 14  # Decoding waits this long, to learn how loud the speaker is.
_BATCH_FRAMES = 3
_CREST = 2.0  # The loudest frame of speech, over its RMS.
_HISS = np.random.default_rng(0).normal(0, 3, (50, FRAME_SAMPLES)).astype(np.float32)


class FirstPass:
    def __init__(self, utterance: Utterance, decoder: Decoder) -> None:
        self.partial: Terms = ()
        """The best guess so far."""
        self._utterance, self._decoder = utterance, decoder
        self._frames_fed = 0

    def follow(self) -> None:
        utterance = self._utterance
        due = max(utterance.lead_in + _LEVEL_FRAMES, self._frames_fed + _BATCH_FRAMES)
        if len(utterance.moments) >= due and (self._frames_fed or utterance.is_speech):
            self._feed()
            self.partial = self._decoder.partial()

    def finish(self) -> list[Guess]:
        self._feed()
        return self._decoder.finish()

    def abandon(self) -> None:
        if self._frames_fed:
            self._decoder.finish()

    def _feed(self) -> None:
        moments = self._utterance.moments
        if fresh := range(self._frames_fed, len(moments)):
            gain = SPEECH_RMS * _CREST / self._utterance.loudest**0.5
            frames = [moments[i].sound * gain + _HISS[i % len(_HISS)] for i in fresh]
            self._decoder.feed(np.concatenate(frames).clip(-32768, 32767).astype(np.int16))
            self._frames_fed = fresh.stop
