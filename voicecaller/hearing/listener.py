"""The whole listening path: frames in, events out. Its only clock is the frames it is given."""

import math
from collections import deque
from collections.abc import Iterator

from voicecaller.dialogue.answers import Shout
from voicecaller.dialogue.scene import Pause
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.events import Event, FalseStir, Heard, Stir
from voicecaller.hearing.passes import Passes
from voicecaller.hearing.segment.distance import Distance
from voicecaller.hearing.segment.own_voice import OwnVoice
from voicecaller.hearing.segment.segmenter import Segmenter
from voicecaller.hearing.settling import Settling
from voicecaller.hearing.vocabulary import vocabulary_for
from voicecaller.language.phrasebook import Phrasebook
from voicecaller.sound import FRAME_SECONDS, Clip, Frame

# Seconds of quiet that end an utterance.
_AFTER_ANSWER = 0.32  # With the front end's delay and decoding, this allows a reply within 0.6 s.
_AFTER_SHOUT = 0.42  # The caller is already silent, and a name may follow.
_AFTER_TALK = 0.5
_AFTER_PART = 0.8
_LAUNCH_FRAMES = 30  # Dictation starts to load only once the first words are on their way.
_STIR_EVERY_FRAMES = 3
_STIR_SECONDS = 0.1  # Vosk names a word at its second sound, so the first hint is not enough.
_TURNED_TO_TALK_SECONDS = 1.0
_AMID_TALK_SECONDS = 1.2
_PHRASE_SECONDS = 0.7  # Anything shorter may be a command that was missed, and is now said again.


class Listener:
    def __init__(self, ears: Ears, is_live: bool = False) -> None:
        """Unless it `is_live` it waits for every second opinion, so that a run can be repeated."""
        self._ears, self._is_live = ears, is_live
        self._segmenter = Segmenter()
        self._own_voice = OwnVoice()
        self._distance = Distance()
        self._phrasebook: Phrasebook | None = None
        self._passes: Passes | None = None
        self._pending: deque[Settling] = deque()
        self._interrupting_since: float | None = None
        self._interrupted = 0.0
        self._stirred = False
        self._talk_ended = -math.inf
        self._lead_in = ""
        """Words that broke a silence and meant nothing yet: "Dad has to go to work, ..."."""
        self._frames = self._false_alarms = 0
        self._microphone_sounded = 0.0

    @property
    def now(self) -> float:
        return self._frames * FRAME_SECONDS

    @property
    def in_speech(self) -> bool:
        """Whether someone may be in the middle of an utterance, or one is still being weighed."""
        return bool(self._passes or self._pending)

    @property
    def is_deciding(self) -> bool:
        """Whether it may be about to report a shout."""
        return self._stirred or bool(self._pending)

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
        self._false_alarms = false_alarms
        if phrasebook is self._phrasebook:
            return
        self._phrasebook = phrasebook
        if self._passes:
            self._passes.abandon()
        self._ears.prepare(vocabulary_for(phrasebook))
        if self._frames >= _LAUNCH_FRAMES:
            self._prepare_dictation()
        if self._passes:
            self._passes = Passes(self._passes.utterance, self._ears, phrasebook)

    def caller_says(self, text: str, clip: Clip) -> None:
        """A sentence has just been queued on the loudspeaker."""
        self._own_voice.will_say(text, clip.seconds, self.now)

    def hear(self, frame: Frame) -> list[Event]:
        self._keep_time(frame)
        passes = self._passes
        is_talk = passes is None or passes.so_far is None
        ended = self._segmenter.hear(frame, self.now, self._last_pause(), is_talk)
        if passes and ended:
            self._end(passes)
        if self._phrasebook and (utterance := self._segmenter.utterance):
            self._passes = self._passes or Passes(utterance, self._ears, self._phrasebook)
            self._passes.follow(can_wait=not self._is_live)
            if self._is_live and not self._pending:
                self._passes.work_ahead()
        return [*self._settle(), *self._stir()]

    def _keep_time(self, frame: Frame) -> None:
        self._frames += 1
        if frame.microphone.any():
            self._microphone_sounded = self.now
        self._own_voice.played(frame.loudspeaker, self.now)
        if self._frames == _LAUNCH_FRAMES:
            self._prepare_dictation()

    def _prepare_dictation(self) -> None:
        if self._is_live and self._ears.scribe and self._phrasebook:
            self._ears.scribe.prepare(self._phrasebook.expectation)

    def _last_pause(self) -> float:
        passes, phrasebook = self._passes, self._phrasebook
        if not (passes and phrasebook):
            return _AFTER_TALK
        if (so_far := passes.so_far) is None:
            is_list = passes.utterance.is_speech and phrasebook.expects_a_list
            return _AFTER_PART if is_list else _AFTER_TALK
        if isinstance(so_far.first, Shout):
            return _AFTER_SHOUT
        return _AFTER_ANSWER if phrasebook.is_complete(so_far) else _AFTER_PART

    def _end(self, passes: Passes) -> None:
        self._passes = self._interrupting_since = None
        utterance = passes.utterance
        if utterance.is_speech and not self._own_voice.explains(passes.text, utterance):
            self._pending.append(
                Settling(passes.finish(), self._ears, self.now, self._false_alarms)
            )
        else:
            passes.abandon()

    def _settle(self) -> Iterator[Event]:
        """Report, in order, the utterances for which the slower models are done or too late."""
        while self._pending:
            utterance = self._pending[0].utterance
            is_amid_talk = utterance.began - self._talk_ended < _AMID_TALK_SECONDS
            now, lead_in = (
                self.now if self._is_live else None,
                self._lead_in if is_amid_talk else "",
            )
            meaning = self._pending[0].meaning(now, is_amid_talk, lead_in)
            if meaning is None:
                return
            self._pending.popleft()
            text, intent = meaning
            if intent and intent.inferred and self._own_voice.echoes(text, utterance):
                text, intent = "", None
            if intent and intent.sure:
                self._distance.note(utterance)
            self._lead_in = ""
            if text and intent is None and utterance.seconds > _PHRASE_SECONDS:
                self._talk_ended = utterance.ended
                self._lead_in = "" if is_amid_talk else f"{text.rstrip('.,')},"
            if self._stirred and not (intent and intent.sure):
                yield FalseStir()
            self._stirred = False
            if text:
                yield Heard(text, intent, utterance.began, utterance.ended)

    def _stir(self) -> Iterator[Event]:
        passes = self._passes
        if self._pending or self._frames % _STIR_EVERY_FRAMES:
            return
        if not (passes and passes.so_far and isinstance(passes.so_far.first, Shout | Pause)):
            self._interrupting_since = None
            has_turned = passes is None or self.now - self._interrupted > _TURNED_TO_TALK_SECONDS
            if self._stirred and has_turned:
                self._stirred = False
                yield FalseStir()
            return
        self._interrupted = self.now
        if self._interrupting_since is None:
            self._interrupting_since = self.now
        elif not self._stirred and self.now - self._interrupting_since >= _STIR_SECONDS:
            self._stirred = not self._own_voice.explains(passes.text, passes.utterance)
            yield from [Stir()] * self._stirred
