"""Play aloud. One loop, whose only clock is the sound it is given, so it can outrun real time."""

import math
from collections.abc import Callable
from functools import partial

from voicecaller.audio.device import Lost, Restored, SoundDevice
from voicecaller.audio.tones import dings
from voicecaller.dialogue import events
from voicecaller.dialogue.effects import EndOfCall, Listen, Say
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.helping import Repeat
from voicecaller.dialogue.lines import ESSENTIAL, Line
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.events import FalseStir, Heard, Stir
from voicecaller.hearing.listener import Listener
from voicecaller.language.wording import written
from voicecaller.rules.settings import Settings
from voicecaller.runtime import rehearsal
from voicecaller.runtime.caller import Caller, Reply
from voicecaller.runtime.inbox import Inbox
from voicecaller.runtime.mouth import Mouth
from voicecaller.runtime.recorded import Fetched
from voicecaller.sound import Frame
from voicecaller.voice.speaker import Voice

_READ_SECONDS = 0.1
_TURN_TAKING_SECONDS = 2.0
"""Added to the gap when a shout could not be heard over the caller."""
_CALL_DEFERRAL_SECONDS = 1.5
_ANSWER_DEFERRAL_SECONDS = 30.0
_EAGER_ANSWER_SECONDS = 1.5
"""How long before the end of a question an answer may begin."""


class SpokenPlay:
    def __init__(
        self,
        caller: Caller,
        inbox: Inbox,
        device: SoundDevice,
        ears: Ears,
        voice: Voice,
        simulated: bool = False,
        on_settings: Callable[[Settings], None] = lambda settings: None,
    ) -> None:
        """If `simulated`, time stands still while the models work, so nothing is done ahead.

        `on_settings` is called before each reply is rendered.
        """
        self.listener = Listener(ears, is_live=not simulated)
        self._caller = caller
        self._inbox = inbox
        self._device = device
        self._voice = voice
        self._recogniser_name = ears.name
        self._simulated = simulated
        self._on_settings = on_settings
        self._mouth = Mouth(voice, device, self.listener.caller_says)
        self._finished = 0
        self._is_connected = True
        self._deadline = math.inf
        self._patience = 0.0
        self._deferral = 0.0
        self._began_speaking = self._stopped_speaking = 0.0
        self._rehearsed: object = None
        self._topic: Topic | None = None

    def run(self) -> None:
        self.start()
        while not self._inbox.is_closed:
            self.advance()

    def start(self) -> None:
        self._caller.report_start(self._recogniser_name)
        self._take(events.Launched())

    def advance(self) -> None:
        """Deal with one frame of sound, and whatever else has come up."""
        match self._device.read(_READ_SECONDS):
            case Frame() as frame:
                self._hear(frame)
            case Lost(cause, is_for_players):
                self._is_connected = False
                why = cause if is_for_players else ""
                self._take(events.SoundLost(why, at_launch=not self.listener.now))
            case Restored():
                self._is_connected = True
                self._take(events.SoundRestored(at_launch=not self.listener.now))
        if (line := self._inbox.take()) is not None:
            self._take(self._caller.typed(line, self.listener.now))
        self._speak()
        self._keep_time()

    def _hear(self, frame: Frame) -> None:
        self._finished = frame.finished
        for event in self.listener.hear(frame):
            match event:
                case Stir():
                    self._mouth.hold()
                case FalseStir():
                    self._mouth.release()
                case Heard():
                    self._mouth.release()
                    self._take(self._placed_in_time(event))

    def _placed_in_time(self, heard: Heard) -> events.Uttered:
        now, end = self.listener.now, self._stopped_speaking
        if self._mouth.is_busy:
            end = now + self._mouth.seconds_left(now)
        too_soon = max(self._began_speaking, end - _EAGER_ANSWER_SECONDS)
        return events.Uttered(
            heard.text,
            heard.intent,
            heard.began,
            over_caller=heard.began < end,
            before_question=heard.began < too_soon,
            is_distant=self.listener.is_distant,
        )

    def _keep_time(self) -> None:
        """Report a silence once the deadline has passed, allowing extra if someone is speaking."""
        if self.listener.is_holding:
            return
        deferral = _ANSWER_DEFERRAL_SECONDS if self.listener.is_deciding else self._deferral
        if self.listener.now - self._deadline >= deferral * self.listener.in_speech:
            is_dead = self.listener.microphone_silent_for >= self._patience
            self._take(events.Silence(microphone_dead=is_dead))

    def _take(self, event: events.Event) -> None:
        if not (reply := self._caller.take(event)):
            return
        self._interrupt(event, reply)
        self._mouth.settings = self._caller.state.settings
        self._on_settings(self._caller.state.settings)
        self._deadline = math.inf
        self._queue(reply)
        self._speak()
        # Changing the vocabulary and rehearsing are slow, so they wait until the reply has begun.
        self.listener.expect(self._caller.phrasebook, self._caller.state.false_alarms)
        if not self._simulated:
            self._rehearse()

    def _interrupt(self, event: events.Event, reply: Reply) -> None:
        """Cut the caller short for a new reply. A verdict is still finished, after any pause."""
        intent = event.intent if isinstance(event, events.Uttered) else None
        if intent and isinstance(intent.first, Repeat):
            self._mouth.forget()
        elif any(isinstance(e, Listen) and e.waiting_for is Topic.PAUSED for e in reply):
            self._mouth.postpone()
        else:
            self._mouth.stop()
            self._mouth.catch_up()

    def _queue(self, reply: Reply) -> None:
        state, has_words = self._caller.state, False
        for effect in reply:
            match effect:
                case Say() if text := written(effect, state.settings.brief):
                    has_words = True
                    report = partial(self._caller.log.emit, "said", text=text)
                    if effect.line is Line.DING:
                        self._mouth.play(dings(len(text.split())), report)
                    elif isinstance(effect, Fetched):
                        before, after = rehearsal.round_recording(effect.play, state)
                        self._mouth.play_recording(before, effect.clip(), after, report)
                    else:
                        sentences = rehearsal.spoken(effect, state)
                        self._mouth.say(sentences, report, effect.line in ESSENTIAL)
                case EndOfCall():
                    self._mouth.then(self._finish_call)
                case Listen():
                    if effect.tone:
                        self._mouth.chime()
                    self._mouth.then(partial(self._listen, effect, has_words))
        if has_words:
            self._began_speaking = self.listener.now

    def _speak(self) -> None:
        if self._simulated:
            self._mouth.wait_for_voice()
        if self._is_connected:
            self._mouth.tick(self._finished, self.listener.now)
        else:
            self._mouth.mime()

    def _finish_call(self) -> None:
        self._caller.take(events.CallFinished(self.listener.now))

    def _listen(self, listen: Listen, has_spoken: bool) -> None:
        in_play = listen.waiting_for is Topic.PLAY
        self._patience = listen.patience or math.inf
        if in_play and self.listener.taking_turns:
            self._patience += _TURN_TAKING_SECONDS
        self._deadline = self.listener.now + self._patience
        self._deferral = _CALL_DEFERRAL_SECONDS if in_play else _ANSWER_DEFERRAL_SECONDS
        if has_spoken:
            self._stopped_speaking = self.listener.now
        # In short wording a step may say nothing, yet change what is waited for.
        if has_spoken or listen.waiting_for is not self._topic:
            self._caller.report_waiting(listen)
        self._topic = listen.waiting_for

    def _rehearse(self) -> None:
        state = self._caller.state
        speed = state.settings.speed / 100
        manner = (speed, state.settings.brief, self._voice.model)
        occasion = (state.game is None, rehearsal.addressees(state), manner)
        if occasion != self._rehearsed:
            self._rehearsed = occasion
            self._voice.prepare(rehearsal.replies(state), speed)
        self._voice.prepare(rehearsal.next_call(state), speed)
