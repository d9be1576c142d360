"""Dry speech to train on: people from Debian's packages and the tuning half, and synthesisers."""

from collections.abc import Iterable
from pathlib import Path

import G722
import numpy as np

from bench.recordings import Recordings, read
from bench.store import Wave, cached, chance
from bench.voices import TUNING_VOICES, Speaker
from voicecaller import paths
from voicecaller.hearing.pronouncing import dictionary
from voicecaller.hearing.vocabulary import everyday_terms
from voicecaller.rules import numbers
from voicecaller.sound import HEARING_RATE

_DECOYS = paths.bundled("grammars/decoys.txt")
_PHRASES_PER_VOICE = 330
_COMMANDS_PER_VOICE = 150
_CLIPS_PER_LANGUAGE = 110
_CLEAN_DB = 30  # A recording's loudest moment must stand this far above its quietest tenth.
# The benchmark's human numbers and letters come from these folders.
_KEPT_BACK = {"digits", "letters", "phonetic", "silence"}


def gather(share: Path, recordings: Recordings) -> list[tuple[float, list[Wave]]]:
    """Groups of clips, each with its share of the training. `share` is Debian's /usr/share."""
    words = [clip for word in ("yes", "no", "stop", "go") for clip in recordings.words(word)]
    prompts = share / "asterisk" / "sounds"
    languages = sorted([*share.glob("ktuberling/sounds/*/"), *share.glob("klettres/*/")])
    others = [path for path in sorted(prompts.iterdir()) if not path.name.startswith("en")]
    groups = [
        (0.12, [clip for voice in TUNING_VOICES for clip in _game_words(voice)]),
        (0.07, [clip for voice in TUNING_VOICES for clip in _commands(voice)]),
        (0.29, [clip for voice in TUNING_VOICES for clip in _synthetic(voice)]),
        (0.12, recordings.talk()),
        (0.03, words),
        (0.12, _prompts(prompts / "en_US_f_Allison")),
        (0.08, [clip for folder in others for clip in _prompts(folder)]),
        (0.17, [clip for folder in languages for clip in _words(folder)]),
    ]
    return [(weight, list(_clean(clips))) for weight, clips in groups]


def _synthetic(voice: str) -> list[Wave]:
    """Words drawn at random from the dictionary, so that no deck or command is favoured."""
    vocabulary = sorted({word for word, _ in dictionary() if word.isalpha() and len(word) < 9})
    random = chance("corpus", voice)
    texts = [
        str(random.choice([" ", ", "])).join(
            vocabulary[i] for i in random.integers(len(vocabulary), size=random.integers(1, 6))
        )
        for _ in range(_PHRASES_PER_VOICE)
    ]
    return [Speaker.varied(voice, "corpus", text).say(text) for text in texts]


def _game_words(voice: str) -> list[Wave]:
    """What every game has in common, whatever its deck: shouts, answers and numbers."""
    shouts = [f"{words}{mark}" for words in ("Bingo", "Full house") for mark in "!.?"] * 6
    answers = ["Yes.", "No.", "Yes!", "No!"] * 3
    calls = [token.say for token in numbers.DECK.tokens]
    everyday = [
        word
        for line in _DECOYS.read_text().splitlines()
        if line[:1] != "#"
        for word in line.split()
    ]
    random = chance("everyday", voice)
    talk = [" ".join(random.choice(everyday, random.integers(1, 5))) for _ in range(70)]
    texts = [*shouts, *answers, *calls, *talk]
    return [Speaker.varied(voice, "game", n).say(text) for n, text in enumerate(texts)]


def _commands(voice: str) -> list[Wave]:
    """A sample of the grammar's short phrases, without decks or players."""
    phrases = sorted(term.text for term in everyday_terms() if len(term.text.split()) <= 3)
    chosen = chance("commands", voice).choice(phrases, _COMMANDS_PER_VOICE, replace=False).tolist()
    usual = ["next", "pause", "pardon", "help", "ready", "carry on", "hang on", "repeat"] * 2
    colours = ["purple", "green", "yellow", "red"]
    texts = [*chosen, *usual, *colours]
    return [Speaker.varied(voice, "command", n).say(f"{text}.") for n, text in enumerate(texts)]


def _prompts(folder: Path) -> list[Wave]:
    files = [path for path in sorted(folder.rglob("*.g722")) if path.parent.name not in _KEPT_BACK]
    spoken = [path for path in files if "tone" not in path.name and "beep" not in path.name]
    return [cached(("g722", *path.parts[-3:]), lambda path=path: _g722(path)) for path in spoken]


def _g722(path: Path) -> Wave:
    return np.array(G722.G722(HEARING_RATE, 64_000).decode(path.read_bytes()), np.float32)


def _words(folder: Path) -> list[Wave]:
    if folder.parent.name == "klettres" and folder.name.startswith("en"):
        return []  # Kept back, as a check on spelling.
    files = sorted(path for path in folder.rglob("*") if path.suffix in (".ogg", ".wav", ".opus"))
    chosen = files[:: 1 + len(files) // _CLIPS_PER_LANGUAGE]
    return [cached(("word", *path.parts[-4:]), lambda path=path: read(path)) for path in chosen]


def _clean(clips: Iterable[Wave]) -> Iterable[Wave]:
    """Those with little noise of their own, trimmed."""
    for clip in clips:
        if len(clip) < HEARING_RATE // 4:
            continue
        power = np.square(clip[: len(clip) // 160 * 160]).reshape(-1, 160).mean(axis=1) + 1e-3
        quiet = min(np.percentile(power, 10), power[0], power[-1])
        if power.max() > quiet * 10 ** (_CLEAN_DB / 10):
            loud = np.flatnonzero(power > power.max() / 1000)
            yield clip[max(0, loud[0] - 3) * 160 : (loud[-1] + 4) * 160]
