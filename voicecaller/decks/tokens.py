"""Entries to tokens, refusing any that could not be played with."""

import re

from voicecaller.decks.catalogue import is_brand
from voicecaller.decks.entries import LONGEST_NAME, Entry
from voicecaller.decks.export import unguarded
from voicecaller.decks.headings import Column
from voicecaller.decks.limits import DeckError
from voicecaller.decks.markers import has_marker, is_marker, unwrapped, without_markers
from voicecaller.decks.names import loosely, quoted
from voicecaller.decks.rows import check_field
from voicecaller.rules.deck import BOX_TOKENS, MAX_TOKENS, MIN_TOKENS, Token
from voicecaller.words import name_key

_BETWEEN_ALIASES = re.compile(r"[;,|]| / ")
_SPREADSHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|REF!|VALUE!|DIV/0!|NUM!|NULL!|SPILL!)")
_NOT_ONE_NAME = re.compile(r"[,;|(\[]|:(?!\d)|[-\u2013—/>] |\s[\"“].+[\"”]$")
_MOSTLY_BRANDS = 0.8
_MOST_HEADINGS = 6  # A list that is further over a box's count is simply a bigger deck.


def tokens(entries: list[Entry], warnings: list[str]) -> tuple[Token, ...]:
    entries = _without_blanks(entries)
    if len(entries) > MAX_TOKENS:
        raise DeckError(
            f"it has {len(entries)} tokens, and a deck may have at most {MAX_TOKENS}; remove some."
        )
    written = [_field(entry, Column.NAME) for entry in entries]
    plain = unwrapped(without_markers(written))
    found = [
        _token(entry, unguarded(name if entry.is_literal else bare))
        for entry, name, bare in zip(entries, written, plain, strict=True)
    ]
    _refuse_duplicates(found, entries)
    if len(found) < MIN_TOKENS:
        count = f"only {len(found)} token{'s' * (len(found) > 1)}" if found else "no tokens"
        raise DeckError(
            f"it has {count}, and a deck needs at least {MIN_TOKENS} to fill a board; "
            "list more, one on each line."
        )
    warnings += _doubts(found, entries)
    return tuple(found)


def _without_blanks(entries: list[Entry]) -> list[Entry]:
    """Without the numbers and bullets that were left with nothing after them."""
    is_marked = any(
        has_marker(e.cells[Column.NAME].text) for e in entries if Column.NAME in e.cells
    )
    bare = [len(e.cells) == 1 and _is_spare_marker(e) for e in entries]
    if not is_marked or sum(bare) > len(entries) / 2:
        return entries
    return [entry for entry, is_bare in zip(entries, bare, strict=True) if not is_bare]


def _is_spare_marker(entry: Entry) -> bool:
    name = entry.cells.get(Column.NAME)
    return bool(name and not entry.is_literal and is_marker(name.text) and not name.text.isdigit())


def _field(entry: Entry, column: Column) -> str:
    cell, where = entry.cells.get(column), f"line {entry.line}"
    if cell is None:
        return ""
    if cell.fault:
        raise DeckError(f"{where}: {quoted(cell.text)} {cell.fault}")
    if _SPREADSHEET_ERROR.fullmatch(cell.text) and not cell.is_quoted:
        raise DeckError(f"{where}: {cell.text} is a spreadsheet's error; retype the cell.")
    if column is Column.NAME and "\n" in cell.raw.strip():
        raise DeckError(f"{where}: the name {quoted(cell.text)} has a line break; remove it.")
    return cell.text


def _token(entry: Entry, name: str) -> Token:
    where = f"line {entry.line}"
    tagline, say, others = (
        unguarded(_field(entry, column)) for column in (Column.TAGLINE, Column.SAY, Column.ALIASES)
    )
    aliases = tuple(dict.fromkeys(filter(None, map(str.strip, _BETWEEN_ALIASES.split(others)))))
    for text in (name, tagline, say, others, "; ".join(aliases)):
        check_field(text, where)
    if not name:
        raise DeckError(f"{where} has no name; add one, or remove the line.")
    if not (loosely(name) and name_key(name)):
        raise DeckError(f"{where}: {quoted(name)} has no letter or digit to say; spell it out.")
    # A dash or the like stands for "none".
    return Token(
        name,
        tagline if loosely(tagline) else None,
        say if loosely(say) else None,
        tuple(filter(loosely, aliases)),
    )


def _refuse_duplicates(found: list[Token], entries: list[Entry]) -> None:
    """Two tokens may not share a name, however it is spaced, accented or spelled out."""
    owners: dict[tuple[int, object], tuple[int, str]] = {}
    for n, token in enumerate(found):
        for name in (token.name, *token.aliases):
            for key in enumerate((loosely(name), name_key(name) or name)):
                owner, earlier = owners.setdefault(key, (n, name))
                if owner != n:
                    raise DeckError(
                        f"line {entries[n].line}: {quoted(name)} is a duplicate of "
                        f"{quoted(earlier)} on line {entries[owner].line}; remove or rename one."
                    )


def _doubts(found: list[Token], entries: list[Entry]) -> list[str]:
    names = [token.name for token in found]
    typed = [n for n, entry in enumerate(entries) if not entry.cells[Column.NAME].is_quoted]
    wordy = [n for n in typed if len(names[n].split()) > LONGEST_NAME and not entries[n].is_headed]
    return [
        f"Line {entries[n].line}: {quoted(names[n])} was read as one name. "
        "If it is, double quotes round it will silence this."
        for n in typed
        if _NOT_ONE_NAME.search(names[n]) or n in wordy[:1]
    ] + [
        f"Line {entries[n].line}: {quoted(names[n])} was read as a token. "
        "If it is a title or a note, remove it."
        for n in sorted(_strangers(names, entries[0]))
        if not entries[n].is_literal
    ]


def _strangers(names: list[str], first: Entry) -> set[int]:
    """Which names may be a title, a heading or a note that nothing marks as one."""
    unknown = {n for n, name in enumerate(names) if not is_brand(name)}
    spare = len(names) - BOX_TOKENS
    if len(names) - len(unknown) > _MOSTLY_BRANDS * len(names):
        return unknown if 0 < spare <= _MOST_HEADINGS else unknown & {0, len(names) - 1}
    if first.is_headed or first.cells[Column.NAME].text != names[0]:
        return set()
    capitals = {n for n in unknown if names[n].isupper()}
    if 0 in capitals and len(capitals) <= _MOST_HEADINGS:
        return capitals
    return unknown & {0} if spare in (1, 2) else set()
