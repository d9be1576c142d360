"""Hands an utterance to the second model."""

from collections.abc import Sequence
from concurrent.futures import Future

import numpy as np

from voicecaller.hearing.segment.utterance import Utterance
from voicecaller.hearing.terms import Guess, Vocabulary
from voicecaller.hearing.verify.moonshine import Impression
from voicecaller.hearing.verify.verifier import Opinion, Verifier


class SecondPass:
    """Starts the model at every pause, so that it is nearly done if the utterance ends there."""

    def __init__(self, utterance: Utterance, verifier: Verifier) -> None:
        self._utterance, self._verifier = utterance, verifier
        self._heard: Future[Impression | None] | None = None

    def follow(self) -> bool:
        """Whether a pause has just begun."""
        if not self._utterance.quiet_frames:
            self.abandon()
        return self._utterance.has_paused

    def begin(self) -> Future[Impression | None]:
        if self._heard is None:
            spoken = self._utterance.up_to_pause()
            self._heard = self._verifier.listen(np.concatenate([each.sound for each in spoken]))
        return self._heard

    def opinion(self, vocabulary: Vocabulary, guesses: Sequence[Guess]) -> Future[Opinion | None]:
        """The model's opinion of what has been said so far."""
        return self._verifier.weigh(self.begin(), vocabulary, guesses)

    def abandon(self) -> None:
        if self._heard:
            self._heard.cancel()
        self._heard = None
