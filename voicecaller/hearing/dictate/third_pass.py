"""Hands an utterance to dictation. Most are listed sentences, and are never taken down."""

from collections.abc import Sequence
from concurrent.futures import Future
from typing import TYPE_CHECKING

import numpy as np

from voicecaller.hearing.dictate.scribe import Scribe
from voicecaller.hearing.interpret.transcripts import Transcript
from voicecaller.hearing.segment.utterance import Utterance
from voicecaller.hearing.verify.moonshine import Impression
from voicecaller.language.phrasebook import Phrasebook
from voicecaller.sound import Samples

if TYPE_CHECKING:
    from voicecaller.hearing.dictate.transcriber import Draft

_FEEDS_IN_A_WORD = 9


class ThirdPass:
    def __init__(
        self,
        utterance: Utterance,
        samples: Sequence[Samples],
        scribe: Scribe,
        phrasebook: Phrasebook,
    ) -> None:
        """`samples` are those that the first pass has been fed, and grow with the utterance."""
        self._utterance, self._scribe, self._phrasebook = utterance, scribe, phrasebook
        self._samples = samples
        self._fed = 0
        self._draft: Future[Draft | None] | None = None
        self._written: Future[list[Transcript] | None] | None = None

    def work_ahead(self) -> None:
        """Keep up with the words and draft them at each pause, so as to be nearly done in time."""
        if self._utterance.has_paused or len(self._samples) > _FEEDS_IN_A_WORD:
            self._catch_up()
        if not self._utterance.quiet_frames:
            self._drop_draft()
        elif self._utterance.has_paused:
            self._drafted()

    def finish(
        self, impression: Future[Impression | None] | None, lead_in: str
    ) -> Future[list[Transcript] | None]:
        self._catch_up()
        self._written = self._scribe.finish(self._drafted(), impression, self._phrasebook, lead_in)
        return self._written

    def abandon(self) -> None:
        if self._written and not self._written.cancel():
            return  # It has begun, and will clear up after itself.
        self._drop_draft()
        if self._fed:
            self._scribe.abandon()
        self._fed = 0

    def _catch_up(self) -> None:
        for samples in self._samples[self._fed :]:
            self._scribe.feed(samples, self._phrasebook.expectation)
        self._fed = len(self._samples)

    def _drafted(self) -> Future["Draft | None"]:
        if self._draft is None:
            # Moonshine was not trained on cleaned sound, and does best with half of each.
            moments = self._utterance.up_to_pause()
            self._draft = self._scribe.draft(np.concatenate([m.sound + m.raw for m in moments]))
        return self._draft

    def _drop_draft(self) -> None:
        if self._draft:
            self._draft.cancel()
        self._draft = None
