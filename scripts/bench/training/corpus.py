"""The training split's speech, of people and of synthetic voices, with its words."""

import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple

from bench import kokoro, splicing
from bench.corpora import Corpora, Recording
from bench.recordings import read, trimmed
from bench.store import Wave, cached_bytes, chance
from bench.training import texts
from bench.voices import PLAIN_VOICES, Speaker
from voicecaller.hearing.phones import Phones
from voicecaller.hearing.pronouncing import dictionary, pronunciations
from voicecaller.hearing.score.moonshine import as_written
from voicecaller.sound import HEARING_RATE
from voicecaller.words import normalise

Labeller = Callable[[Wave], str]
"""For speech that comes with no transcript."""

_LONGEST_SAMPLES = 16 * HEARING_RATE
_MOST_READINGS = 30  # By one person. More voices teach more than more words do.
_SPLICED = 2500
_LETTERED = ("spellers", "spliced calls", "numbers", "calls")


class Word(NamedTuple):
    written: str
    phones: Phones


class Speech(NamedTuple):
    group: str
    wave: Wave
    words: tuple[Word, ...]


def speech(corpora: Corpora, label: Labeller) -> Iterator[Speech]:
    groups = {
        "learners": corpora.learners(),
        "spellers": corpora.spellers(),
        "readers": _a_few_each(corpora.readers()),
        "volunteers": corpora.volunteers(),
        "wake words": corpora.wake_words()[::3],
        "digits": corpora.digits()[::6],
    }
    for group, recordings in groups.items():
        for each in recordings:
            if len(wave := trimmed(read(each.path))) <= _LONGEST_SAMPLES:
                yield Speech(group, wave, _words(each.text or _labelled(each, wave, label), group))
    yield from _spliced(splicing.voices(corpora))
    yield from map(synthetic, texts.lines())


def synthetic(line: texts.Line) -> Speech:
    is_plain = line.voice in PLAIN_VOICES
    speaker = Speaker.varied(line.voice, line.text) if is_plain else Speaker(line.voice)
    is_british = kokoro.accent(line.voice) != "en-us"
    return Speech(line.group, speaker.say(line.text), _words(line.text, line.group, is_british))


def _spliced(voices: list[splicing.Voice]) -> Iterator[Speech]:
    """Every number is as likely as any other, though few people said some of them."""
    for take in range(_SPLICED):
        random = chance("spliced", take)
        lettered, count = random.random() < 0.6, random.choice((1, 1, 1, 1, 2, 3, 5))
        first = int(random.integers(1, 76 if lettered else 91))
        if able := [voice for voice in voices if voice.can_say(first, lettered)]:
            voice = able[random.integers(len(able))]
            others = [n for n in range(1, 76) if voice.can_say(n, lettered)] or [first]
            numbers = random.permutation([first, *random.choice(others, count - 1)]).tolist()
            wave = splicing.in_one_breath(
                [voice.call(n, lettered, random) for n in numbers], random
            )
            text = " ".join(word for n in numbers for word in splicing.wording(n, lettered))
            yield Speech("spliced calls", wave, _words(text, "spliced calls"))


def _a_few_each(recordings: list[Recording]) -> list[Recording]:
    speakers = dict.fromkeys(each.speaker for each in recordings)
    readings = ([each for each in recordings if each.speaker == who] for who in speakers)
    return [each for all_theirs in readings for each in all_theirs[:_MOST_READINGS]]


def _labelled(recording: Recording, wave: Wave, label: Labeller) -> str:
    return cached_bytes(("transcript", recording.path.name), lambda: label(wave).encode()).decode()


def _words(text: str, group: str, is_british: bool = False) -> tuple[Word, ...]:
    words = as_written(text).split()
    if words and not text[0].isupper():
        words[0] = words[0].lower()  # It may end up in the middle of a take.
    if group in _LETTERED:
        words = [word.upper() if len(word) == 1 else word for word in words]
    return tuple(
        Word(word, ("EY",) if word == "A" and group in _LETTERED else _phones(word, is_british))
        for word in words
        if _phones(word, is_british)
    )


@functools.cache
def _phones(written: str, is_british: bool) -> Phones:
    word = "".join(normalise(written))
    if ways := () if word in _listed() and not is_british else pronunciations(word):
        return ways[-1 if is_british else 0]
    return _listed().get(word, ())


@functools.cache
def _listed() -> dict[str, Phones]:
    """The first way to say each word."""
    return {word: tuple(phones.split()) for word, phones in reversed(list(dictionary()))}
