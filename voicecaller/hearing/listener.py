"""The whole listening path: frames in, events out. Its only clock is the frames it is given."""

import operator
from collections import deque
from collections.abc import Iterator

from voicecaller.hearing.attempt import AFTER_TALK, Attempt
from voicecaller.hearing.decide.calibration import Evidence, probabilities
from voicecaller.hearing.decide.context import Context
from voicecaller.hearing.decide.judging import judge
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.events import Event, Heard
from voicecaller.hearing.segment.distance import Distance
from voicecaller.hearing.segment.own_voice import OwnVoice
from voicecaller.hearing.segment.segmenter import Segmenter
from voicecaller.hearing.stirring import Stirring
from voicecaller.hearing.vocabulary import is_prompted, vocabulary_for
from voicecaller.language.phrasebook import Phrasebook
from voicecaller.sound import FRAME_SECONDS, Clip, Frame

_LAUNCH_FRAMES = 15  # The slower model starts to load only once the first words are on their way.
_STIR_EVERY_FRAMES = 3


class Listener:
    def __init__(self, ears: Ears, is_live: bool = False) -> None:
        """Unless it `is_live` it has no deadline, so that a run can be repeated."""
        self._ears, self._is_live = ears, is_live
        self._segmenter, self._own_voice = Segmenter(), OwnVoice()
        self._context, self._distance = Context(), Distance()
        self._phrasebook: Phrasebook | None = None
        self._attempt: Attempt | None = None
        self._pending: deque[Attempt] = deque()
        self._stirring = Stirring(self._own_voice)
        self._microphone_sounded = 0.0
        self._frames = 0

    @property
    def now(self) -> float:
        return self._frames * FRAME_SECONDS

    @property
    def in_speech(self) -> bool:
        """Whether someone may be in the middle of an utterance, or one is still being weighed."""
        return bool(self._attempt or self._pending)

    @property
    def is_deciding(self) -> bool:
        """Whether it may be about to report a shout."""
        return self._stirring.is_stirred or bool(self._pending)

    @property
    def is_holding(self) -> bool:
        """Whether the next draw should wait, in case a doubtful shout is made again."""
        return self._context.is_holding(self.now)

    @property
    def is_distant(self) -> bool:
        """Whether the players' answers have been faint or echoing."""
        return self._distance.is_too_great

    @property
    def taking_turns(self) -> bool:
        """Whether the caller's voice would drown a shout, so that shouts need a longer gap."""
        return self._segmenter.front_end.cancelling_poorly

    @property
    def microphone_silent_for(self) -> float:
        """Seconds for which the microphone has given nothing but zeros."""
        return self.now - self._microphone_sounded

    def expect(self, phrasebook: Phrasebook, false_alarms: int = 0) -> None:
        """Listen for these phrases from now on, and in any utterance that is under way."""
        self._context.false_alarms = false_alarms
        if phrasebook is self._phrasebook:
            return
        self._phrasebook = phrasebook
        if self._attempt:
            self._attempt.abandon()
        self._ears.prepare_vosk(vocabulary_for(phrasebook))
        if self._frames >= _LAUNCH_FRAMES:
            self._ears.prepare_worker(phrasebook)
        if self._attempt:
            self._attempt = Attempt(self._attempt.utterance, self._ears, phrasebook)

    def caller_says(self, text: str, clip: Clip) -> None:
        """A sentence has just been queued on the loudspeaker."""
        self._own_voice.will_say(text, clip.seconds, self.now)

    def hear(self, frame: Frame) -> list[Event]:
        self._keep_time(frame)
        attempt = self._attempt
        last_pause = attempt.last_pause if attempt else AFTER_TALK
        is_talk = attempt is None or attempt.so_far is None
        if self._segmenter.hear(frame, self.now, last_pause, is_talk) and attempt:
            self._end(attempt)
        if self._phrasebook and (utterance := self._segmenter.utterance):
            self._attempt = self._attempt or Attempt(utterance, self._ears, self._phrasebook)
            self._attempt.follow(self._context.talk_before(utterance))
        events = [*self._settle()]
        if not (self._pending or self._frames % _STIR_EVERY_FRAMES):
            events += self._stirring.follow(self._attempt, self.now)
        return events

    def _keep_time(self, frame: Frame) -> None:
        self._frames += 1
        if frame.microphone.any():
            self._microphone_sounded = self.now
        self._own_voice.played(frame.loudspeaker, self.now)
        if self._frames == _LAUNCH_FRAMES and self._phrasebook:
            self._ears.prepare_worker(self._phrasebook)

    def _end(self, attempt: Attempt) -> None:
        self._attempt = None
        utterance = attempt.utterance
        if utterance.is_speech and not self._own_voice.explains(attempt.text, utterance):
            attempt.finish(self._context.talk_before(utterance), self.now)
            self._pending.append(attempt)
        else:
            attempt.abandon()

    def _settle(self) -> Iterator[Event]:
        """Report, in order, the utterances for which the slower model is done or too late."""
        now = self.now if self._is_live else None
        while self._pending and (evidence := self._pending[0].evidence(now)):
            heard = self._decide(self._pending.popleft(), evidence)
            yield from self._stirring.end(bool(heard.text and heard.intent and heard.intent.sure))
            if heard.text:
                yield heard

    def _decide(self, attempt: Attempt, evidence: Evidence) -> Heard:
        utterance, phrasebook, context = attempt.utterance, attempt.phrasebook, self._context
        chances = probabilities(evidence, phrasebook)
        odds = (context.odds(utterance, c, phrasebook.expectation) for c in evidence.candidates)
        weighed = [*zip(evidence.candidates, map(operator.mul, chances, odds), strict=True)]
        text, intent, shout = judge(weighed, phrasebook)
        began = utterance.began
        if intent and intent.inferred and self._own_voice.echoes(text, utterance):
            text, intent = "", None
        elif shout and not is_prompted(phrasebook.expectation.topic_for(shout.act)):
            claimed = context.shouted(utterance, shout, is_sure=bool(intent and intent.sure))
            intent, began = (None, began) if claimed is None else (shout, claimed)
        if is_understood := bool(intent and intent.sure):
            self._distance.note(utterance)
        context.note(utterance, text, is_talk=not (is_understood or shout))
        return Heard(text, intent, began, utterance.ended)
