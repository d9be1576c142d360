"""Forms. What is filled in becomes a command's fields, or is refused with the reason."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from voicecaller.dialogue.command import Command
from voicecaller.display.naming import Json

Values = Mapping[str, object]
"""What a page sent for each field, by its name. None of it can be trusted."""

_NUMBER = re.compile(r"[0-9]{1,9}")
_BETWEEN_NUMBERS = re.compile(r"[\s,&]+|and")
_GONE = "That choice is no longer on offer. Choose again."


class RefusedError(Exception):
    def __init__(self, *reasons: str, field: str | None = None, at: int | None = None) -> None:
        """`at` is the place of the first fault, in a field that is a list."""
        super().__init__(*reasons)
        self.reasons, self.field, self.at = reasons, field, at


@dataclass(frozen=True)
class Field(ABC):
    kind: ClassVar[str]
    """Which of the page's widgets shows it."""

    name: str
    """The argument that its value is given as."""
    label: str
    value: object = field(default=None, kw_only=True)
    """What it starts with, as the page would send it."""
    hint: str = field(default="", kw_only=True)
    is_extra: bool = field(default=False, kw_only=True)
    """It is folded away, under More options."""

    @abstractmethod
    def read(self, sent: object) -> Any:
        """Raises `RefusedError`."""

    def as_json(self) -> Json:
        parts = ("kind", "name", "label", "value", "hint", "is_extra")
        return {part: getattr(self, part) for part in parts}


@dataclass(frozen=True)
class Text(Field):
    kind = "text"

    check: Callable[[str], Any] = str
    """Gives the value, or raises `RefusedError`."""
    is_needed: bool = True

    def read(self, sent: object) -> Any:
        if text := tidied(sent):
            return self.check(text)
        if self.is_needed:
            raise RefusedError(f"Fill in “{self.label}”.")
        return None


@dataclass(frozen=True)
class Number(Field):
    kind = "number"

    least: int
    most: int
    is_needed: bool = True

    def read(self, sent: object) -> int | None:
        text = tidied(sent)
        return _number(text, self.least, self.most) if text or self.is_needed else None


@dataclass(frozen=True)
class Numbers(Field):
    """One or more, each from 1 up."""

    kind = "number"

    most: int

    def read(self, sent: object) -> tuple[int, ...]:
        parts = [part for part in _BETWEEN_NUMBERS.split(tidied(sent)) if part]
        return tuple(dict.fromkeys(_number(part, 1, self.most) for part in parts or [""]))


@dataclass(frozen=True)
class OneOf(Field):
    """A list to pick from. With no `value` it starts with none picked, unless it has only one."""

    kind = "list"

    choices: Mapping[str, Any]
    """Each label, with what it stands for."""

    def read(self, sent: object) -> Any:
        if not sent:
            raise RefusedError(f"Choose something for “{self.label}”.")
        return self._chosen(sent)

    def as_json(self) -> Json:
        return {**super().as_json(), "choices": list(self.choices)}

    def _chosen(self, label: object) -> Any:
        if not (isinstance(label, str) and label in self.choices):
            raise RefusedError(_GONE)
        return self.choices[label]


class OneOfFew(OneOf):
    """They are all in view."""

    kind = "radios"


class SomeOf(OneOf):
    kind = "ticks"

    def read(self, sent: object) -> tuple[Any, ...]:
        if not (sent and isinstance(sent, list)):
            raise RefusedError(f"Choose at least one for “{self.label}”.")
        return tuple(dict.fromkeys(map(self._chosen, sent)))


class InTurn(SomeOf):
    """In an order of the host's choosing."""

    kind = "turns"


@dataclass(frozen=True)
class Form:
    fields: tuple[Field, ...]
    make: Callable[..., Command]
    """It is given each field's value by name, and may raise `RefusedError`."""

    def command(self, values: Values) -> Command:
        """A field that the page has not sent keeps the value that it starts with."""
        read = {}
        for each in self.fields:
            try:
                read[each.name] = each.read(values.get(each.name, each.value))
            except RefusedError as refusal:
                refusal.field = each.name
                raise
        return self.make(**read)

    def in_words(self, values: Values) -> str:
        """What was typed or picked in it, for the captions."""
        sent = (values.get(each.name) for each in self.fields if not each.is_extra)
        return "".join(filter(str.isprintable, ", ".join(filter(None, map(tidied, sent)))))


def tidied(sent: object) -> str:
    """With single spaces. Anything but text is an empty box."""
    return " ".join(sent.split()) if isinstance(sent, str) else ""


def _number(text: str, least: int, most: int) -> int:
    digits = text.replace(",", "")
    if not (_NUMBER.fullmatch(digits) and least <= int(digits) <= most):
        raise RefusedError(f"Give a whole number from {least} to {most:,}, in figures.")
    return int(digits)
