"""The voices of simulated players, for whatever they have to say."""

from collections.abc import Sequence

import numpy as np

from bench import people, splicing
from bench.stage import Stage
from bench.store import Wave
from voicecaller.language.wording import sentences
from voicecaller.rules.deck import Token


class Synthetic:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._voices = [voice for voice in stage.voices if voice != "cori"]  # It is slow to render.

    def say(self, text: str, tokens: Sequence[Token], seat: int, turn: int) -> Wave:
        speaker = self._stage.speaker(self._voices[seat % len(self._voices)], (seat + turn) % 4)
        return speaker.say(" ".join(sentences(text, tokens)))


class Recorded(Synthetic):
    """Shouts, numbers, yes and no are recordings of people. Nobody has recorded names or brands."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._callers, shouts = splicing.callers(stage.corpora), people.shouted(stage)
        self._takes = {
            "Bingo!": [speech for speech, act in shouts if act == "bingo"],
            "Full house!": [speech for speech, act in shouts if act == "full_house"],
            **{f"{word.title()}.": stage.recordings.words(word) for word in ("yes", "no")},
        }

    def say(self, text: str, tokens: Sequence[Token], seat: int, turn: int) -> Wave:
        """Only a shout is the same when it is repeated, as each person recorded but one."""
        random = self._stage.chance("cast", seat, turn)
        if takes := self._takes.get(text):
            return takes[seat % len(takes) if text.endswith("!") else random.integers(len(takes))]
        parts = text.rstrip(".").split(", ")
        said = [self._part(part, tokens, seat, turn, random) for part in parts]
        return splicing.in_one_breath(said, random)

    def _part(
        self, text: str, tokens: Sequence[Token], seat: int, turn: int, random: np.random.Generator
    ) -> Wave:
        able = [
            voice for voice in self._callers if text.isdigit() and voice.can_say(int(text), False)
        ]
        if able:
            return able[(seat + turn) % len(able)].call(int(text), False, random)
        return super().say(f"{text}.", tokens, seat % 2, turn)
