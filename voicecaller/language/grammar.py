"""The files in grammars/, with their templates written out as sentences."""

import functools
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

import yaml
from hassil import parse_sentence, sample_expression

from voicecaller import paths
from voicecaller.dialogue.expectation import Topic
from voicecaller.dialogue.intents import Act, Wording
from voicecaller.words import Words, key, name_key, spell

_FAST_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class Role(StrEnum):
    """What a piece does to the pieces around it."""

    CORRECTION = auto()
    RETRACTION = auto()
    RENAMING = auto()
    FREE_SPACE = auto()
    ME_TOO = auto()


@dataclass(frozen=True)
class Phrase:
    """One sentence, with its slots left as words such as "{token}"."""

    act: Act | None
    words: Words
    is_piece: bool
    role: Role | None = None
    wording: Wording | None = None
    value: str | None = None
    place: str | None = None
    number: int | None = None


@dataclass(frozen=True)
class Grammar:
    """What can be said in one state of the conversation."""

    phrases: tuple[Phrase, ...]
    needs: frozenset[Act]
    reading: bool


@functools.cache
def grammar_for(topic: Topic, game: str | None, after_claim: bool) -> Grammar:
    listing = _load("topics.yaml")[topic.value]
    phrases = [
        phrase
        for kind in ("commands", "pieces", *["after_claim"] * after_claim)
        for group in listing.get(kind, ())
        for phrase in _group(group, game, is_piece=kind == "pieces")
    ]
    needs = frozenset(map(Act, listing.get("needs", ())))
    return Grammar(tuple(phrases), needs, listing.get("reading", False))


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
def everyday_words(topic: Topic, game: str | None) -> frozenset[str]:
    """The keys of words that are no one's name: those of this topic, of a claim, and of chat."""
    grammars = [grammar_for(each, game, after_claim=True) for each in (topic, Topic.PLAYER)]
    sentences = [
        *(phrase.words for grammar in grammars for phrase in grammar.phrases),
        *fixed_list("place"),
        *map(spell, (*range(100), 100, 1000)),
        *(line.split() for line in _listed("decoys.txt")),
    ]
    words = {key((word,)) for sentence in sentences for word in sentence if word[0] != "{"}
    return frozenset(words.difference(map(name_key, first_names())))


@functools.cache
def _group(name: str, game: str | None, is_piece: bool) -> tuple[Phrase, ...]:
    return tuple(
        Phrase(
            act=Act(entry["act"]) if "act" in entry else None,
            words=words,
            is_piece=is_piece,
            role=Role(entry["role"]) if "role" in entry else None,
            wording=Wording(entry["wording"]) if "wording" in entry else None,
            value=entry.get("value"),
            place=entry.get("place"),
            number=entry.get("number"),
        )
        for entry in _load("sentences.yaml")["groups"][name]
        if entry.get("game", game) == game
        for template in entry["say"]
        for words in _sentences(template)
    )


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
