"""What the synthesisers say for training. No deck's name or held-out near miss is among it."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from bench import trials
from bench.splits import Split
from bench.store import chance
from bench.voices import TRAINED_VOICES, VOICES
from voicecaller import paths
from voicecaller.decks.catalogue import catalogue
from voicecaller.hearing.pronouncing import dictionary
from voicecaller.hearing.vocabulary import everyday_terms
from voicecaller.rules.numbers import BALLS
from voicecaller.words import normalise, spoken

_SHOUTS = ("Bingo", "Bingo", "Bingo", "Bingo, bingo", "Full house", "Full house")
_LAUGHS = ("Ha ha ha", "Hee hee hee", "Ha ha, ha ha ha", "Ho ho", "Woo hoo", "Aah", "Ooh")


class Line(NamedTuple):
    group: str
    voice: str
    text: str


def lines() -> Iterator[Line]:
    """Kokoro has the most voices but is slow, so it is kept for the shouts and their like."""
    makers = {
        "shouts": (200, _shout, _blend),
        "near shouts": (150, _near_shout, _blend),
        "numbers": (500, _numbers, _plain),
        "phrases": (900, _phrase, _plain),
        "any words": (1100, _any_words, _plain),
        "common words": (250, _common_words, _plain),
        "laughs": (20, _laugh, _blend),
    }
    for group, (count, words, voice) in makers.items():
        for number in range(count):
            random = chance("line", group, number)
            mark = random.choice(list("!!!." if group in ("shouts", "laughs") else "...!?"))
            yield Line(group, voice(random), words(random).capitalize() + mark)


def _plain(random: np.random.Generator) -> str:
    return str(random.choice(TRAINED_VOICES))


def _blend(random: np.random.Generator) -> str:
    """Blends make many voices of a few. Half have a native speaker's in them."""
    voices = VOICES[Split.TRAINING]
    native = [voice for voice in voices if voice[0] in "ab"]
    names = [*random.choice(native if random.random() < 0.6 else voices, random.integers(1, 3))]
    if random.random() < 0.25:
        names = ["bf_emma", *names, *names]
    return "+".join(names)


def _shout(random: np.random.Generator) -> str:
    return str(random.choice(_SHOUTS))


def _laugh(random: np.random.Generator) -> str:
    return str(random.choice(_LAUGHS))


def _near_shout(random: np.random.Generator) -> str:
    parts = [("B IH NG G OW",), ("B IH NG", "G OW"), ("F UH L", "HH AW S"), ("HH AW S",)]
    return " ".join(random.choice(_near(part)) for part in parts[random.integers(len(parts))])


def _numbers(random: np.random.Generator) -> str:
    drawn = random.integers(1, 91, random.choice(5, p=(0.6, 0.15, 0.1, 0.05, 0.1)) + 1)
    lettered, gap = random.random() < 0.55, random.choice([" ", ", "])
    names = [BALLS.token(n).name if lettered and n <= 75 else str(n) for n in drawn]
    return ", ".join(gap.join(" ".join(spoken([w])) for w in name.split()) for name in names)


def _phrase(random: np.random.Generator) -> str:
    """People say the short forms."""
    phrases = _phrases()
    odds = np.array([0.55 ** len(phrase.split()) for phrase in phrases])
    return phrases[random.choice(len(phrases), p=odds / odds.sum())]


def _any_words(random: np.random.Generator) -> str:
    words = _words()
    drawn = random.integers(len(words), size=random.choice(4, p=(0.5, 0.3, 0.15, 0.05)) + 1)
    return str(random.choice([" ", ", "])).join(words[at] for at in drawn)


def _common_words(random: np.random.Generator) -> str:
    listed = paths.bundled("grammars/decoys.txt").read_text(encoding="utf-8").splitlines()
    words = [word for line in listed if not line.startswith("#") for word in line.split()]
    return " ".join(random.choice(words, random.integers(1, 5)))


@functools.cache
def _words() -> list[str]:
    return list(_allowed())


@functools.cache
def _phrases() -> list[str]:
    return [term.text for term in everyday_terms() if not term.text.startswith("player ")]


@functools.cache
def _near(phones: str) -> list[str]:
    sounds = {word: said.split() for word, said in _allowed().items()}
    found = process.extract(phones.split(), sounds, scorer=Levenshtein.distance, limit=150)
    return [word for _, distance, word in found if distance]


@functools.cache
def _allowed() -> dict[str, str]:
    tested = [
        *(token.name for token in catalogue()),
        *(line for name in ("unseen-deck", "tuning-deck") for line in trials.lines(f"{name}.txt")),
        *trials.lines(f"near-misses-{Split.HELD_OUT}.txt"),
    ]
    barred = {word for text in tested for word in normalise(text)}
    return {w: said for w, said in dictionary() if w.isalpha() and len(w) < 10 and w not in barred}
