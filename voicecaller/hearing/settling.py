"""An utterance that is over, on its way to a meaning."""

import math
from concurrent.futures import Future
from typing import Any

from voicecaller.dialogue.intents import Intent
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.interpret.case import Case
from voicecaller.hearing.interpret.judging import Judgement, judge
from voicecaller.hearing.interpret.reconsidering import needs_dictation, reconsider
from voicecaller.hearing.interpret.scoring import Evidence
from voicecaller.hearing.interpret.transcripts import Transcript
from voicecaller.hearing.passes import Pending

# Seconds from the moment that the utterance is known to be over.
DEADLINE_SECONDS = 0.8
"""For a slower model to improve on an answer."""
_ONLY_HOPE_SECONDS = 2.0  # With no answer to fall back on, a late reply is better than none.


class Settling:
    def __init__(self, pending: Pending, ears: Ears, now: float, false_alarms: int) -> None:
        self.utterance = pending.utterance
        self._pending, self._ears, self._since = pending, ears, now
        self._false_alarms = false_alarms
        self._judged: tuple[Evidence, Judgement] | None = None
        self._written: Future[list[Transcript] | None] | None = None

    def meaning(
        self, now: float | None, is_amid_talk: bool, lead_in: str
    ) -> tuple[str, Intent | None] | None:
        """The words and their intent, or None as yet. With no `now`, it waits for them.

        `lead_in` is the talk just before it, if that may be the start of the same sentence.
        """
        pending = self._pending
        if self._judged is None:
            patience = math.inf if pending.guesses is None else DEADLINE_SECONDS
            if self._is_awaited(pending.opinion, now, patience):
                return None
            self._judged = self._judge(is_amid_talk, lead_in, can_wait=now is None)
        evidence, listed = self._judged
        is_answered = listed.intent is not None and listed.intent.sure
        patience = DEADLINE_SECONDS if is_answered else _ONLY_HOPE_SECONDS
        if self._is_awaited(self._written, now, patience):
            return None
        if self._written and (now is None or self._written.done()):
            if written := self._written.result():
                case = Case(evidence, listed, written, pending.phrasebook.expectation)
                return reconsider(case, lead_in)
        elif pending.dictation:
            pending.dictation.abandon()
        return listed.text, listed.intent

    def _is_awaited(self, work: Future[Any] | None, now: float | None, patience: float) -> bool:
        return bool(work and now is not None and not work.done() and now < self._since + patience)

    def _judge(
        self, is_amid_talk: bool, lead_in: str, can_wait: bool
    ) -> tuple[Evidence, Judgement]:
        pending, opinion = self._pending, None
        if pending.opinion and (can_wait or pending.opinion.done()):
            opinion = pending.opinion.result()
        elif pending.opinion and self._ears.verifier:
            pending.opinion.cancel()
            self._ears.verifier.was_late()
        said = self.utterance
        evidence = Evidence(
            pending.guesses,
            opinion,
            said.seconds,
            is_amid_talk,
            said.is_over_the_caller,
            self._false_alarms,
        )
        listed = judge(evidence, pending.phrasebook)
        if pending.dictation and needs_dictation(listed, pending.phrasebook.expectation):
            self._written = pending.dictation.finish(pending.impression, lead_in)
        return evidence, listed
