"""The files in grammars/, with their templates written out as sentences."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

import yaml
from hassil import parse_sentence, sample_expression

from voicecaller import paths
from voicecaller.dialogue.expectation import Topic
from voicecaller.rules.variants import VARIANTS
from voicecaller.words import Words, key, name_key, spell

_FAST_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Role(StrEnum):
    """What a piece does to the pieces around it."""

    CORRECTION = auto()
    RETRACTION = auto()
    RENAMING = auto()
    SWAP = auto()
    """Its last token is taken back, in favour of its first."""
    FREE_SPACE = auto()
    ME_TOO = auto()
    WAKING = auto()
    """Wherever it is heard, a whole set-up may follow it."""


@dataclass(frozen=True)
class Phrase:
    """One sentence, with its slots left as words such as "{token}"."""

    act: str | None
    words: Words
    is_piece: bool
    role: Role | None = None
    flag: str | None = None
    """A field of its command that it sets."""
    value: str | None = None
    place: str | None = None
    number: int | None = None


@dataclass(frozen=True)
class Grammar:
    """What can be said in one state of the conversation."""

    phrases: tuple[Phrase, ...]
    needs: frozenset[str]
    reading: bool
    listing: bool

    @functools.cached_property
    def slots(self) -> tuple[str, ...]:
        return tuple(sorted(word for word in self._words if word.startswith("{")))

    @functools.cached_property
    def vocabulary(self) -> frozenset[str]:
        """The key of each word in its phrases."""
        return frozenset(key((word,)) for word in self._words)

    @functools.cached_property
    def _words(self) -> set[str]:
        return {word for phrase in self.phrases for word in phrase.words}


@functools.cache
def grammar_for(
    topic: Topic, game: str | None, after_claim: bool, table_draws: bool = False
) -> Grammar:
    entry = _load("topics.yaml")[topic.value]
    occasional = ["after_claim"] * after_claim + ["table_draws"] * table_draws
    phrases = [
        phrase
        for kind in ("commands", "pieces", *occasional)
        for group in entry.get(kind, ())
        for phrase in _group(group, game, is_piece=kind == "pieces")
    ]
    needs = frozenset(entry.get("needs", ()))
    return Grammar(tuple(phrases), needs, entry.get("reading", False), entry.get("listing", False))


@functools.cache
def fixed_list(slot: str) -> dict[Words, str]:
    """Every way to fill one of the slots in lists.yaml, with the value that it stands for."""
    return {
        words: value
        for value, templates in _load("lists.yaml")[slot].items()
        for template in templates
        for words in _sentences(template)
    }


@functools.cache
def first_names() -> tuple[str, ...]:
    return _listed("names.txt")


@functools.cache
def more_names() -> tuple[str, ...]:
    return _listed("more-names.txt")


@functools.cache
def lower_case_names() -> frozenset[str]:
    return frozenset(name.lower() for name in (*first_names(), *more_names()))


@functools.cache
def reserved_words(topic: Topic, game: str | None) -> frozenset[str]:
    """The keys of words that can be no one's name, as they mean something here or in a claim."""
    phrases = _phrases_around(topic, game)
    return _keys_unless_names(
        *(phrase.words for phrase in phrases if phrase.is_piece or len(phrase.words) == 1),
        *fixed_list("place"),
        *map(spell, (*range(101), 1000)),
    )


@functools.cache
def common_words(topic: Topic, game: str | None) -> frozenset[str]:
    """The reserved words' keys, and those of words that are a name only when written as one."""
    return reserved_words(topic, game) | _keys_unless_names(
        *(phrase.words for phrase in _phrases_around(topic, game)),
        *(line.split() for line in _listed("decoys.txt") + _listed("not-names.txt")),
    )


def _phrases_around(topic: Topic, game: str | None) -> tuple[Phrase, ...]:
    return grammar_for(topic, game, True).phrases + grammar_for(Topic.PLAYER, game, True).phrases


def _keys_unless_names(*sentences: Sequence[str]) -> frozenset[str]:
    words = {word for sentence in sentences for word in sentence if not word.startswith("{")}
    return frozenset({key((word,)) for word in words} - set(map(name_key, first_names())))


@functools.cache
def _group(name: str, game: str | None, is_piece: bool) -> tuple[Phrase, ...]:
    return tuple(
        Phrase(
            act=entry.get("act"),
            words=words,
            is_piece=is_piece,
            role=Role(entry["role"]) if "role" in entry else None,
            flag=entry.get("flag"),
            value=entry.get("value"),
            place=entry.get("place"),
            number=entry.get("number"),
        )
        for entry in _load("sentences.yaml")["groups"][name]
        if entry.get("when") in _traits(game)
        for template in entry["say"]
        for words in _sentences(template)
    )


def _traits(game: str | None) -> set[str | None]:
    """What an entry's `when` may ask of the game."""
    if game is None:
        return {None}
    variant = VARIANTS[game]
    traits = {
        "colours" if variant.colours else "open_table": True,
        "race" if variant.has_race else "no_race": True,
        "free_space": variant.may_have_free_space,
        "patterns": variant.takes_patterns,
        "tickets": variant.layout.has_blanks,
        "letters": bool(variant.layout.headings),
        "clues": "calls" in variant.house_rules,
        "balls": variant.has_numbers,
    }
    return {None, *(trait for trait, holds in traits.items() if holds)}


@functools.cache
def _sentences(template: str) -> tuple[Words, ...]:
    expression = parse_sentence(template).expression
    texts = sample_expression(expression, expansion_rules=_rules(), expand_lists=False)
    return tuple(dict.fromkeys(tuple(text.split()) for text in texts))


@functools.cache
def _rules() -> dict[str, Any]:
    return {name: parse_sentence(text) for name, text in _load("sentences.yaml")["rules"].items()}


@functools.cache
def _load(name: str) -> Any:
    return yaml.load(_read(name), _FAST_LOADER)


def _listed(name: str) -> tuple[str, ...]:
    return tuple(line for line in _read(name).splitlines() if line and not line.startswith("#"))


def _read(name: str) -> str:
    return paths.bundled(f"grammars/{name}").read_text(encoding="utf-8")
