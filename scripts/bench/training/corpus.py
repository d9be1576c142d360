"""Gathers the training split into a bundle: people, synthetic voices, rooms and noise."""

import functools
from collections.abc import Iterator
from pathlib import Path

from bench import kokoro
from bench.corpora import Corpora, Recording
from bench.recordings import Recordings, read, trimmed
from bench.store import cached_bytes
from bench.training import labelling, texts
from bench.training.bundle import Bundle, Speech, packed
from bench.voices import PLAIN_VOICES, Speaker
from voicecaller.hearing.phones import Phones
from voicecaller.hearing.pronouncing import dictionary, pronunciations
from voicecaller.hearing.recognise.kaldi.units import read_states, read_table
from voicecaller.storage.models import hearing_models
from voicecaller.words import normalise, spoken

_SAMPLES = Path("/usr/share/sonic-pi/samples")
_LETTER_A = ("EY",)


def gather(recordings: Recordings, corpora: Corpora) -> Bundle:
    models = hearing_models()
    acoustic_model = models.vosk / "am" / "final.mdl"
    noises = [*recordings.noises, *map(read, sorted(_SAMPLES.glob("*.flac")))]
    return Bundle(
        [*people(corpora), *map(synthetic, texts.lines())],
        [*map(packed, noises)],
        recordings.rooms,
        acoustic_model.read_bytes(),
        read_states(acoustic_model)[:, 2:][read_table(models.vosk)[0] // 2 - 1],
        {size: path.read_bytes() for size, path in models.moonshine.items()},
    )


def people(corpora: Corpora) -> Iterator[Speech]:
    groups = {
        "learners": corpora.learners(),
        "spellers": corpora.spellers(),
        "readers": corpora.readers(),
        "wake words": corpora.wake_words(),
    }
    for group, recordings in groups.items():
        for recording in recordings:
            said = spoken(normalise(recording.text or _transcript(recording)))
            words = [_LETTER_A if (w, group) == ("a", "spellers") else _phones(w) for w in said]
            yield Speech(group, _sound(recording), tuple(words))


def synthetic(line: texts.Line) -> Speech:
    def render() -> bytes:
        is_plain = line.voice in PLAIN_VOICES
        speaker = Speaker.varied(line.voice, line.text) if is_plain else Speaker(line.voice)
        return packed(speaker.say(line.text))

    is_british = kokoro.accent(line.voice) != "en-us"
    words = tuple(_phones(word, is_british) for word in normalise(line.text))
    return Speech(line.group, cached_bytes(("line", line.voice, line.text), render), words)


def _sound(recording: Recording) -> bytes:
    path = recording.path
    return cached_bytes(("packed", *path.parts[-2:]), lambda: packed(trimmed(read(path))))


def _transcript(recording: Recording) -> str:
    path = recording.path
    key = ("transcript", *path.parts[-2:])
    return cached_bytes(key, lambda: labelling.transcribe(read(path)).encode()).decode()


@functools.cache
def _phones(word: str, is_british: bool = False) -> Phones:
    if is_british:
        return pronunciations(word)[-1]
    return _listed().get(word) or pronunciations(word)[0]


@functools.cache
def _listed() -> dict[str, Phones]:
    """The first way to say each word."""
    return {word: tuple(phones.split()) for word, phones in reversed(list(dictionary()))}
