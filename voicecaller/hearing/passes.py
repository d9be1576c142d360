"""One utterance on its way through the models."""

from concurrent.futures import Future
from dataclasses import dataclass

from voicecaller.dialogue.intents import Intent
from voicecaller.hearing.dictate.third_pass import ThirdPass
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.interpret.judging import judge
from voicecaller.hearing.interpret.scoring import Evidence, parse
from voicecaller.hearing.recognise.first_pass import FirstPass
from voicecaller.hearing.segment.utterance import Utterance
from voicecaller.hearing.terms import Guess
from voicecaller.hearing.verify.moonshine import Impression
from voicecaller.hearing.verify.second_pass import SecondPass
from voicecaller.hearing.verify.verifier import Opinion
from voicecaller.hearing.vocabulary import is_prompted, vocabulary_for
from voicecaller.language.phrasebook import Phrasebook

_PLAINLY_TALK_SECONDS = 3.0  # Unasked, and still meaning nothing: not worth a second opinion.
_LONGEST_REQUEST_SECONDS = 8.0
_WORD_SECONDS = 0.8


@dataclass(frozen=True)
class Pending:
    """An utterance that is over, and that may still be waiting for a slower model."""

    utterance: Utterance
    phrasebook: Phrasebook
    guesses: list[Guess] | None
    opinion: Future[Opinion | None] | None
    dictation: ThirdPass | None
    impression: Future[Impression | None] | None


class Passes:
    def __init__(self, utterance: Utterance, ears: Ears, phrasebook: Phrasebook) -> None:
        self.utterance = utterance
        self._phrasebook, self._vocabulary = phrasebook, vocabulary_for(phrasebook)
        recogniser, verifier = ears.recogniser, ears.verifier
        self._first = recogniser and FirstPass(utterance, recogniser.decoder(self._vocabulary))
        self._second = verifier and SecondPass(utterance, verifier)
        self._third: ThirdPass | None = None
        if ears.scribe:
            samples = self._first.fed if self._first else ()
            self._third = ThirdPass(utterance, samples, ears.scribe, phrasebook)
        self._glance: Future[Opinion | None] | None = None
        self._glanced: Intent | None = None

    @property
    def so_far(self) -> Intent | None:
        """What it seems to mean: to Vosk or, failing that, to the second model at a pause."""
        return (self._first and parse(self._first.partial, self._phrasebook)) or self._glanced

    @property
    def text(self) -> str:
        """Vosk's words so far."""
        return " ".join(term.text for term in self._first.partial) if self._first else ""

    def follow(self, can_wait: bool) -> None:
        """Keep up with the utterance, which has grown by a frame."""
        if self._first:
            self._first.follow()
        if not self.utterance.quiet_frames:
            self._glance = self._glanced = None
        if self._second and self._second.follow():
            if self.so_far:
                self._second.begin()
            elif not self._is_plainly_talk:
                self._glance = self._second.opinion(self._vocabulary, ())
        if self._glance and (can_wait or self._glance.done()):
            evidence = Evidence(None, self._glance.result(), self.utterance.seconds)
            intent = judge(evidence, self._phrasebook).intent
            self._glance, self._glanced = None, intent if intent and intent.sure else None
        if self._third and self.utterance.seconds > _LONGEST_REQUEST_SECONDS:
            self._third.abandon()
            self._third = None

    def work_ahead(self) -> None:
        """Start on dictation, unless this is a single word or a list of tokens."""
        is_brief = self.utterance.seconds < _WORD_SECONDS
        if self._third and not ((so_far := self.so_far) and (is_brief or so_far.tokens)):
            self._third.work_ahead()

    def finish(self) -> Pending:
        guesses = self._first.finish() if self._first else None
        has_sense = any(parse(guess.terms, self._phrasebook) for guess in guesses or ())
        second = self._second if has_sense or not self._is_plainly_talk else None
        opinion = second.opinion(self._vocabulary, guesses or ()) if second else None
        impression = self._second.begin() if self._second and self._third else None
        return Pending(self.utterance, self._phrasebook, guesses, opinion, self._third, impression)

    def abandon(self) -> None:
        for each in (self._first, self._second, self._third):
            if each:
                each.abandon()

    @property
    def _is_plainly_talk(self) -> bool:
        return (
            self._first is not None
            and not is_prompted(self._phrasebook.expectation.topic)
            and self.utterance.seconds > _PLAINLY_TALK_SECONDS
        )
