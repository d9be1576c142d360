"""A sound device that is only arithmetic: the caller and the players share a quiet room."""

from collections import deque
from collections.abc import Callable

import numpy as np

from voicecaller.audio.playlist import Playlist
from voicecaller.audio.resampling import resample
from voicecaller.sound import FRAME_SAMPLES, FRAME_SECONDS, HEARING_RATE, Clip, Frame, Samples

Acoustics = Callable[[Samples, Samples], Samples]
"""Given a frame of the loudspeaker and one of the players, what the microphone picks up."""

_ECHO_DELAY_FRAMES = 3
_ECHO_GAIN = 0.3
_PLAYER_GAIN = 0.4
_HISS = 20


class QuietAcoustics:
    """One short echo of the loudspeaker, and a little hiss."""

    def __init__(self, seed: int = 0) -> None:
        self._chance = np.random.default_rng(seed)
        self._played = deque([np.zeros(FRAME_SAMPLES, np.int16)] * _ECHO_DELAY_FRAMES)

    def __call__(self, loudspeaker: Samples, players: Samples) -> Samples:
        self._played.append(loudspeaker)
        echo, hiss = self._played.popleft(), self._chance.normal(0, _HISS, FRAME_SAMPLES)
        return (_ECHO_GAIN * echo + _PLAYER_GAIN * players + hiss).astype(np.int16)


class Room:
    def __init__(self, acoustics: Acoustics | None = None, record: bool = False) -> None:
        self._acoustics = acoustics or QuietAcoustics()
        self._loudspeaker, self._players = Playlist(), Playlist()
        self._tickets = self._frames = 0
        self._recording: list[Samples] | None = [] if record else None
        self.players_quiet_from = self.caller_quiet_from = 0.0

    @property
    def now(self) -> float:
        return self._frames * FRAME_SECONDS

    def speak(self, clip: Clip) -> None:
        """A player says something, starting now."""
        self._players.add(0, resample(clip, HEARING_RATE).samples.tobytes())
        self.players_quiet_from = max(self.now, self.players_quiet_from) + clip.seconds

    def recording(self) -> Clip:
        """Both sides of the conversation, as someone at the table would hear it."""
        return Clip(np.concatenate(self._recording or [np.zeros(0, np.int16)]), HEARING_RATE)

    def read(self, timeout: float) -> Frame:
        played, finished = self._loudspeaker.take(FRAME_SAMPLES)
        loudspeaker = np.frombuffer(played, np.int16)
        players = np.frombuffer(self._players.take(FRAME_SAMPLES)[0], np.int16)
        self._frames += 1
        if finished < self._tickets:
            self.caller_quiet_from = self.now
        if self._recording is not None:
            self._recording.append((0.6 * loudspeaker + _PLAYER_GAIN * players).astype(np.int16))
        return Frame(self._acoustics(loudspeaker, players), loudspeaker, finished)

    def play(self, clip: Clip) -> int:
        self._tickets += 1
        self._loudspeaker.add(self._tickets, resample(clip, HEARING_RATE).samples.tobytes())
        return self._tickets

    def hush(self) -> None:
        self._loudspeaker.clear()

    def close(self) -> None:
        self.hush()
