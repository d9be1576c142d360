"""The whole listening path: frames in, events out. Its only clock is the frames it is given."""

from collections import deque

from voicecaller.dialogue.intents import SHOUTS, Act, Intent
from voicecaller.hearing.enhancer import DELAY_SECONDS, SPEAKING
from voicecaller.hearing.events import Event, FalseStir, Heard, Stir
from voicecaller.hearing.front_end import FrontEnd, Moment
from voicecaller.hearing.judging import judge, parse
from voicecaller.hearing.own_voice import OwnVoice
from voicecaller.hearing.recogniser import Decoder, Recogniser
from voicecaller.hearing.utterance import Utterance
from voicecaller.hearing.vocabulary import everyday_terms, is_prompted, vocabulary_for
from voicecaller.language.phrasebook import Phrasebook
from voicecaller.sound import FRAME_SECONDS, Clip, Frame

_ONSET_FRAMES = 3
_LEAD_IN_FRAMES = 12
# Seconds of quiet that end an utterance.
_AFTER_ANSWER = 0.32  # With the front end's delay and decoding, this allows a reply within 0.6 s.
_AFTER_SHOUT = 0.42  # The caller is already silent, and a name may follow.
_AFTER_TALK = 0.5
_AFTER_PART = 0.8
_AFTER_MONOLOGUE = 0.1
_MONOLOGUE_SECONDS = 12.0
_LONGEST_SECONDS = 25.0
_OVER_TALK = 10.0  # A shout has this many times the power of the talk that it breaks into.
_STIR_SECONDS = 0.1  # Vosk names a word at its second sound, so the first hint is not enough.
_TURNED_TO_TALK_SECONDS = 1.0
_INTERRUPTIONS = (*SHOUTS, Act.PAUSE)


class Listener:
    def __init__(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._front_end = FrontEnd()
        self._own_voice = OwnVoice()
        self._phrasebook: Phrasebook | None = None
        self._recent: deque[Moment] = deque(maxlen=_LEAD_IN_FRAMES + _ONSET_FRAMES)
        self._utterance: Utterance | None = None
        self._so_far: Intent | None = None
        self._interrupting_since: float | None = None
        self._interrupted = 0.0
        self._stirred = False
        self._frames = self._speech_frames = 0
        self._microphone_sounded = 0.0

    @property
    def now(self) -> float:
        return self._frames * FRAME_SECONDS

    @property
    def in_speech(self) -> bool:
        """Whether someone may be in the middle of an utterance."""
        return self._utterance is not None

    @property
    def taking_turns(self) -> bool:
        """Whether the caller's voice would drown a shout, so that shouts need a longer gap."""
        return self._front_end.cancelling_poorly

    @property
    def microphone_silent_for(self) -> float:
        """Seconds for which the microphone has given nothing but zeros."""
        return self.now - self._microphone_sounded

    def prepare(self, phrasebook: Phrasebook) -> None:
        """Learn a phrasebook's words now, so that expecting it later is quick."""
        self._recogniser.learn((*everyday_terms(), *vocabulary_for(phrasebook).terms))

    def expect(self, phrasebook: Phrasebook) -> None:
        """Listen for these phrases from now on, and in any utterance that is under way."""
        if phrasebook is not self._phrasebook:
            self.prepare(phrasebook)
            self._phrasebook = phrasebook
            if self._utterance:
                self._utterance.move_to(self._decoder(phrasebook))

    def caller_says(self, text: str, clip: Clip) -> None:
        """A sentence has just been queued on the loudspeaker."""
        self._own_voice.will_say(text, clip.seconds, self.now)

    def hear(self, frame: Frame) -> list[Event]:
        self._keep_time(frame)
        moment = self._front_end.clean(frame)
        self._recent.append(moment)
        self._speech_frames = self._speech_frames + 1 if moment.speech > SPEAKING else 0
        phrasebook, utterance = self._phrasebook, self._utterance
        if phrasebook is None:
            return []
        if utterance is None:
            if self._speech_frames >= _ONSET_FRAMES:
                self._begin(phrasebook)
            return []
        if self._is_shouted_down(utterance, moment):
            events = self._end(utterance, phrasebook)
            self._begin(phrasebook)
            return events
        progressed = utterance.add(moment, self.now - DELAY_SECONDS)
        if progressed:
            self._so_far = parse(utterance.partial(), phrasebook)
        if self._is_over(utterance, phrasebook):
            return self._end(utterance, phrasebook)
        return self._stir(utterance) if progressed else []

    def _keep_time(self, frame: Frame) -> None:
        self._frames += 1
        if frame.microphone.any():
            self._microphone_sounded = self.now
        self._own_voice.played(frame.loudspeaker, self.now)

    def _decoder(self, phrasebook: Phrasebook) -> Decoder:
        return self._recogniser.decoder(vocabulary_for(phrasebook))

    def _begin(self, phrasebook: Phrasebook) -> None:
        recent, now = list(self._recent), self.now - DELAY_SECONDS
        began = max(0.0, now - _ONSET_FRAMES * FRAME_SECONDS)
        self._utterance = Utterance(recent[:-_ONSET_FRAMES], began, self._decoder(phrasebook))
        for moment in recent[-_ONSET_FRAMES:]:
            self._utterance.add(moment, now)

    def _is_shouted_down(self, utterance: Utterance, moment: Moment) -> bool:
        """A much louder voice starts a new utterance, with no need of a pause first."""
        earlier = utterance.spoken[:-_LEAD_IN_FRAMES]
        return (
            len(earlier) >= _LEAD_IN_FRAMES
            and moment.power > utterance.loudest
            and moment.power > _OVER_TALK * max(before.power for before in earlier)
            and self._so_far is None
        )

    def _is_over(self, utterance: Utterance, phrasebook: Phrasebook) -> bool:
        seconds = self.now - utterance.began
        if seconds > _MONOLOGUE_SECONDS:
            return utterance.quiet_for >= _AFTER_MONOLOGUE or seconds > _LONGEST_SECONDS
        if self._so_far is None:
            asked = utterance.is_speech and is_prompted(phrasebook.expectation.topic)
            return utterance.quiet_for >= (_AFTER_PART if asked else _AFTER_TALK)
        if self._so_far.act in SHOUTS:
            return utterance.quiet_for >= _AFTER_SHOUT
        complete = phrasebook.is_complete(self._so_far)
        return utterance.quiet_for >= (_AFTER_ANSWER if complete else _AFTER_PART)

    def _stir(self, utterance: Utterance) -> list[Event]:
        if self._so_far is None or self._so_far.act not in _INTERRUPTIONS:
            self._interrupting_since = None
            if self._stirred and self.now - self._interrupted > _TURNED_TO_TALK_SECONDS:
                self._stirred = False
                return [FalseStir()]
            return []
        self._interrupted = self.now
        if self._interrupting_since is None:
            self._interrupting_since = self.now
        elif not self._stirred and self.now - self._interrupting_since >= _STIR_SECONDS:
            text = " ".join(term.text for term in utterance.partial())
            self._stirred = not self._own_voice.explains(text, utterance)
            return [Stir()] * self._stirred
        return []

    def _end(self, utterance: Utterance, phrasebook: Phrasebook) -> list[Event]:
        text, intent = judge(utterance.finish(), phrasebook)
        stirred = self._stirred
        self._utterance = self._so_far = self._interrupting_since = None
        self._stirred, self._speech_frames = False, 0
        is_player = text and not self._own_voice.explains(text, utterance)
        heard = [Heard(text, intent, utterance.began, utterance.ended)] if is_player else []
        came_to_nothing = stirred and not (is_player and intent and intent.sure)
        return [*[FalseStir()] * came_to_nothing, *heard]
