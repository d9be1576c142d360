"""One utterance on its way through the two models, to its evidence."""

import math
from concurrent.futures import Future

import numpy as np

from voicecaller.dialogue.answers import Shout
from voicecaller.dialogue.intents import Intent
from voicecaller.hearing.decide.calibration import Evidence
from voicecaller.hearing.decide.context import Talk
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.propose.first_pass import FirstPass
from voicecaller.hearing.score.candidates import parse, proposed
from voicecaller.hearing.score.worker import Scored, Written
from voicecaller.hearing.segment.utterance import Utterance
from voicecaller.hearing.terms import UNKNOWN, Guess
from voicecaller.hearing.vocabulary import is_prompted, vocabulary_for
from voicecaller.language.phrasebook import Phrasebook

# All in seconds.
DEADLINE = 2.0
"""From the end of an utterance until Vosk's guesses stand alone."""
AFTER_TALK = 0.5
"""Quiet that ends an utterance, as do the next three."""
_AFTER_ANSWER = 0.28
_AFTER_SHOUT = 0.42  # The caller is already silent, and a name may follow.
_AFTER_PART = 0.8
_HEAD_START = 0.26  # The slower model starts this long before the end is certain,
_LEAST_TAIL = 0.2  # but hears this much quiet, which may hold a last faint sound.
_LONGEST_REQUEST, _LONGEST_AMID_TALK = 8.0, 1.5
_LEAST_SENSELESS = 2.5  # A claim may make none in the middle of a name.


class Attempt:
    def __init__(self, utterance: Utterance, ears: Ears, phrasebook: Phrasebook) -> None:
        self.utterance, self.phrasebook = utterance, phrasebook
        vosk, worker = ears.vosk, ears.worker
        self._first = vosk and FirstPass(utterance, vosk.decoder(vocabulary_for(phrasebook)))
        self._worker, self._is_stuck = worker, bool(vosk and worker and worker.is_stuck)
        self._written: Future[Written | None] | None = None
        self._scored: Future[Scored | None] | None = None
        self._guesses: list[Guess] = []
        self._deadline = math.inf
        self._sense_at = 0.0
        self._is_talk = False
        """It has gone on too long to be a request, so neither model hears the rest."""

    @property
    def so_far(self) -> Intent | None:
        """What it seems to mean to Vosk."""
        return parse(self._first.partial, self.phrasebook) if self._first else None

    @property
    def text(self) -> str:
        return " ".join(term.text for term in self._first.partial) if self._first else ""

    @property
    def last_pause(self) -> float:
        """Seconds of quiet that would end it."""
        if (so_far := self.so_far) is None:
            is_list = self.utterance.is_speech and self.phrasebook.expects_a_list
            return _AFTER_PART if is_list else AFTER_TALK
        if isinstance(so_far.first, Shout):
            return _AFTER_SHOUT
        return _AFTER_ANSWER if self.phrasebook.is_complete(so_far) else _AFTER_PART

    def follow(self, talk: Talk) -> None:
        """Keep up with the utterance, which has grown by a frame."""
        if self._first and not self._is_talk:
            self._first.follow()
            self._sense_at = self.utterance.seconds if self.so_far else self._sense_at
            senseless = self.utterance.seconds - self._sense_at
            is_hopeless = senseless > max(_LEAST_SENSELESS, self._longest(talk))
            self._is_talk = is_hopeless and not self.phrasebook.expects_a_list
        if not (quiet := self.utterance.quiet_for):
            self._forget_written()
        elif quiet >= max(_LEAST_TAIL, self.last_pause - _HEAD_START) and self.utterance.is_speech:
            self._listen(talk, makes_sense=self.so_far is not None)

    def finish(self, talk: Talk, now: float) -> None:
        self._deadline = now + DEADLINE if self._first else math.inf
        if self._first and self._is_talk:
            self._first.abandon()
            self._guesses = [Guess(self._first.partial, 0)]
        elif self._first:
            self._guesses = self._first.finish()
        self._listen(talk, any(parse(guess.terms, self.phrasebook) for guess in self._guesses))
        if self._worker and self._written:
            self._scored = self._worker.score(self._written, self._guesses, self.phrasebook)
        elif self._worker and self._is_stuck:
            self._worker.was_late()

    def abandon(self) -> None:
        if self._first:
            self._first.abandon()
        self._forget_written()

    def evidence(self, now: float | None) -> Evidence | None:
        """None while the slower model still has time. With no `now`, it is waited for."""
        scored = None
        if self._scored and (now is None or self._scored.done()):
            scored = self._scored.result()
        elif self._scored and self._worker and now is not None:
            if now < self._deadline:
                return None
            self._worker.was_late(self._scored)
        by_vosk, said = proposed(self._guesses, self.phrasebook), self.utterance
        (candidates, unguided), talk = scored or Scored(by_vosk), by_vosk[0].text
        has_vosk = self._first is not None
        return Evidence(candidates, has_vosk, unguided, said.seconds, said.is_over_the_caller, talk)

    def _listen(self, talk: Talk, makes_sense: bool) -> None:
        """What is long, and nonsense to Vosk, is not worth the slower model's time."""
        is_wanted = makes_sense or not self._first or self.phrasebook.expects_a_list
        if (
            self._worker
            and not (self._written or self._is_stuck)
            and (is_wanted or self.utterance.seconds < self._longest(talk))
        ):
            # Cleaning suits Vosk, but takes away some of what a larger model can use.
            sound = np.concatenate([moment.sound + moment.raw for moment in self.utterance.moments])
            hint = self.text.replace(UNKNOWN.text, "")
            self._written = self._worker.listen(sound, self.phrasebook, hint, talk.lead_in)

    def _longest(self, talk: Talk) -> float:
        is_chat = talk.is_running and not is_prompted(self.phrasebook.expectation.topic)
        return _LONGEST_AMID_TALK if is_chat else _LONGEST_REQUEST

    def _forget_written(self) -> None:
        if self._written:
            self._written.cancel()
        self._written = None
