"""Other ways to hear a brand, on the same clips."""

import json
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
import vosk
from rapidfuzz import fuzz, process

from bench import trials
from bench.listening import listen
from bench.report import Row, share
from bench.stage import Setting, Stage, speech_level, to_samples
from bench.trials import Trial
from voicecaller.hearing.ears import Ears
from voicecaller.hearing.segment.enhancer import SPEECH_RMS
from voicecaller.hearing.segment.front_end import FrontEnd
from voicecaller.sound import FRAME_SAMPLES, HEARING_RATE, Frame
from voicecaller.storage.models import hearing_models
from voicecaller.words import name_key

_EVERY = 3  # Whisper takes more than a second a clip.

Answers = tuple[list[tuple[str, ...]], float]
"""The tokens accepted from each clip, and the CPU seconds spent."""


def rows(ours: Ears, stage: Stage, whisper: Path | None) -> Iterator[Row]:
    deck = trials.own_deck(stage)
    clips = list(trials.tokens(stage, Setting.MEASURED, deck))[::_EVERY]
    peers: dict[str, Callable[[list[Trial]], Answers]] = {
        "voicecaller": partial(_through_listener, ours),
        "Vosk dictation, then rapidfuzz": partial(_dictation, hearing_models().vosk, deck.names),
    }
    if whisper:
        peers["Whisper base prompted with the deck, then rapidfuzz"] = partial(
            _whisper, whisper, deck.names
        )
    for name, peer in peers.items():
        answers, seconds = peer(clips)
        right = sum(answer == clip.tokens for answer, clip in zip(answers, clips, strict=True))
        wrong = sum(not set(a) <= set(c.tokens) for a, c in zip(answers, clips, strict=True))
        cost = f"{1000 * seconds / len(clips):.0f} ms of CPU a clip"
        yield Row(name, f"{share(right, len(clips))} right, {wrong} wrong, {cost}")


def _through_listener(ears: Ears, clips: list[Trial]) -> Answers:
    listen(ears, clips[:1])
    start = time.process_time()
    answers = [outcome.tokens for outcome in listen(ears, clips)]
    return answers, time.process_time() - start


def _dictation(model: Path, names: tuple[str, ...], clips: list[Trial]) -> Answers:
    recogniser = vosk.KaldiRecognizer(vosk.Model(str(model)), HEARING_RATE)
    texts, start = [], time.process_time()
    for clip in clips:
        recogniser.AcceptWaveform(_cleaned(clip).tobytes())
        texts.append(json.loads(recogniser.FinalResult())["text"])
    return [_nearest(text, names) for text in texts], time.process_time() - start


def _whisper(python: Path, names: tuple[str, ...], clips: list[Trial]) -> Answers:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "clips.npz")
        np.savez(path, *map(_cleaned, clips))
        command = [python, Path(__file__).with_name("whisper_peer.py"), path, ", ".join(names)]
        result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return [_nearest(text, names) for text in result["texts"]], result["seconds"]


def _cleaned(clip: Trial) -> np.ndarray:
    """The sound that the listener gives Vosk, at the same level."""
    front_end, silence = FrontEnd(), np.zeros(FRAME_SAMPLES, np.int16)
    frames = np.pad(clip.samples, (0, -len(clip.samples) % FRAME_SAMPLES)).reshape(
        -1, FRAME_SAMPLES
    )
    wave = np.concatenate([front_end.clean(Frame(frame, silence)).sound for frame in frames])
    return to_samples(wave * (SPEECH_RMS / speech_level(wave)))


def _nearest(text: str, names: tuple[str, ...]) -> tuple[str, ...]:
    """A peer always gets its best guess, however poor."""
    if not name_key(text):
        return ()
    return (process.extractOne(text, names, scorer=fuzz.ratio, processor=name_key)[0],)
