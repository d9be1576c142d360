"""Opening the voice and the recogniser. Typed play never imports this."""

import sys
import time
from contextlib import closing

from voicecaller import paths
from voicecaller.audio.device import SoundDevice
from voicecaller.audio.soundcard import SoundCard
from voicecaller.dialogue.effects import Say
from voicecaller.dialogue.lines import Line
from voicecaller.hearing.ears import Ears, load_ears
from voicecaller.language.understanding import Understanding
from voicecaller.language.wording import written
from voicecaller.sound import Frame
from voicecaller.storage import models
from voicecaller.voice.speaker import Voice

_LAST_WORDS_SECONDS = 3.0
_ECHO_SECONDS = 0.5


def open_voice(name: str | None, steady: bool = False) -> Voice:
    model = models.voice_files(name or models.DEFAULT_VOICE)
    return Voice(model, paths.models() / "speech", steady=steady)


def open_ears() -> Ears:
    found = models.hearing_models()
    for notice in found.notices:
        _notify(notice)
    return load_ears(found.vosk, found.moonshine, Understanding(models.intent_model()), _notify)


def _notify(notice: str) -> None:
    print(f"voicecaller: {notice}", file=sys.stderr)


def announce_losses(device: SoundDevice, voice: Voice) -> None:
    if isinstance(device, SoundCard):
        device.loss_notice = lambda: voice.render(written(Say(Line.SOUND_LOST), brief=False))


def say_once(text: str, device: SoundDevice, voice_name: str | None) -> None:
    with closing(open_voice(voice_name)) as voice:
        clip = voice.render(text)
        deadline = time.monotonic() + clip.seconds + _LAST_WORDS_SECONDS
        ticket = None
        while (left := deadline - time.monotonic()) > 0:
            if isinstance(frame := device.read(left), Frame):
                ticket = ticket or device.play(clip)
                if frame.finished >= ticket:
                    deadline = min(deadline, time.monotonic() + _ECHO_SECONDS)
