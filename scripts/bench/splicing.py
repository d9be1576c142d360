"""Bingo calls in real voices, put together from letters and numbers that each person said."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

import numpy as np

from bench import cutting
from bench.corpora import Corpora
from bench.recordings import read, trimmed
from bench.stage import speech_level
from bench.store import Wave, cached, pickled
from voicecaller.rules.numbers import BALLS
from voicecaller.sound import HEARING_RATE
from voicecaller.words import Words, normalise, spell, spoken

_ROOM_DECIBELS = 24  # A word's span may take in a pause, with the noise of the room.
_FADE = np.linspace(0, 1, 80, dtype=np.float32)
_AFTER_A_LETTER = (0.0, 0.15)  # Seconds.
_BETWEEN_CALLS = (0.1, 0.4)
_WANTED = frozenset(word for n in range(1, 91) for word in spell(n)) | frozenset("bingo")


class Voice(NamedTuple):
    name: str
    words: dict[str, list[Wave]]

    def can_say(self, number: int, lettered: bool) -> bool:
        return all(part in self.words for part in self._parts(number, lettered))

    def call(self, number: int, lettered: bool, random: np.random.Generator) -> Wave:
        said = [self.words[part] for part in self._parts(number, lettered)]
        waves = [_faded(takes[random.integers(len(takes))]) for takes in said]
        return np.concatenate([*waves[:lettered], _gap(_AFTER_A_LETTER, random), *waves[lettered:]])

    def _parts(self, number: int, lettered: bool) -> Words:
        words, whole = wording(number, lettered), " ".join(spell(number))
        return (*words[:lettered], whole) if whole in self.words else words


def callers(corpora: Corpora) -> list[Voice]:
    """Those who call all the numbers, each cut from after its nickname."""
    found: dict[str, dict[str, list[Wave]]] = defaultdict(dict)
    for each in corpora.callers():
        words = spell(int(each.text))
        cut = partial(cutting.cut_out, read(each.path), words)
        if len(wave := cached(("number", *each.path.parts[-2:]), cut)):
            found[each.speaker][" ".join(words)] = [wave]
    return [Voice(*each) for each in found.items()]


def voices(corpora: Corpora) -> list[Voice]:
    """Those who said some letters and numbers, among other things."""
    found: dict[str, dict[str, list[Wave]]] = defaultdict(lambda: defaultdict(list))
    for each in corpora.spellers():
        if not _WANTED.isdisjoint(words := each.text.split()):
            cut = partial(cutting.each_word, read(each.path), words)
            for word, wave in zip(words, pickled(("words", each.path.name), cut), strict=False):
                found[each.speaker][word].append(trimmed(wave, _ROOM_DECIBELS))
    for each in corpora.prompts():
        found[each.speaker][" ".join(spoken([each.text]))].append(trimmed(read(each.path)))
    return [Voice(name, dict(words)) for name, words in found.items()]


def wording(number: int, lettered: bool) -> Words:
    return spoken(normalise(BALLS.token(number).name)) if lettered else spell(number)


def in_one_breath(calls: list[Wave], random: np.random.Generator) -> Wave:
    """At one level, with a pause after each."""
    parts = [(call / speech_level(call), _gap(_BETWEEN_CALLS, random)) for call in calls]
    return 3000 * np.concatenate([wave for part in parts for wave in part][:-1])


def _faded(wave: Wave) -> Wave:
    ramp = np.pad(_FADE, (0, len(wave) - len(_FADE)), constant_values=1)
    return wave * ramp * ramp[::-1]


def _gap(seconds: tuple[float, float], random: np.random.Generator) -> Wave:
    return np.zeros(int(random.uniform(*seconds) * HEARING_RATE), np.float32)
