"""Turning the caller's lines into text, and text into sentences to speak."""

import functools
import re
import string
from collections.abc import Iterable, Sequence
from typing import Any

from voicecaller.dialogue.effects import Say
from voicecaller.language.aloud import aloud
from voicecaller.rules.deck import Token

_SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\bDr\.)(?<!\bMr\.)(?<!\bMrs\.)(?<!\bSt\.)\s+")


def written(say: Say, brief: bool = False) -> str:
    return _Formatter(brief).render(say)


def sentences(
    text: str,
    tokens: Iterable[Token] = (),
    names: Iterable[str] = (),
    said_as: Iterable[tuple[str, str]] = (),
) -> list[str]:
    """The text a sentence at a time, with tokens and other `names` respelled as they are said.

    `said_as` has the table's own respellings of names. Sentences are rendered and cached one by
    one, so a reply can start before its end is ready.
    """
    said = _respelled(text, _respellings(tuple(tokens), tuple(names), tuple(said_as)))
    return [sentence for sentence in _SENTENCE_END.split(said) if sentence]


@functools.lru_cache(maxsize=4)
def _respellings(
    tokens: tuple[Token, ...], names: tuple[str, ...], said_as: tuple[tuple[str, str], ...]
) -> dict[str, str]:
    """Only users' text is respelled: a score of 1984 is not a year."""
    of_names = {name: aloud(name) for name in names}
    for name, sound in said_as:
        of_names |= dict.fromkeys((name, name[:1].upper() + name[1:]), aloud(sound))
    of_names |= {token.name: token.say or aloud(token.name) for token in tokens}
    of_names = _changed(of_names)
    taglines = (token.tagline for token in tokens if token.tagline)
    return _changed({line: aloud(_respelled(line, of_names)) for line in taglines}) | of_names


def _changed(respellings: dict[str, str]) -> dict[str, str]:
    return {text: said for text, said in respellings.items() if said != text}


def _respelled(text: str, respellings: dict[str, str]) -> str:
    if not respellings:
        return text
    return _any_of(tuple(respellings)).sub(lambda found: respellings[found[0]], text)


@functools.lru_cache(maxsize=4)
def _any_of(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")


class _Formatter(string.Formatter):
    """`and`, `or` and `list` join a sequence; `#noun` counts; a leading `^` adds a capital."""

    def __init__(self, brief: bool) -> None:
        self._brief = brief

    def render(self, say: Say) -> str:
        return self.vformat(say.line.short if self._brief else say.line.full, (), say.values)

    def format_field(self, value: Any, format_spec: str) -> str:
        spec = format_spec.removeprefix("^")
        if isinstance(value, Say):
            text = self.render(value)
        elif spec in ("and", "or", "list"):
            text = _joined([self.format_field(item, "") for item in value], spec)
        elif spec.startswith("#"):
            text = f"{value} {spec[1:]}{'' if value == 1 else 's'}"
        else:
            text = str(value)
        is_like_iphone = text[1:2].isupper()
        wants_capital = format_spec.startswith("^") and not is_like_iphone
        return text[:1].upper() + text[1:] if wants_capital else text


def _joined(items: Sequence[str], conjunction: str) -> str:
    if conjunction == "list" or len(items) < 2:
        return ", ".join(items)
    return f"{', '.join(items[:-1])} {conjunction} {items[-1]}"
