"""What the synthesisers say for training. No deck's name or held-out near miss is among it."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from intents import examples
from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from bench import trials
from bench.splits import Split
from bench.store import chance
from bench.voices import TRAINED_VOICES, VOICES
from voicecaller.decks.catalogue import catalogue
from voicecaller.hearing.pronouncing import dictionary
from voicecaller.hearing.vocabulary import everyday_terms
from voicecaller.language.grammar import first_names, more_names
from voicecaller.rules.numbers import BALLS
from voicecaller.words import normalise, spell, spoken

_SHOUTS = ("Bingo", "Bingo", "Bingo", "Bingo, bingo", "Full house", "Full house")
_LAUGHS = ("Ha ha ha", "Hee hee hee", "Ha ha, ha ha ha", "Ho ho", "Woo hoo", "Aah", "Ooh")
_INTRODUCTIONS = ("{}", "I'm {}", "My name's {}", "{} and {}", "{}, {} and {}", "It's {}")
_PEOPLE = ("player", "name", "source", "other")
_NOT_ENGLISH = ("cant=language", "pronounce")
_MOST_WORDS = 10
_TESTED = (Split.TUNING, Split.HELD_OUT)


class Line(NamedTuple):
    group: str
    voice: str
    text: str


def lines() -> Iterator[Line]:
    """Kokoro has the most voices but is slow, so it is kept for the shouts and their like."""
    makers = {
        "shouts": (200, _shout, _blend),
        "near shouts": (100, _near_shout, _blend),
        "calls": (100, _numbers, _blend),
        "numbers": (500, _numbers, _plain),
        "requests": (1800, _request, _plain),
        "names": (400, _names, _plain),
        "phrases": (900, _phrase, _plain),
        "any words": (1100, _any_words, _plain),
        "laughs": (20, _laugh, _blend),
    }
    for group, (count, words, voice) in makers.items():
        for number in range(count):
            random = chance("line", group, number)
            mark = random.choice(list("!!!." if group in ("shouts", "laughs") else "...!?"))
            speaker, text = voice(random), words(random).rstrip(".?!")
            yield Line(group, speaker, text[0].upper() + text[1:] + mark)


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
    return str(random.choice([" ", ", "])).join(words[at].capitalize() for at in drawn)


def _request(random: np.random.Generator) -> str:
    """One of the sentences that the intent model learned from."""
    parts = _requests()[random.integers(len(_requests()))]
    return "".join(part.text or _filling(part.slot, random) for part in parts).strip()


def _filling(slot: str | None, random: np.random.Generator) -> str:
    if slot in _PEOPLE:
        return str(random.choice(_first_names()))
    if slot == "token" and random.random() < 0.5:
        return str(random.choice(_words())).capitalize()
    return " ".join(spell(int(random.integers(1, 91)))) if slot else ""


def _names(random: np.random.Generator) -> str:
    return str(random.choice(_INTRODUCTIONS)).format(*random.choice(_first_names(), 3))


@functools.cache
def _requests() -> list[tuple[examples.Part, ...]]:
    return [
        each.requests[0].parts
        for each in examples.written()
        if len(each.requests) == 1
        and each.slots <= {*_PEOPLE, "token", "number"}
        and len(each.text.split()) <= _MOST_WORDS
        and each.labels[0] not in _NOT_ENGLISH
    ]


@functools.cache
def _first_names() -> list[str]:
    tested = {name for split in _TESTED for name in trials.lines(f"names-{split}.txt")}
    return sorted({*first_names(), *more_names()} - tested)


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
