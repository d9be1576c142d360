"""What may stand in each slot of a sentence."""

import functools
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from voicecaller.dialogue.expectation import Expectation, Topic
from voicecaller.language.aloud import aloud, ways_to_say
from voicecaller.language.grammar import common_words, first_names, fixed_list
from voicecaller.rules.deck import Token
from voicecaller.rules.patterns import Pattern
from voicecaller.rules.players import colours_of, numbered, seat_of
from voicecaller.rules.variant import MOST_PLAYERS
from voicecaller.rules.variants import COLOURS, VARIANTS
from voicecaller.words import Words, key, name_key, normalise, spell, spoken

TOKEN = "{token}"
PLAYER = "{player}"
SOURCE = "{source}"
DEPARTED = "{departed}"
OWNER = "{owner}"
SEAT = "{seat}"
NAME = "{name}"
NEWCOMER = "{newcomer}"
NEWCOMER_IS = "{newcomer_is}"
SPELLED = "{spelled}"
CHOSEN_COLOUR = "{chosen_colour}"
STRANGER = "{stranger}"
NUMBER = "{number}"
ORDINAL = "{ordinal}"
PLACE = "{place}"
DECK = "{deck}"
THEME = "{theme}"
GROUP = "{group}"
PERIOD = "{period}"
PATTERN = "{pattern}"
PRIZE = "{prize}"
LETTER = "{letter}"
DOUBLED = "{doubled}"
PEOPLE = (PLAYER, OWNER, SEAT, DEPARTED, NEWCOMER, NEWCOMER_IS, SPELLED, NAME, "{colour}")
AMOUNTS = (NUMBER, "{hundreds}", "{thousands}")
_CALL_SHARE = 0.25
"""Most players read back "twenty-two", and not its digits or its nickname."""
_PLAIN_SHOUTS = ("line", "full house")


@dataclass(frozen=True)
class Filling:
    words: Words
    value: str
    sounds: tuple[str, ...]
    """The texts to pronounce in order to learn how it sounds."""
    written: tuple[str, ...] = ()
    """How it may be typed, as printed first."""
    share: float = 1
    """How often it is said, against the usual way."""


def fillings_for(slot: str, expectation: Expectation) -> tuple[Filling, ...]:
    if slot == TOKEN:
        return _tokens(expectation.tokens)
    if slot in (PLAYER, SOURCE, OWNER):
        return tuple(_players(expectation, possessive=slot == OWNER))
    if slot == DEPARTED:
        return tuple(_written(name, name) for name in expectation.departed)
    if slot == SEAT:
        return _plain((spell(seat), p) for p in expectation.players if (seat := seat_of(p)))
    if slot == DECK:
        return tuple(_written(name, name) for name in expectation.decks)
    if slot == THEME:
        return tuple(_themes(expectation.decks))
    if slot == GROUP:
        return tuple(_written(name, name) for name in expectation.groups)
    if slot == PATTERN:
        return _patterns(expectation.patterns)
    if slot == "{shout}":
        return tuple(
            _written(name, name) for name in expectation.shouts if name not in _PLAIN_SHOUTS
        )
    if slot == "{no_such_ball}":
        deck = expectation.variant and expectation.variant.fixed_deck
        return _plain((spell(n), str(n)) for n in range(len(deck.tokens) + 1 if deck else 1, 100))
    return _constant(slot)


@functools.lru_cache(maxsize=4)
def _tokens(tokens: tuple[Token, ...]) -> tuple[Filling, ...]:
    # Names come first: where another token's alias collides with one, the name wins.
    names = [_written(token.name, token.name, token.say) for token in tokens]
    aliases = [
        replace(
            _written(alias, token.name), share=_CALL_SHARE if token.tagline in token.aliases else 1
        )
        for token in tokens
        for alias in token.aliases
    ]
    other_ways = [
        _written(way, token.name) for token in tokens for way in ways_to_say(token.name)[1:]
    ]
    return tuple(filling for filling in names + aliases + other_ways if filling.words)


def _themes(decks: tuple[str, ...]) -> Iterator[Filling]:
    """Decks as named before "bingo": "animal" for Animals, and "music" for Music Bingo."""
    for deck in decks:
        name = re.sub(r"(?i)\s+bingo$", "", deck)
        yield from (_written(said, deck) for said in dict.fromkeys((name, name.removesuffix("s"))))


@functools.lru_cache(maxsize=4)
def _patterns(patterns: tuple[Pattern, ...]) -> tuple[Filling, ...]:
    names = ((name, p) for p in patterns for name in (p.title, *p.aliases))
    distinct = {name.lower(): p.name for name, p in names}
    return tuple(_written(name, value) for name, value in distinct.items())


def _players(expectation: Expectation, possessive: bool) -> Iterator[Filling]:
    players, game = expectation.players, expectation.game
    colours = colours_of(VARIANTS[game], players, expectation.colours) if game else {}
    names = {**{colour: player for player, colour in colours.items()}, **{p: p for p in players}}
    taken = set(map(name_key, names))
    sounds = {sound: p for p, sound in expectation.heard_as if name_key(sound) not in taken}
    for name, player in {**_parts_of_names(expectation, names), **sounds, **names}.items():
        yield _written(" ".join(spoken(normalise(name))) + "'s" if possessive else name, player)


def _parts_of_names(expectation: Expectation, names: dict[str, str]) -> dict[str, str]:
    """Auntie Bev answers to "Bev". Two Marys leave "Mary" as it is, for the caller to ask which."""
    parts = [(part, p) for name, p in names.items() for part in name.split() if not seat_of(name)]
    short = [(part, player) for part, player in parts if part not in names and part.isalpha()]
    if not short:
        return {}
    uses = Counter(name_key(part) for part, _ in parts)
    taken = common_words(Topic.PLAYER, expectation.game).union(
        key((word,)) for token in _tokens(expectation.tokens) for word in token.words
    )
    return {
        part: player if uses[name_key(part)] == 1 else part
        for part, player in short
        if name_key(part) not in taken
    }


@functools.cache
def _constant(slot: str) -> tuple[Filling, ...]:
    match slot:
        case "{colour}" | "{chosen_colour}":
            return tuple(_written(colour, colour) for colour in COLOURS)
        case "{name}" | "{newcomer}":
            seats = (numbered(n) for n in range(1, MOST_PLAYERS + 1))
            return tuple(_written(name, name) for name in (*first_names(), *seats))
        case "{stranger}" | "{newcomer_is}" | "{spelled}":
            return ()  # The recogniser is not given these: see names.py.
        case "{number}":
            return _plain((spell(n), str(n)) for n in range(1, 100))
        case "{hundreds}":
            return _multiples(100, "hundred", up_to=15)
        case "{thousands}":
            return _multiples(1000, "thousand", up_to=9)
        case "{doubled}":
            return _plain((words, value * 2) for words, value in fixed_list("letter").items())
    return _plain(fixed_list(slot.strip("{}")).items())


def _multiples(size: int, word: str, up_to: int) -> tuple[Filling, ...]:
    counted = [((*spell(count), word), str(count * size)) for count in range(1, up_to + 1)]
    return _plain([(("a", word), str(size)), *counted])


def _plain(meanings: Iterable[tuple[Words, str]]) -> tuple[Filling, ...]:
    return tuple(Filling(words, value, (" ".join(words),)) for words, value in meanings)


@functools.lru_cache(maxsize=1024)
def _written(text: str, value: str, say: str | None = None) -> Filling:
    said = aloud(text)
    written = (text, say) if say else (text,)
    return Filling(spoken(normalise(said)), value, (say or said,), written)
