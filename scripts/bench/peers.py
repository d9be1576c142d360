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
from bench.stage import Setting, Stage
from bench.trials import Trial
from voicecaller.hearing.loading import load_recogniser
from voicecaller.hearing.recogniser import Recogniser
from voicecaller.hearing.vosk_recognisers import RespeltVosk
from voicecaller.sound import HEARING_RATE
from voicecaller.words import name_key

_EVERY = 3  # Whisper takes more than a second a clip.

Answers = tuple[list[tuple[str, ...]], float]
"""The tokens accepted from each clip, and the CPU seconds spent."""


def rows(ours: Recogniser, model: Path, stage: Stage, whisper: Path | None) -> Iterator[Row]:
    deck = trials.own_deck(stage)
    clips = list(trials.tokens(stage, Setting.KITCHEN, deck))[::_EVERY]
    peers: dict[str, Callable[[list[Trial]], Answers]] = {
        "voicecaller": partial(_through_listener, ours),
        "voicecaller with sound-alike spellings": lambda c: _through_listener(
            RespeltVosk(model), c
        ),
        "voicecaller with PocketSphinx": lambda c: _through_listener(load_recogniser(None), c),
        "Vosk dictation, then rapidfuzz": partial(_dictation, model, deck.names),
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


def _through_listener(recogniser: Recogniser, clips: list[Trial]) -> Answers:
    listen(recogniser, clips[:1])
    start = time.process_time()
    answers = [outcome.tokens for outcome in listen(recogniser, clips)]
    return answers, time.process_time() - start


def _dictation(model: Path, names: tuple[str, ...], clips: list[Trial]) -> Answers:
    recogniser = vosk.KaldiRecognizer(vosk.Model(str(model)), HEARING_RATE)
    texts, start = [], time.process_time()
    for clip in clips:
        recogniser.AcceptWaveform(_levelled(clip).tobytes())
        texts.append(json.loads(recogniser.FinalResult())["text"])
    return [_nearest(text, names) for text in texts], time.process_time() - start


def _whisper(python: Path, names: tuple[str, ...], clips: list[Trial]) -> Answers:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "clips.npz")
        np.savez(path, *map(_levelled, clips))
        command = [python, Path(__file__).with_name("whisper_peer.py"), path, ", ".join(names)]
        result = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    return [_nearest(text, names) for text in result["texts"]], result["seconds"]


def _levelled(clip: Trial) -> np.ndarray:
    """The peers have no gain control of their own, so they are given a good level."""
    return (clip.samples * (20_000 / np.abs(clip.samples.astype(int)).max())).astype(np.int16)


def _nearest(text: str, names: tuple[str, ...]) -> tuple[str, ...]:
    """A peer always gets its best guess, however poor."""
    if not name_key(text):
        return ()
    return (process.extractOne(text, names, scorer=fuzz.ratio, processor=name_key)[0],)
