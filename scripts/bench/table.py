"""The real voice, listener, dialogue and runtime, at a table in a simulated room."""

from collections import deque
from collections.abc import Callable
from contextlib import closing

import numpy as np
import scipy.fft

from bench.stage import Setting, Stage, speech_level, to_samples
from bench.store import CACHE, Wave
from voicecaller.dialogue import events
from voicecaller.dialogue.state import Options, State
from voicecaller.hearing.ears import Ears
from voicecaller.rules.settings import Settings
from voicecaller.runtime.caller import Caller
from voicecaller.runtime.event_log import Event, EventLog, Follower
from voicecaller.runtime.inbox import Inbox
from voicecaller.runtime.keeper import Keeper
from voicecaller.runtime.spoken import SpokenPlay
from voicecaller.simulation.room import Room
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE, Clip, Samples
from voicecaller.storage.models import DEFAULT_VOICE, voice_files
from voicecaller.voice.speaker import Voice

SPEECH_CACHE = CACHE / "caller"
_PLAYER_RMS = 1200
_ECHO_GAIN = 0.8  # Puts the echo about 10 dB above the players.
_DELAY_FRAMES = 6
_FFT_SAMPLES = 8192
_NOISE_FRAMES = 6000


def callers_voice() -> closing[Voice]:
    return closing(Voice(voice_files(DEFAULT_VOICE), SPEECH_CACHE, steady=True))


class Acoustics:
    """The caller's echo, which rings in any setting, and the setting's noise."""

    def __init__(self, stage: Stage, setting: Setting, key: object) -> None:
        random = stage.chance("table", key)
        self._room = scipy.fft.rfft(stage.room(random, direct_db=5) * _ECHO_GAIN, _FFT_SAMPLES)
        noise = np.concatenate([stage.noise(random, _NOISE_FRAMES * 32) for _ in range(10)])
        self._noise = deque((noise * _PLAYER_RMS * setting.noise_gain).reshape(-1, FRAME_SAMPLES))
        self._ringing = np.zeros(_FFT_SAMPLES + _DELAY_FRAMES * FRAME_SAMPLES, np.float32)

    def __call__(self, loudspeaker: Samples, players: Samples) -> Samples:
        ringing = self._ringing
        ringing[:-FRAME_SAMPLES] = ringing[FRAME_SAMPLES:]
        ringing[-FRAME_SAMPLES:] = 0
        if loudspeaker.any():
            played = scipy.fft.rfft(loudspeaker.astype(np.float32), _FFT_SAMPLES)
            ringing[-_FFT_SAMPLES:] += scipy.fft.irfft(played * self._room)
        self._noise.rotate(-1)
        return to_samples(ringing[:FRAME_SAMPLES] + players + self._noise[0])


def from_a_seat(speech: Wave, stage: Stage, setting: Setting, *key: object) -> Clip:
    """A player's voice as it reaches the microphone."""
    speech = stage.reverberated(speech, setting, stage.chance("seat", *key))
    return Clip(to_samples(speech * (_PLAYER_RMS / speech_level(speech))), HEARING_RATE)


class Table:
    def __init__(
        self, room: Room, ears: Ears, voice: Voice, keeper: Keeper, live: bool = False
    ) -> None:
        self.room, self.inbox = room, Inbox()
        self.follower: Follower = lambda event: None
        self.events: list[Event] = []
        self._shelf = keeper.shelf()
        log = EventLog(self._follow, clock=lambda: room.now)
        self.caller = Caller(State(self._shelf, 0), keeper, log)
        self.play = SpokenPlay(self.caller, self.inbox, room, ears, voice, not live)

    def set(
        self, options: Options, seed: int, pace: float | None = None, taglines: bool = True
    ) -> None:
        """Put a new game on the table. The listener keeps what it has learned of the room."""
        self.events.clear()
        settings = Settings(warned_of_stand_ins=True, taglines=taglines)
        self.caller.state = State(self._shelf, seed, options, settings, pace)

    def skip(self, *lines: str) -> None:
        """Take these lines at once, with the replies left unsaid."""
        for line in lines:
            intent = self.caller.phrasebook.parse(line)
            self.caller.take(events.Uttered(line, intent, self.room.now, typed=True))
            self.caller.take(events.CallFinished(self.room.now - 1))

    def all(self, name: str) -> list[Event]:
        return [event for event in self.events if event["event"] == name]

    def await_a_turn(self, stop: Callable[[], bool] = lambda: False) -> None:
        """Run until a player would speak: soon after the caller, or later if it has not reacted."""
        room = self.room
        while True:
            self.play.advance()
            if stop():
                return
            answered = room.caller_quiet_from > room.players_quiet_from
            quiet = room.now - max(room.caller_quiet_from, room.players_quiet_from)
            if quiet > (0.4 if answered else 3.0) and (
                quiet > 5 or not self.play.listener.in_speech
            ):
                return

    def _follow(self, event: Event) -> None:
        self.events.append(event)
        self.follower(event)
