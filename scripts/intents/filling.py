"""Filling a sentence's placeholders, afresh each time that it is shown."""

import random
import string
from collections.abc import Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import yaml

from intents.examples import Example, Part, Request
from voicecaller.decks.catalogue import catalogue
from voicecaller.decks.themes import themes
from voicecaller.dialogue.expectation import SETTING_UP, Topic
from voicecaller.language.grammar import first_names, fixed_list, more_names
from voicecaller.language.inference.reading import Role
from voicecaller.language.inference.sentence import (
    ANY_PLAYER,
    ANY_TOKEN,
    CLITIC,
    Word,
    words_in,
)
from voicecaller.rules.variants import COLOURS
from voicecaller.words import spell

_ROLES = {
    **{role.value: role for role in Role},
    **dict.fromkeys(("name", "team"), Role.PLAYER),
    **dict.fromkeys(("brand", "tokens"), Role.TOKEN),
    **dict.fromkeys(("other", "thing"), Role.ASIDE),
}
_LISTED = ("name", "team", "token", "brand", "card")
_POOLS = yaml.safe_load(Path(__file__).with_name("fillers.yaml").read_text(encoding="utf-8"))
_NUMBERS = {text: n for n in range(1001) for text in (str(n), " ".join(spell(n)))}
_SEATED_NAMES = {"players": 0.1, "players=instead": 0.5, "join": 0.2}
"""How often a name that may be new is that of a seated player."""


class Marked(NamedTuple):
    word: Word
    role: Role | None = None
    begins: bool = False
    """It is the first word of whatever has the role."""

    def saying(self, text: str, is_mask: bool = False) -> "Marked":
        return self._replace(word=Word(text, is_capital=self.word.is_capital, is_mask=is_mask))


class Moment(NamedTuple):
    topic: Topic
    has_numbers: bool


@lru_cache(maxsize=100_000)
def marked(text: str, role: Role | None = None) -> tuple[Marked, ...]:
    """The masks, as whole texts, stand for seated players and the deck's tokens."""
    if role and text in (ANY_PLAYER, ANY_TOKEN):
        return (Marked(Word(text, is_mask=True), role, True),)
    words = words_in(f"{text} x")[:-1]  # With a small letter, so that "B" is not shouting.
    return tuple(Marked(word, role, bool(role) and not at) for at, word in enumerate(words))


class Filler:
    def __init__(self, examples: Iterable[Example], chance: random.Random) -> None:
        self._chance = chance
        parts = [part for each in examples for request in each.requests for part in request.parts]
        self._places = [part.text for part in parts if part.slot == "place" and part.text]
        self._places += map(" ".join, fixed_list("place"))
        self._brands = [token.name for token in catalogue()]
        self.theme_words = [token.name for deck in themes() for token in deck.tokens]

    def fill(self, request: Request, moment: Moment) -> list[Marked]:
        words: list[Marked] = []
        for part in self._lengthened(request.parts):
            if part.slot:
                words += marked(self._filling(part, request.labels[0], moment), _ROLES[part.slot])
            elif words and (clitic := CLITIC.fullmatch(part.text.split(" ")[0].rstrip(",?!."))):
                last = words.pop()
                words.append(last.saying(last.word.text + clitic[0], last.word.is_mask))
                words += marked(part.text[clitic.end() :])
            else:
                words += marked(part.text)
        return words

    def _lengthened(self, parts: tuple[Part, ...]) -> Iterator[Part]:
        """With `{tokens}` written out, and now and then a list made longer."""
        chance = self._chance
        for at, part in enumerate(parts):
            more = 0
            if part.slot == "tokens":
                part, more = Part("", "token"), chance.choice((2, 3, 3, 4, 4, 4, 4, 9, 14))
                yield from (part, Part(", ")) * (more - 1)
                yield from (part, Part(chance.choice((", ", " and "))))
            elif part.slot in _LISTED and parts[at + 1 : at + 3] == (Part(", "), part):
                yield from (part, Part(", ")) * chance.choice((0,) * 12 + (1, 1, 2, 3, 5, 9))
            yield part

    def _filling(self, part: Part, label: str, moment: Moment) -> str:
        chance, (kept, slot) = self._chance, part
        luck = chance.random()
        match slot:
            case "number":
                return self._amount(kept) if not kept or (kept in _NUMBERS and luck < 0.5) else kept
            case "name" | "player" if kept in COLOURS:
                return chance.choice(COLOURS)
            case "game" if not kept or (label == "choose_deck" and luck < 0.4):
                return chance.choice(_POOLS["decks"]) if luck < 0.9 else self._invented()
            case _ if kept:
                return kept
            case "player" | "source" | "other":
                return self._player(slot, moment)
            case "name":
                return ANY_PLAYER if luck < _SEATED_NAMES.get(label, 0.08) else self._name()
            case "team":
                return ANY_PLAYER if luck < _SEATED_NAMES.get(label, 0.08) else self._team()
            case "token" | "wrong" | "thing" | "brand":
                return self._token(slot, moment)
            case "card":
                return str(chance.randint(1, chance.choice((9, 30, 30, 200))))
            case "colour":
                return chance.choice(COLOURS if luck < 0.9 else _POOLS["colours"])
            case "place":
                return chance.choice(self._places)
            case "prize":
                return chance.choice(_POOLS["patterns"])
        raise ValueError(f"{{{slot}}} is no placeholder, or needs its words")

    def _amount(self, like: str) -> str:
        chance = self._chance
        size = _NUMBERS[like] if like else chance.choice((5, 5, 20, 50, 50, 100))
        if size <= 12:
            return str(chance.randint(1, 12))
        if size < 100:
            return str(chance.choice((chance.randint(11, 40), 5 * chance.randint(2, 19))))
        return chance.choice(("a hundred", "a thousand", *map(str, range(100, 1001, 50)), "2000"))

    def _player(self, slot: str, moment: Moment) -> str:
        chance = self._chance
        is_seated = 0.5 if slot == "other" or moment.topic in SETTING_UP else 0.78
        if chance.random() < is_seated:
            return ANY_PLAYER
        luck = chance.random()
        if slot == "other":
            return chance.choice(_POOLS["kin"]) if luck < 0.4 else self._name()
        if luck < 0.45:
            return chance.choice(COLOURS)
        return f"player {chance.randint(1, 30)}" if luck < 0.55 else self._name()

    def _name(self) -> str:
        chance = self._chance
        first = chance.choice(chance.choice((first_names(), more_names(), more_names())))
        luck = chance.random()
        if luck < 0.55:
            return first
        if luck < 0.68:
            return chance.choice(_POOLS["kin"][: chance.choice((14, None))])
        if luck < 0.75:
            return f"{chance.choice(_POOLS['titles'])} {first}"
        if luck < 0.79:
            return f"{chance.choice(_POOLS['honorifics'])} {chance.choice(_POOLS['surnames'])}"
        if luck < 0.83:
            return f"{first} {chance.choice(string.ascii_uppercase)}"
        if luck < 0.87:
            return f"{first} {chance.choice(_POOLS['surnames'])}"
        if luck < 0.88:
            return f"{first}-{chance.choice(first_names())}"
        return chance.choice(_POOLS["nicknames"]) if luck < 0.92 else self._invented()

    def _team(self) -> str:
        chance = self._chance
        adjective, noun, other = (
            chance.choice(_POOLS[f"team_{pool}"]) for pool in ("adjectives", "nouns", "nouns")
        )
        return chance.choice(
            (
                *chance.choices(_POOLS["teams"], k=4),
                *(f"The {adjective} {noun}", f"{adjective} {noun}", f"The {noun}"),
                *(f"{chance.choice(('Table', 'Team'))} {chance.randint(1, 12)}", f"Team {noun}"),
                *(
                    f"{self._invented()} {noun}",
                    f"{noun} and {other}",
                    f"The {self._invented()} {other} {noun}",
                ),
                f"{self._invented()} {chance.choice(_POOLS['surnames'])}",
            )
        )

    def _token(self, slot: str, moment: Moment) -> str:
        chance = self._chance
        luck = chance.random()
        if moment.has_numbers and slot != "brand" and (slot != "thing" or luck < 0.5):
            ball = chance.randrange(90)
            return (
                f"{'BINGO'[ball // 15]} {ball + 1}" if ball < 75 and luck < 0.2 else f"{ball + 1}"
            )
        is_in_deck = 0.35 if slot == "brand" or moment.topic is Topic.LEARN else 0.88
        if not moment.has_numbers and luck < is_in_deck:
            return ANY_TOKEN
        pool = chance.choices((self._brands, self.theme_words, _POOLS["songs"], ()), (15, 2, 1, 3))
        return chance.choice(pool[0]) if pool[0] else self._invented()

    def _invented(self) -> str:
        return "".join(
            self._chance.choices(_POOLS["syllables"], k=self._chance.randint(2, 3))
        ).title()
