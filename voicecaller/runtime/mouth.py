"""The caller's speech, played a sentence at a time so that it can stop and pick up again."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass

import numpy as np

from voicecaller.audio.device import SoundDevice
from voicecaller.audio.resampling import resample
from voicecaller.audio.tones import listening_tone
from voicecaller.rules.settings import VOLUME_LEVELS, Settings
from voicecaller.sound import FRAME_SECONDS, Clip
from voicecaller.voice.speaker import Voice

_DECIBELS_PER_LEVEL = 3


@dataclass
class _Sound:
    sentence: str
    clip: Future[Clip]
    on_start: Callable[[], None] | None = None
    essential: bool = False
    chimes: bool = False
    resumes: bool = False
    """After a hold it goes on from where it stopped, and does not start again."""


class Mouth:
    def __init__(
        self, voice: Voice, device: SoundDevice, on_sentence: Callable[[str, Clip], None]
    ) -> None:
        self.settings = Settings()
        self._voice = voice
        self._device = device
        self._on_sentence = on_sentence
        self._queue: deque[_Sound | Callable[[], None]] = deque()
        self._postponed: list[_Sound | Callable[[], None]] = []
        self._ticket: int | None = None
        self._now = self._playing_from = self._playing_until = 0.0
        self._is_held = False

    @property
    def is_busy(self) -> bool:
        return bool(self._queue)

    def seconds_left(self, now: float) -> float:
        sounds = [item for item in self._queue if isinstance(item, _Sound)]
        playing = self._ticket is not None
        waiting = sum(
            s.clip.result().seconds if s.clip.done() else math.inf for s in sounds[playing:]
        )
        return waiting + max(0.0, self._playing_until - now) * playing

    def say(
        self, sentences: Sequence[str], on_start: Callable[[], None] | None, essential: bool
    ) -> None:
        """Queue some sentences. If they are `essential`, `stop` does not drop them."""
        for at, sentence in enumerate(sentences):
            clip = self._voice.request(sentence, self.settings.speed / 100)
            self._queue.append(_Sound(sentence, clip, None if at else on_start, essential))

    def play(self, clip: Clip, on_start: Callable[[], None]) -> None:
        """Queue a sound that has no words."""
        self._queue.append(_Sound("", _ready(clip), on_start))

    def play_recording(
        self, before: Sequence[str], clip: Clip, after: Sequence[str], on_start: Callable[[], None]
    ) -> None:
        """Queue a recording between some sentences."""
        self.say(before, on_start, essential=False)
        self._queue.append(_Sound("", _ready(clip), None if before else on_start, resumes=True))
        self.say(after, None, essential=False)

    def chime(self) -> None:
        """Join a tone to the last sentence. A network speaker would play a separate clip late."""
        sounds = [item for item in self._queue if isinstance(item, _Sound)]
        if sounds:
            sounds[-1].chimes = True

    def then(self, action: Callable[[], None]) -> None:
        """Do something once all that is queued has been said, unless it is stopped first."""
        self._queue.append(action)

    def hold(self) -> None:
        """Fall silent. On `release`, a sentence starts again, and a recording goes on."""
        self._is_held = True
        if self._ticket is not None:
            self._device.hush()
            self._ticket = None
            if isinstance(sound := self._queue[0], _Sound) and sound.resumes:
                sound.clip = _ready(_rest_of(sound.clip.result(), self._now - self._playing_from))

    def release(self) -> None:
        self._is_held = False

    def stop(self) -> None:
        """Drop all but the essential sentences, which carry on."""
        sounds = [item for item in self._queue if isinstance(item, _Sound)]
        if not (sounds and sounds[0].essential and sounds[0] is self._queue[0]):
            self.hold()
        for sound in sounds:
            sound.chimes = False
            if not sound.essential:
                sound.clip.cancel()
        self._queue = deque(sound for sound in sounds if sound.essential)
        self.release()

    def postpone(self) -> None:
        """Stop altogether, keeping the essential sentences for `catch_up`."""
        self.hold()
        self.stop()
        self._postponed += self._queue
        self._queue.clear()

    def catch_up(self) -> None:
        self._queue += self._postponed
        self._postponed.clear()

    def forget(self) -> None:
        self.postpone()
        self._postponed.clear()

    def wait_for_voice(self) -> None:
        """Block until the whole queue is rendered, so that a simulation never races the voice."""
        for item in self._queue:
            if isinstance(item, _Sound):
                item.clip.result()

    def tick(self, finished: int, now: float) -> None:
        """Move on, given the ticket of the last clip that the device has finished."""
        self._now = now
        if self._ticket is not None and finished >= self._ticket:
            self._ticket = None
            self._queue.popleft()
        while self._queue and self._ticket is None and not self._is_held:
            item = self._queue[0]
            if not isinstance(item, _Sound):
                self._queue.popleft()
                item()
            elif item.clip.done():
                self._start(item, now)
            else:
                return

    def mime(self) -> None:
        """With no loudspeaker, go through the queue in silence: the display still shows it."""
        self._ticket = None
        while self._queue:
            item = self._queue.popleft()
            if action := item.on_start if isinstance(item, _Sound) else item:
                action()

    def _start(self, sound: _Sound, now: float) -> None:
        clip = sound.clip.result()
        if sound.chimes:
            tone = resample(listening_tone(), clip.rate)
            clip = Clip(np.append(clip.samples, tone.samples), clip.rate)
        clip = _at_level(clip, self.settings.volume)
        if sound.on_start:
            sound.on_start()
            sound.on_start = None
        self._on_sentence(sound.sentence, clip)
        self._ticket = self._device.play(clip)
        self._playing_from, self._playing_until = now, now + clip.seconds


def _ready(clip: Clip) -> Future[Clip]:
    ready: Future[Clip] = Future()
    ready.set_result(clip)
    return ready


def _rest_of(clip: Clip, seconds: float) -> Clip:
    """Never quite empty, so that a device has something to finish."""
    played = min(seconds, max(0.0, clip.seconds - FRAME_SECONDS))
    return Clip(clip.samples[round(played * clip.rate) :], clip.rate)


def _at_level(clip: Clip, level: int) -> Clip:
    # Applied before the device, so that the echo canceller's reference is what was played.
    gain = 10 ** ((level - VOLUME_LEVELS[1]) * _DECIBELS_PER_LEVEL / 20)
    return Clip((clip.samples * gain).astype(np.int16), clip.rate)
