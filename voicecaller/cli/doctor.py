"""`voicecaller doctor`: check everything that spoken play needs, and name each fix."""

import contextlib
import math
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import click

from voicecaller import paths
from voicecaller.audio.device import Lost, Restored, SoundDevice
from voicecaller.audio.network import RefusedError
from voicecaller.audio.soundcard import NoMicrophone, devices
from voicecaller.audio.soundcheck import Soundcheck, record, soundcheck
from voicecaller.cli import speakers
from voicecaller.errors import UserError
from voicecaller.hearing.propose.kaldi.adaptation import fits
from voicecaller.hearing.propose.kaldi.models import units_of
from voicecaller.hearing.propose.vosk import Vosk
from voicecaller.hearing.segment.distance import Distance
from voicecaller.hearing.segment.front_end import FrontEnd
from voicecaller.hearing.segment.segmenter import Segmenter
from voicecaller.hearing.vocabulary import everyday_terms
from voicecaller.runtime.inbox import Inbox
from voicecaller.scratch import scratch_folder
from voicecaller.sound import FRAME_SECONDS, Clip, Frame
from voicecaller.storage.errors import explained
from voicecaller.storage.models import DEFAULT_VOICE, fetching, hearing, voices
from voicecaller.storage.store import peek_settings
from voicecaller.voice.speaker import Voice

# Long enough for the echo canceller to settle and be judged.
PHRASE = (
    "Eyes down. This is a test of the speaker and the microphone. "
    "Please stay quiet for a moment, while I listen to my own voice in the room."
)
_LOUD_ROOM_DECIBELS = -30
_LONG_DELAY_SECONDS = 0.5
_FIRST_SOUND_SECONDS = 5
_TAP_SECONDS = 180
_ANSWERS_SECONDS = 8
_AFTER_ANSWER_SECONDS = 0.3


class Diagnosis(NamedTuple):
    text: str
    is_problem: bool = False


def _problem(text: object) -> Diagnosis:
    return Diagnosis(str(text), is_problem=True)


@click.command("doctor")
@click.option("--input-device", metavar="NAME", help="The microphone to test.")
@click.option("--output-device", metavar="NAME", help="The loudspeaker to test.")
@speakers.satellite_option
@click.option("--display", metavar="[HOST:]PORT", help="Where to serve a browser's page.")
@click.option("--voice", metavar="NAME", default=DEFAULT_VOICE, help="The Piper voice to test.")
def command(voice: str, **chosen: str | None) -> int:
    """Check the models and the sound devices. Exits 1 if something needs fixing."""
    if chosen["satellite"] and (chosen["input_device"] or chosen["output_device"]):
        raise UserError("--satellite is the sound device; leave out the device flags.")
    if chosen["display"] and chosen["satellite"] != speakers.BROWSER:
        raise UserError("--display is for a browser; leave it out, or add --satellite browser.")
    problems = 0
    for finding in _examine(voice, **chosen):
        click.echo(f"Problem: {finding.text}" if finding.is_problem else finding.text)
        problems += finding.is_problem
    click.echo(f"Problems found: {problems}." if problems else "Ready to play.")
    return 1 if problems else 0


def _examine(voice: str, **chosen: str | None) -> Iterator[Diagnosis]:
    yield _saving()
    yield from _hearing()
    phrase = None
    try:
        phrase = _phrase(voice)
        yield Diagnosis(f"Voice: {voice} speaks.")
    except UserError as error:
        yield _problem(error)
    except OSError as error:
        yield _problem(explained(error, paths.home()))
    try:
        yield from _sound(phrase, **chosen)
    except NoMicrophone as error:
        yield _problem(f"Cannot listen: {error.cause}. {error.remedy}.")
    except RefusedError as error:
        yield _problem(error)


def _sound(
    phrase: Clip | None,
    input_device: str | None,
    output_device: str | None,
    satellite: str | None,
    display: str | None,
) -> Iterator[Diagnosis]:
    with contextlib.ExitStack() as stack:
        screen = None
        if satellite == speakers.BROWSER:
            screen = speakers.open_screen(display, satellite, Inbox(), sys.stdout)
            stack.callback(screen.close)
        elif not satellite:
            yield from _device_list()
        device = speakers.open_device(satellite, input_device, output_device, screen)
        stack.callback(device.close)
        yield Diagnosis(f"Using {device.description}.")
        if absence := _absence(device, _TAP_SECONDS if screen else 0):
            yield _problem(_no_sound(absence, satellite))
        elif phrase is None:
            yield Diagnosis("The sound test needs a working voice, so it was left out.")
        elif measured := soundcheck(device, phrase):
            yield from judge(measured, is_timed=not speakers.is_esphome(satellite))
            yield Diagnosis('Now say "bingo" three times from your seat, with a pause after each.')
            yield judge_distance(record(device, _ANSWERS_SECONDS) or [])
        else:
            yield _problem("The device stopped during the test. Check its power and connection.")


def _absence(device: SoundDevice, patience: float) -> Lost | None:
    """Why there is no sound, if there is none by the end of `patience` or the cause changes."""
    first = device.read(_FIRST_SOUND_SECONDS)
    if not isinstance(first, Lost):
        return None
    later = device.read(patience)
    return None if isinstance(later, Restored) else later if isinstance(later, Lost) else first


def _no_sound(absence: Lost, satellite: str | None) -> str:
    if absence.is_for_players:
        return f"No sound. {absence.cause}"
    if satellite and not speakers.is_esphome(satellite):
        return (
            f"No sound is coming from the satellite: {absence.cause}. Check its address, run it "
            "without --vad or a wake word, and disconnect it from Home Assistant."
        )
    return f"No sound is coming from the device: {absence.cause}."


def judge(measured: Soundcheck, is_timed: bool = True) -> Iterator[Diagnosis]:
    """What a sound check means for play. The delay means nothing unless the device `is_timed`."""
    if measured.phrase_level == measured.room_level == -math.inf:
        yield _problem(
            "The microphone gave only silence. Unmute it (its button, or alsamixer), or choose "
            "another with --input-device. If it gates out noise, talk during the test."
        )
        return
    room, phrase = _decibels(measured.room_level), _decibels(measured.phrase_level)
    yield Diagnosis(f"Level: {room} in the room, {phrase} during the phrase.")
    if measured.room_level > _LOUD_ROOM_DECIBELS:
        yield _problem(
            "The room is loud. Move away from the noise, or lower the microphone's gain."
        )
    if measured.clipped:
        yield _problem("The microphone overloads. Lower its gain or the volume (alsamixer).")
    if measured.echo is None:
        yield Diagnosis(
            "Echo: none, so no delay to measure. That is ideal if you heard the phrase. "
            "If you did not, raise the volume or choose another --output-device."
        )
        return
    yield Diagnosis(f"Echo: {measured.echo.gain:+.0f} dB against what was played.")
    if _cancels_poorly(measured):
        yield Diagnosis(
            "The echo cancels poorly, so the caller will take turns rather than hear over itself. "
            "To mend that, turn it down, or use one speakerphone for both directions."
        )
    if not is_timed:
        return
    yield Diagnosis(f"Delay: {measured.echo.delay * 1000:.0f} ms from loudspeaker to microphone.")
    if measured.echo.delay > _LONG_DELAY_SECONDS:
        yield _problem(
            "The delay is long, so the caller will be slow to stop for a shout. Use a cable "
            "rather than Bluetooth; on a satellite, give aplay and arecord --buffer-time=100000."
        )


def judge_distance(frames: list[Frame]) -> Diagnosis:
    """As the caller judges it in play, from the players' answers."""
    segmenter, distance = Segmenter(), Distance()
    for at, frame in enumerate(frames):
        answer = segmenter.hear(frame, at * FRAME_SECONDS, _AFTER_ANSWER_SECONDS, is_talk=False)
        if answer and answer.is_speech:
            distance.note(answer)
    if not distance.is_known:
        return Diagnosis("Distance: not judged, as nobody was heard to say three words apart.")
    if distance.is_too_great:
        return _problem(
            "Your voice is faint or echoing. Bring the microphone closer to the players."
        )
    return Diagnosis("Distance: your voice is near and clear.")


def _cancels_poorly(measured: Soundcheck) -> bool:
    front_end = FrontEnd()
    for frame in measured.frames:
        front_end.clean(frame)
    return front_end.cancelling_poorly


def _decibels(level: float) -> str:
    return f"{level:.0f} dBFS" if math.isfinite(level) else "silence"


def _saving() -> Diagnosis:
    try:
        paths.home().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryFile(dir=paths.home(), buffering=0) as trial:
            trial.write(b"bingo")
        peek_settings(paths.home())
    except OSError as error:
        return _problem(explained(error, paths.home()))
    except UserError as error:
        return _problem(error)
    return Diagnosis(f"Games are saved in {paths.home()}.")


def _hearing() -> Iterator[Diagnosis]:
    try:
        if folder := hearing.supplied_vosk():
            yield _recogniser(folder)
    except UserError as error:
        yield _problem(error)
    for model in hearing.wanted():
        try:
            if not (files := fetching.installed(model)):
                yield _problem(fetching.missing(model))
            elif model.name == "Vosk":
                yield _recogniser(files[0])
            else:
                use = "Second opinion" if model.name == "Moonshine" else "For people's own words"
                yield Diagnosis(f"{use}: {model.name}, from {paths.models()}.")
        except UserError as error:
            yield _problem(error)


def _recogniser(folder: Path) -> Diagnosis:
    Vosk(folder, units_of(folder)).learn(everyday_terms())
    if fits(folder):
        return Diagnosis(f"Recogniser: Vosk, from {folder}, adapted to noisy rooms.")
    return Diagnosis(
        f"Recogniser: Vosk, from {folder}. The adaptation to noisy rooms was made for another "
        "model, so this one is used as it is, and hears less well in noise."
    )


def _phrase(name: str) -> Clip:
    model = voices.installed(name)
    if model is None:
        raise UserError(
            f"The voice {name} is not here. Run 'voicecaller models download --voice {name}'."
        )
    # An empty cache, so that the model itself is put to the test.
    with scratch_folder() as cache, contextlib.closing(Voice(model, cache)) as voice:
        return voice.render(PHRASE)


def _device_list() -> Iterator[Diagnosis]:
    found = devices()
    yield Diagnosis("Sound devices:" if found else "Sound devices: none.")
    for device in found:
        yield Diagnosis(
            f"  {device.number}: {device.name} "
            f"({device.inputs} in, {device.outputs} out, {device.rate} Hz)"
        )
