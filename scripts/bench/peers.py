"""Stock Whisper, given the same sound and the same list of words."""

import json
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from bench import people, splicing
from bench.listening import listen
from bench.report import Row, share_of
from bench.stage import Setting, Stage
from voicecaller.hearing.ears import Ears
from voicecaller.rules import numbers

_CLIPS = 60  # Whisper small takes over a second for each.
_MODELS = ("openai/whisper-base", "openai/whisper-small")


def rows(ears: Ears, stage: Stage, whisper: Path | None) -> Iterator[Row]:
    """Each gets its best guess, however doubtful."""
    clips = list(people.calls(stage, Setting.ACROSS, splicing.callers(stage.corpora), _CLIPS))
    listen(ears, clips[:1])
    start = time.process_time()
    heard = [
        [each.intent for each in outcome.heard if each.intent] for outcome in listen(ears, clips)
    ]
    answers = {
        "voicecaller": (
            [tuple(m.token for i in each for m in i.tokens) for each in heard],
            time.process_time() - start,
        )
    }
    with tempfile.TemporaryDirectory() as folder:
        np.savez(file := Path(folder, "clips.npz"), *(clip.samples for clip in clips))
        for model in _MODELS if whisper else ():
            texts = [name.split()[-1] for name in numbers.DECK.names]
            command = [whisper, Path(__file__).with_name("whisper_peer.py"), model, file, *texts]
            found = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
            answers[model] = [(numbers.DECK.names[at],) for at in found["chosen"]], found["seconds"]
    for name, (tokens, seconds) in answers.items():
        right = share_of(each == clip.tokens for each, clip in zip(tokens, clips, strict=True))
        cost = f"{seconds / len(clips):.2f} s of CPU a clip"
        yield Row(f"One number, across the room: {name}", f"{right}; {cost}")
