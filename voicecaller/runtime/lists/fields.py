"""Tokens and ways of reading, as the page is sent them and sends them back."""

import json
from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any, TypeVar

from voicecaller.decks.choices import Choices, is_encoding
from voicecaller.decks.limits import MAX_ROWS
from voicecaller.decks.rows import tidy
from voicecaller.decks.sounds.files import clock, seconds_in, shown_name
from voicecaller.decks.splitting import SEPARATORS
from voicecaller.decks.tokens import token_of
from voicecaller.display.naming import Json
from voicecaller.errors import UserError
from voicecaller.rules.deck import Recording, Token
from voicecaller.storage.recordings import is_key

MALFORMED = "The page sent something that the caller cannot use; load it again."
_Value = TypeVar("_Value")


def parsed(sent: str | bytes) -> dict[str, Any]:
    try:
        found = json.loads(sent)
    except (ValueError, RecursionError):
        found = None
    if not isinstance(found, dict):
        raise UserError(MALFORMED)
    return found


def shown(token: Token) -> Json:
    return {
        "name": token.name,
        "tagline": token.tagline or "",
        "say": token.say or "",
        "aliases": "; ".join(token.aliases),
        "sound": token.sound and shown_sound(token.sound),
    }


def shown_sound(recording: Recording) -> Json:
    return asdict(recording) | {"clock": clock(recording.start)}


def token(sent: Mapping[str, Any]) -> Token:
    name, tagline, say, aliases = (text(sent, key) for key in ("name", "tagline", "say", "aliases"))
    return replace(token_of(tidy(name), tidy(tagline), tidy(say), tidy(aliases)), sound=sound(sent))


def sound(sent: Mapping[str, Any]) -> Recording | None:
    """Its copy is only ever a key, so the page can name no file on the computer."""
    if not (given := _value(sent, "sound", dict[str, Any]())):
        return None
    if (copy := text(given, "copy")) and not is_key(copy):
        raise UserError(MALFORMED)
    return Recording(shown_name(text(given, "file")), copy or None, seconds(given, "start"))


def seconds(sent: Mapping[str, Any], key: str) -> float:
    if (found := seconds_in(str(sent.get(key, 0)))) is None:
        raise UserError(MALFORMED)
    return found


def records(sent: Mapping[str, Any], key: str) -> list[Json]:
    return _list(sent, key, dict)


def lines(sent: Mapping[str, Any]) -> list[tuple[int, Token]]:
    """Each token with the number of its row in the editor."""
    rows = records(sent, "tokens")
    return [(_value(row, "line", at), token(row)) for at, row in enumerate(rows, 1)]


def shown_choices(chosen: Choices) -> Json:
    return asdict(chosen) | {"keep": sorted(chosen.keep), "omit": sorted(chosen.omit)}


def choices(sent: Mapping[str, Any]) -> Choices:
    chosen = Choices(
        names=text(sent, "names").strip() or None,
        taglines=text(sent, "taglines").strip() or None,
        separator=text(sent, "separator") or None,
        sheet=text(sent, "sheet") or None,
        encoding=text(sent, "encoding") or None,
        skip=_value(sent, "skip", 0),
        omit=frozenset(_list(sent, "omit", int)),
        keep=frozenset(_list(sent, "keep", int)),
        skip_bad=_value(sent, "skip_bad", False),
    )
    if chosen.separator not in (None, *SEPARATORS) or not is_encoding(chosen.encoding or "ascii"):
        raise UserError(MALFORMED)
    return chosen


def text(sent: Mapping[str, Any], key: str) -> str:
    return _value(sent, key, "")


def _value(sent: Mapping[str, Any], key: str, usual: _Value) -> _Value:
    value = usual if sent.get(key) is None else sent[key]
    if not isinstance(value, type(usual)):
        raise UserError(MALFORMED)
    return value


def _list(sent: Mapping[str, Any], key: str, kind: type[_Value]) -> list[_Value]:
    items: list[_Value] = _value(sent, key, [])
    if len(items) > MAX_ROWS or not all(isinstance(item, kind) for item in items):
        raise UserError(MALFORMED)
    return items
