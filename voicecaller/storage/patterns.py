"""The patterns on offer: those that come with the caller, and a household's own."""

import functools
import re
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any

from voicecaller.errors import UserError
from voicecaller.rules.deck import MAX_FIELD
from voicecaller.rules.patterns import BARE, COVERED, LINE, SURPRISE, Pattern
from voicecaller.rules.variants import THEME
from voicecaller.storage import codec
from voicecaller.words import name_key

FILE_NAME = "patterns.toml"

_MOST_BYTES = 100_000
_MOST_LINES = 3
_FIELDS = ("title", "description", "pictures", "turns", "lines", "aliases")


@functools.cache
def builtin_patterns() -> tuple[Pattern, ...]:
    return (LINE, *_parsed(files(__package__).joinpath(FILE_NAME).read_text(encoding="utf-8")))


def all_patterns(home: Path) -> tuple[Pattern, ...]:
    file, builtin = home / FILE_NAME, builtin_patterns()
    if not file.exists():
        return builtin
    try:
        if file.stat().st_size > _MOST_BYTES:
            raise ValueError(f"it is over {_MOST_BYTES:,} bytes")
        patterns = builtin + _parsed(file.read_text(encoding="utf-8-sig"))
        names = [SURPRISE, *(name_key(pattern.name) for pattern in patterns)]
        if twice := next((name for name in names if names.count(name) > 1), None):
            raise ValueError(f"the name {twice!r} is taken")
    except (ValueError, OSError, RecursionError) as error:
        raise UserError(f"Cannot use {file}: {error}. Correct it, or move it away.") from error
    return patterns


def _parsed(text: str) -> tuple[Pattern, ...]:
    return tuple(_pattern(name, entry) for name, entry in tomllib.loads(text).items())


def _pattern(name: str, entry: Any) -> Pattern:
    if not re.fullmatch(r"\w[\w -]{0,39}", name) or not name_key(name):
        raise ValueError(f"{name[:40]!r} is no name for a pattern; use a few plain words")
    if not isinstance(entry, dict) or set(entry) - set(_FIELDS) or "description" not in entry:
        raise ValueError(f"[{name}] needs a description, and takes only {', '.join(_FIELDS)}")
    try:
        pattern: Pattern = codec.PATTERN.read(
            {"name": name, "title": name.replace("-", " ")} | entry
        )
    except TypeError as error:
        raise ValueError(f"[{name}] has a value of the wrong kind ({error})") from error
    if fault := _fault_in(pattern):
        raise ValueError(f"[{name}] {fault}")
    return pattern


def _fault_in(pattern: Pattern) -> str | None:
    texts = (pattern.title, pattern.description, *pattern.aliases)
    if not all(name_key(text) and text.isprintable() and len(text) <= MAX_FIELD for text in texts):
        return f"needs one line of up to {MAX_FIELD} characters for each name and description"
    if bool(pattern.pictures) == bool(pattern.lines) or not 0 <= pattern.lines <= _MOST_LINES:
        return f"needs either pictures, or lines = 1 to {_MOST_LINES}"
    for picture in map(str.lower, pattern.pictures):
        rows = picture.split()
        is_square = len(rows) in THEME.widths and all(len(row) == len(rows) for row in rows)
        if not is_square or set("".join(rows)) - {COVERED, BARE} or picture.count(COVERED) < 2:
            return 'needs square pictures, 3 to 5 wide, that cover two or more, as "x.x .x. x.x"'
    return None
